import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

export const readText = (path) => readFileSync(join(ROOT, path), 'utf8');

export function filesIn(folder, ending) {
  const names = readdirSync(join(ROOT, folder), { recursive: true });
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

export const PAGES = [
  'README.md',
  ...['docs', 'examples', 'sample'].flatMap((folder) => filesIn(folder, '.md')),
];

export function snippetsIn(page, language) {
  return [...readText(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );
}

/** The rows, as lists of cells, of the page's table whose first heading is this. */
export function tableIn(page, heading) {
  const cellsOf = (line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim());
  const tables = readText(page).match(/(^\|.*\n)+/gm);
  const [, , ...rows] = tables
    .map((table) => table.trim().split('\n').map(cellsOf))
    .find(([[first]]) => first === heading);
  return rows;
}

/** What stands between backticks. */
export const codesIn = (text) => [...text.matchAll(/`(.+?)`/g)].map(([, code]) => code);
