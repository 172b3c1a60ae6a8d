// Decides whether a row needs a category, and how its cell spells one.
import { nameKey, pathKey, tidyName, type CategoryPath } from '../../engine/base.js';
import { FormatError, quote } from '../base/errors.js';
import { saysNoCategory } from '../base/placeholders.js';
import { readEach } from '../documents/columns.js';
import type { ReadReport } from '../documents/read-report.js';
import type { AnsweredCategory, AnsweringModel } from '../documents/row-answers.js';
import type { Survey } from '../documents/survey.js';
import type { RawRow } from '../rows/raw-row.js';
import type { Notation } from '../shops/notations.js';
import { valueIn, type CellEdit, type FillColumn } from './fill-columns.js';

export const FILL_VALUES = ['PATH', 'ID'] as const;
export type FillValue = (typeof FILL_VALUES)[number];

export interface CellValues {
  /** What is written, for the report. */
  readonly writes: FillValue;
  /** Whether the row has all that could be written. */
  isFilled(raw: RawRow): boolean;
  /** Null where the answer cannot be written into this row. */
  editsFor(raw: RawRow, categories: readonly AnsweredCategory[]): CellEdit[] | null;
}

const ID_COLUMN = /([\W_][iI]|[a-z]I|categoryi)[dD]$/;
const ID_CELL = /^(\d+(\s*[,|;]\s*\d+)*|gid:\/\/\S+|[a-z]{2}(-\d+)+)$/;

const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
const isBlank = (value: unknown): boolean =>
  typeof value === 'object'
    ? Object.keys(value ?? {}).length === 0
    : value !== true && /^(\[\s*\])?$/.test(textOf(value));

/** Reads a cell, and takes one such as `NULL` for empty. */
const cellReader =
  ({ knows }: Pick<AnsweringModel, 'knows'>) =>
  (raw: RawRow, column: FillColumn): unknown => {
    const value = valueIn(raw, column);
    const text = textOf(value);
    return saysNoCategory(text) && readEach([[text]], knows).at(0) === false ? '' : value;
  };

function readsBack(notation: Notation, cell: string, labels: readonly CategoryPath[]): boolean {
  const written = new Set(labels.map(pathKey));
  return notation.read(cell).every((path) => written.has(pathKey(path)));
}

/** One column, which takes a whole path or an id. It is written as the column's other cells are. */
export function wholeCategory(
  column: FillColumn,
  { head, shop, separators }: Survey,
  model: AnsweringModel,
  asked: FillValue | undefined,
  report: ReadReport,
): CellValues {
  const { levelSeparator, labelSeparator } = separators;
  const { ownIds } = model;
  const cellIn = cellReader(model);
  const notation =
    (levelSeparator ?? labelSeparator) === undefined ? shop?.notationOf(column.name) : undefined;
  const hasCategory = (value: unknown): boolean =>
    notation && typeof value === 'string' ? notation.read(textOf(value)).length > 0 : !isBlank(value);
  const examples = head.map((raw) => cellIn(raw, column)).filter(hasCategory);

  const spellId = notation ? notation.spellId : (id: string) => id;
  if (asked === 'ID' && !spellId)
    throw new FormatError(
      'INVALID_INPUT',
      `In ${shop?.entry.name}, ${quote(column.name)} takes paths, not ids.`,
      'fillWith',
    );
  const isId = ([name, ...below]: CategoryPath) =>
    below.length === 0 && (ID_CELL.test(name) || ownIds.has(name));
  const idCount = examples.filter((example) => isId([textOf(example)])).length;
  const wantsId =
    examples.length > 0 ? 2 * idCount > examples.length : notation?.prefersId || ID_COLUMN.test(column.name);
  const canWriteId = [...ownIds].some((id) => spellId?.(id));
  const writes = asked ?? (wantsId && canWriteId ? 'ID' : 'PATH');

  function spelt(raw: RawRow, labels: readonly CategoryPath[]): unknown {
    const old = cellIn(raw, column);
    if (notation) return notation.write(labels, textOf(old));
    const example = examples.at(0) ?? old;
    if (
      raw.json !== undefined &&
      (Array.isArray(example) || (isBlank(example) && column.name === 'labels'))
    ) {
      const isFlat = Array.isArray(example) && example.length > 0 && !Array.isArray(example[0]);
      return isFlat && labels.length === 1 ? labels[0] : labels;
    }
    const text = labels.map((path) => path.join(levelSeparator ?? ' > ')).join(labelSeparator ?? ' | ');
    return typeof example === 'number' && /^[1-9]\d{0,14}$/.test(text) ? Number(text) : text;
  }

  return {
    writes,
    isFilled: (raw) => hasCategory(cellIn(raw, column)),
    editsFor(raw, categories) {
      const labels = categories.flatMap(({ path, externalId }) => {
        const id = writes === 'ID' && externalId !== null ? spellId?.(externalId) : null;
        // Unless the user has asked for ids, a category without one is still better than an empty cell.
        return id ? [[tidyName(id)]] : asked === 'ID' ? [] : [path.map(tidyName)];
      });
      if (labels.length === 0) return null;
      const value = spelt(raw, labels);
      // A shop's column takes both paths and ids, but has no escape for some characters.
      if (notation && !readsBack(notation, value as string, labels)) report.note('MISREAD_BY_SHOP', raw.line);
      if (!notation && !asked && wantsId && !labels.every(isId)) report.note('PATH_AMONG_IDS', raw.line);
      return [{ column, value }];
    },
  };
}

/** A column for each level, from the top down. The last takes all the levels that are left. */
export function categoryLevels(
  columns: readonly FillColumn[],
  { separators }: Survey,
  model: AnsweringModel,
  overwrites: boolean,
): CellValues {
  const cellIn = cellReader(model);
  return {
    writes: 'PATH',
    isFilled: (raw) => columns.every((column) => !isBlank(cellIn(raw, column))),
    editsFor(raw, [{ path }]) {
      const levels = columns.map((column, level) => {
        const names = path.slice(level, level < columns.length - 1 ? level + 1 : undefined);
        const value = names.map(tidyName).join(separators.levelSeparator ?? ' > ');
        return { column, value, old: textOf(cellIn(raw, column)) };
      });
      const changed = levels.filter(({ value, old }) => nameKey(value) !== nameKey(old));
      // The lower levels of one path must not go under the upper levels of another.
      return overwrites || changed.every(({ old }) => old === '') ? changed : null;
    },
  };
}
