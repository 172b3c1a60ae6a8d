// Writes a file's rows back with their answers added: a table as CSV, and anything else as JSON Lines.
import { inBatches } from '../../engine/base.js';
import { labelsInCell, pathInCell } from '../base/label-values.js';
import type { RawRow } from '../rows/raw-row.js';
import { BYTE_ORDER_MARK, csvLines, type Cell } from '../tables/table.js';
import { columnKey } from '../base/column-key.js';
import { readRows, type InputFile, type ReadRow } from './read-documents.js';
import type { ReadReport } from './read-report.js';
import type { AnsweringModel, RowAnswer } from './row-answers.js';

export const UNREADABLE_ROW = 'UNREADABLE_ROW';
const UNANSWERED: RowAnswer = {
  category: null,
  categories: [],
  probability: null,
  abstention: UNREADABLE_ROW,
  fallback: null,
};
const ADDED = ['category', 'probability', 'abstention', 'fallback'];
const ID_COLUMN = 'category_id';
const BASIS_COLUMNS = ['basis', 'measured'];
const RULE_COLUMN = 'rule';
const OPTIONAL_NAMES = [ID_COLUMN, 'categoryId', 'categoryIds', ...BASIS_COLUMNS, RULE_COLUMN];
const ROWS_PER_BATCH = 5000;
const CHARACTERS_PER_BATCH = 4_000_000;

export const isTable = ({ format }: Pick<ReadReport, 'format'>): boolean =>
  format === 'CSV' || format === 'EXCEL';

/**
 * The row's own columns are never overwritten. If one is named like an added column, all added columns get a prefix.
 */
function prefixFor(names: readonly string[], added: readonly string[]): string {
  const taken = new Set(names.map(columnKey));
  let prefix = '';
  while (added.some((name) => taken.has(columnKey(prefix + name)))) prefix += 'predicted_';
  return prefix;
}

/** Only some models add ids and a basis, so a column with such a name gives only that one a longer prefix. */
function addedNames(names: readonly string[], added: readonly string[]): string[] {
  const isOptional = (name: string): boolean => OPTIONAL_NAMES.includes(name);
  const prefix = prefixFor(
    names,
    added.filter((name) => !isOptional(name)),
  );
  return added.map((name) => (isOptional(name) ? prefixFor(names, [prefix + name]) : '') + prefix + name);
}

/**
 * If a row has more cells than the header, the extra ones go after the answer, so that the answer stays in its columns.
 */
function tableRow(
  { names, values }: RawRow,
  answer: RowAnswer,
  { ownIds, answersByName, hasRules }: AnsweringModel,
): Cell[] {
  const { categories, probability, abstention, fallback } = answer;
  const cells = values as string[];
  const own = names.map((_, at) => cells.at(at) ?? '');
  const path = labelsInCell(categories.map((category) => category.path));
  return [
    ...own,
    path,
    probability,
    abstention,
    fallback && pathInCell(fallback.path),
    ...(ownIds.size > 0 ? [categories.map(({ externalId }) => externalId).join(' | ')] : []),
    ...(answersByName ? [answer.basis ?? null, answer.measured ?? null] : []),
    ...(hasRules ? [answer.rule ?? null] : []),
    ...cells.slice(names.length),
  ];
}

function addedKeys(
  answer: RowAnswer,
  { hasTopics, ownIds, answersByName, hasRules }: AnsweringModel,
): Record<string, unknown> {
  const { category, categories, probability, abstention, fallback } = answer;
  return {
    category: category?.path ?? null,
    probability,
    abstention,
    fallback: fallback?.path ?? null,
    ...(answersByName && { basis: answer.basis ?? null, measured: answer.measured ?? null }),
    ...(hasRules && { [RULE_COLUMN]: answer.rule ?? null }),
    ...(hasTopics && { categories: categories.map(({ path }) => path) }),
    ...(ownIds.size > 0 && { categoryId: category?.externalId ?? null }),
    ...(ownIds.size > 0 && hasTopics && { categoryIds: categories.map(({ externalId }) => externalId) }),
  };
}

/** The row's JSON is kept as written, since parsing would round its long numbers. */
function jsonLine({ names, values, json }: RawRow, answer: Record<string, unknown>): string {
  const keys = addedNames(names, Object.keys(answer));
  const added = JSON.stringify(
    Object.fromEntries(Object.values(answer).map((value, at) => [keys[at], value])),
  );
  const own =
    json === undefined
      ? JSON.stringify(Object.fromEntries(names.map((name, at) => [name, values[at]])))
      : names.length > 0
        ? json
        : JSON.stringify({ row: json });
  return `${own.slice(0, -1)},${added.slice(1)}\n`;
}

/** Groups rows into batches that are limited both in rows and in characters. */
export function inRowBatches(rows: AsyncIterable<ReadRow>): AsyncGenerator<ReadRow[]> {
  const lengthOf = ({ raw }: ReadRow): number =>
    raw.json?.length ??
    raw.values.reduce<number>((sum, value) => sum + (typeof value === 'string' ? value.length : 0), 0);
  return inBatches(rows, ROWS_PER_BATCH, (row) =>
    Math.max(1, (lengthOf(row) * ROWS_PER_BATCH) / CHARACTERS_PER_BATCH),
  );
}

export async function* classifiedRows(input: InputFile, model: AnsweringModel): AsyncGenerator<string> {
  const { report, options } = input;
  const added = [
    ...ADDED,
    ...(model.ownIds.size > 0 ? [ID_COLUMN] : []),
    ...(model.answersByName ? BASIS_COLUMNS : []),
    ...(model.hasRules ? [RULE_COLUMN] : []),
  ];
  let isFirst = true;
  for await (const rows of inRowBatches(readRows(input, false))) {
    const texts = rows.map(({ document, product }) => product ?? document);
    const given = await model.answer(texts.map((text) => text ?? {}));
    const answers = texts.map((text, at) => (text ? given[at] : UNANSWERED));
    if (!isTable(report)) {
      yield rows.map(({ raw }, at) => jsonLine(raw, addedKeys(answers[at], model))).join('');
      continue;
    }
    const { names } = rows[0].raw;
    const header = isFirst && options.header !== false ? [[...names, ...addedNames(names, added)]] : [];
    const lines = csvLines(
      [...header, ...rows.map(({ raw }, at) => tableRow(raw, answers[at], model))],
      report.delimiter,
    );
    yield isFirst ? BYTE_ORDER_MARK + lines : lines;
    isFirst = false;
  }
}
