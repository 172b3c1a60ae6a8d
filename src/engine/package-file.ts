/** Locates a file of the installed package. `src/` and `dist/` lie equally deep, so both get the same answer. */
export function packageFile(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
