type Cell = string | null | undefined;

export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly Cell[])[],
): void {
  const line = (cells: readonly Cell[]): string => `| ${cells.map((cell) => cell ?? '–').join(' | ')} |`;
  console.log([`\n${title}\n`, line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n'));
}

export function shown(value: number | null | undefined, decimals = 0): string | null {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value?.toLocaleString('en', digits) ?? null;
}
