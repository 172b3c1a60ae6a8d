const PLACEHOLDER =
  /^(null|undefined|nan|-?inf|n\/a|\\N|\[object Object\]|#(n\/a|div\/0!|value!|ref!|name\?|num!))$/i;

/** Whether a cell holds what a database, a program or a spreadsheet writes where it has no value. */
export const isPlaceholder = (cell: string): boolean => PLACEHOLDER.test(cell.trim());

/** Whether a category's cell says that the row has none, provided that no category has this name or id. */
export const saysNoCategory = (cell: string): boolean =>
  isPlaceholder(cell) || /^(uncategori[sz]ed|none|unknown|tbd|todo|skip|0|[-–—?]+)$/i.test(cell.trim());
