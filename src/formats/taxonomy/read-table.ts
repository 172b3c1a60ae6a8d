import { FormatError, onLine, quote } from '../base/errors.js';
import { labelsFromLevels, pathFromCell } from '../base/label-values.js';
import { cleanName } from '../base/names.js';
import { findHeader, parseWholeCsv } from '../rows/csv.js';
import { kindOf, languageOf, mainName, readFlag, readWording, tagIn, type FieldKind } from './field-names.js';
import type { TaxonomyRows } from './rows.js';

/** These are no sign of a header by themselves, since a plain list may have a category "Labels" or "Keys". */
const WEAK_KINDS: readonly (FieldKind | undefined)[] = [
  'code',
  'label',
  'children',
  'description',
  'synonyms',
];

/** Returns null if the text has no header with a column for the path, the levels, the name or the parent. */
export function readTaxonomyTable(content: string): TaxonomyRows | null {
  const layout = findHeader(content, (name) => (kindOf(name) ?? tagIn(name)) !== undefined);
  // In a plain list of paths, a category far down may happen to be called "Title".
  if (layout.knownCount === 0 || (layout.knownCount === 1 && layout.line > 3)) return null;
  const [header, ...rows] = parseWholeCsv(content, layout);
  const kinds = header.cells.map(kindOf);
  if (layout.knownCount === 1 && kinds.some((kind) => WEAK_KINDS.includes(kind))) return null;
  const languages = onLine(header.line, () => header.cells.map(languageOf));
  const firstOf = (...wanted: FieldKind[]) => wanted.find((kind) => kinds.includes(kind));
  const cellOf = (cells: readonly string[], kind?: FieldKind): string | null =>
    (kind && cells[kinds.indexOf(kind)]?.trim()) || null;

  function readEach<Position>(positionOf: (cells: readonly string[], translatedName?: string) => Position) {
    return rows.map(({ cells, line }) =>
      onLine(line, () => {
        const translations = Object.fromEntries(
          languages.flatMap((language, at) =>
            language && cells.at(at)?.trim() ? [[language, cleanName(cells[at], 'file')]] : [],
          ),
        );
        const [id, assignable] = [
          cellOf(cells, firstOf('id', 'code')),
          readFlag(cellOf(cells, 'assignable')),
        ];
        return {
          place: `line ${line}`,
          id,
          assignable,
          translations,
          ...readWording(cellOf(cells, 'description'), cellOf(cells, 'synonyms')),
          ...positionOf(cells, mainName(translations)),
        };
      }),
    );
  }

  const hasTranslations = languages.some(Boolean);
  if (kinds.includes('parent')) {
    const nameKind = firstOf('name', 'label', 'path');
    if (!nameKind && !hasTranslations)
      throw new FormatError(
        'INVALID_FILE',
        `A table with parents also needs "name", but has ${quote(header.cells)}.`,
      );
    const children = readEach((cells, translatedName) => ({
      // Akeneo shows a category that has no label by its code.
      name: cellOf(cells, nameKind) ?? translatedName ?? (nameKind ? null : cellOf(cells, 'code')) ?? '',
      code: cellOf(cells, 'code'),
      parent: cellOf(cells, 'parent'),
    }));
    return { children };
  }
  if (kinds.includes('level')) {
    const isLevel = (_: string, column: number): boolean =>
      kinds[column] === 'level' || /^categor(y|ie)$/i.test(header.cells.at(column)?.trim() ?? '');
    return { paths: readEach((cells) => ({ path: labelsFromLevels(cells.filter(isLevel)).at(0) ?? [] })) };
  }
  const pathKind = firstOf('path', 'name', 'label');
  if (!pathKind && !hasTranslations) return null;
  return {
    paths: readEach((cells, translatedName) => ({
      path: pathFromCell(cellOf(cells, pathKind) ?? translatedName ?? ''),
    })),
  };
}
