// Works out from a file's first rows what no single row shows: which export it is, what its columns hold, and in
// which order its dates are.
import { dateOrderOf } from '../base/dates.js';
import type { RawRow } from '../rows/raw-row.js';
import { peek } from '../streams/peek.js';
import { attributeColumns, type AttributeRules } from './attribute-columns.js';
import { meaningOf } from './column-names.js';
import { columnChooser, readEach, withColumns, type ColumnRules } from './columns.js';
import { recognise } from './export-columns.js';
import type { InputFile } from './input-file.js';
import { passedOverWarning, surveyItemGroups } from './item-group-survey.js';
import { findLabelCopies, labelCopyWarning } from './label-copies.js';
import { surveyLabels } from './label-survey.js';
import { documentFromRow, type RowLayout, type RowRules } from './row.js';

const SURVEYED_ROWS = 1000;
const SURVEYED_CHARACTERS = 4_000_000;

export interface Survey extends RowRules {
  readonly head: readonly RawRow[];
  /** All the file's rows, including those that were surveyed. */
  readonly rows: AsyncIterable<RawRow>;
  /** Throws where the row's columns are unclear. */
  readonly layoutOf: (raw: RawRow) => RowLayout;
  /** The column that the first rows have their item groups in. */
  readonly itemGroupName?: string;
  readonly warnings: readonly string[];
}

function firstRows(rows: AsyncIterable<RawRow>) {
  let length = 0;
  return peek(rows, (head) => {
    const row = head.at(-1);
    length += row?.json?.length ?? row?.values.join().length ?? 0;
    return head.length >= SURVEYED_ROWS || length >= SURVEYED_CHARACTERS;
  });
}

function layoutChooser(columnRules: ColumnRules, attributeRules: AttributeRules): Survey['layoutOf'] {
  const columnsOf = columnChooser(columnRules);
  let last: RowLayout | undefined;
  return (raw) => {
    const columns = columnsOf(raw);
    if (last?.columns !== columns)
      last = { columns, attributes: attributeColumns(raw, columns, attributeRules) };
    return last;
  };
}

export function withLayouts(rows: readonly RawRow[], layoutOf: Survey['layoutOf']) {
  return readEach(
    rows.filter(({ error }) => !error),
    (raw) => ({ raw, layout: layoutOf(raw) }),
  );
}

/** Only an attribute that a known export gives unasked is left out. The user is warned of the others. */
function checkForLabelCopies(head: readonly RawRow[], layoutOf: Survey['layoutOf'], rules: RowRules) {
  const rows = withLayouts(head, layoutOf).filter(({ layout }) => layout.attributes.length > 0);
  const columns = [...new Set(rows.map(({ layout }) => layout))].flatMap(({ attributes }) => attributes);
  const copies = findLabelCopies(readEach(rows, ({ raw, layout }) => documentFromRow(raw, layout, rules)));
  const leftOut = copies
    .filter(
      ({ name, likeness }) =>
        likeness === 'PATH' && columns.some((each) => each.name === name && !each.isAsked),
    )
    .map(({ name }) => name);
  return { leftOut, warnings: copies.map((copy) => labelCopyWarning(copy, leftOut.includes(copy.name))) };
}

export async function survey(
  rows: AsyncIterable<RawRow>,
  input: InputFile,
  needsLabels: boolean,
): Promise<Survey> {
  const { options, isCategory, taxonomyHas, learntAttributes: learnt = [] } = input;
  const { head, whole } = await firstRows(rows);
  const shop = recognise(head, options);
  const usual = { choice: options, needsLabels, meaningOf: shop?.meaningOf ?? meaningOf };
  const labelRules = { separators: options, shop, isCategory, taxonomyHas };
  const ofLabels = needsLabels && taxonomyHas ? surveyLabels(head, usual, labelRules, taxonomyHas) : null;
  const given = ofLabels?.rules ?? usual;
  const { name: itemGroupName, passedOver } = surveyItemGroups(head, given);
  const columnRules = { ...given, passedOver };
  const dates = withColumns(head, columnRules).map(({ raw, columns }) => raw.values[columns.date[0]]);
  const rowRules = { ...labelRules, dateOrder: dateOrderOf(dates) };
  const attributeRules = { shop, learnt, readsUnnamed: options.attributes !== false, leftOut: [] };
  const copies = checkForLabelCopies(
    needsLabels ? head : [],
    layoutChooser(columnRules, attributeRules),
    rowRules,
  );
  return {
    ...rowRules,
    head,
    rows: whole,
    layoutOf: layoutChooser(columnRules, { ...attributeRules, leftOut: copies.leftOut }),
    itemGroupName,
    warnings: [
      ...(ofLabels?.warnings ?? (needsLabels && shop?.labelWarning ? [shop.labelWarning] : [])),
      ...passedOver.map(passedOverWarning),
      ...copies.warnings,
    ],
  };
}
