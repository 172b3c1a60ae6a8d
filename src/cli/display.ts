import type { CategoryPath } from '../engine/document.js';
import { showPath, tidyName } from '../formats/names.js';

/** A model made with the library may have any characters in its names, which a terminal would act on. */
export function displayPath(path: CategoryPath): string {
  return showPath(path.map(tidyName));
}

export function displayCount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function displayShare(share: number | null): string {
  return share === null ? '-' : share.toFixed(3);
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${warning}`);
}
