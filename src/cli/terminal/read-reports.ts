import { wholeText, showPath } from '../../engine/base.js';
import { listPaths } from '../../formats/base/names.js';
import { readDocuments, readRows, type InputFile } from '../../formats/documents/read-documents.js';
import {
  DOUBTFUL_BELOW,
  MAX_LISTED_ROWS,
  type FillReport,
  type ReadReport,
} from '../../formats/documents/read-report.js';
import type { FileDocument } from '../../formats/documents/row.js';
import { tableOf } from '../../formats/tables/table.js';
import { displayCount, displayPath, displaySection, displayText, printWarnings } from './display.js';

const DOUBTFUL_ROWS_SHOWN = 15;

function fillSummary(fill: FillReport, verb: string): string {
  const { target, filledCount, doubtful, doubtfulCount, parentCount, unmeasuredCount } = fill;
  const shown = (count: number): string => count.toLocaleString('en');
  const least = tableOf(doubtful, {
    line: ({ line }) => line,
    probability: ({ probability }) => probability,
    text: ({ text }) => displayText(text),
    category: ({ category }) => displayPath(category),
  });
  return [
    `${verb} ${target} for ${displayCount(filledCount, 'row')}. Rows that keep their category: ${shown(fill.keptCount)}. Rows left without one: ${shown(fill.unansweredCount)}.`,
    ...(fill.unansweredCount > 0
      ? [
          'A row is left without a category where it has no text or the model abstains. Without --fill, --out writes the reason.',
        ]
      : []),
    ...(filledCount === 0 && fill.keptCount > 0
      ? ['To replace the categories that rows have, add --overwrite.']
      : []),
    ...(parentCount > 0 ? [`Rows that got a parent category: ${shown(parentCount)}.`] : []),
    ...(unmeasuredCount > 0
      ? [`Rows whose probability is unmeasured, and only ranks the answers: ${shown(unmeasuredCount)}.`]
      : []),
    ...(doubtfulCount > 0
      ? [
          `Rows that deserve a look, with a probability under ${DOUBTFUL_BELOW}: ${shown(doubtfulCount)}. Without --fill, --out writes every row’s probability.`,
          ...displaySection('The least sure', least, DOUBTFUL_ROWS_SHOWN),
        ]
      : []),
  ].join('\n');
}

/** Prints to standard error which columns were read, and warnings about what was skipped. */
export function printReport(report: ReadReport): void {
  if (report.columns) console.error(report.describe());
  printWarnings(report.warnings());
  if (report.fill) console.error(fillSummary(report.fill, 'Wrote'));
}

function showLabels({ labels }: FileDocument): string | null {
  if (labels.length < 2) return labels.map(showPath).at(0) ?? null;
  return `${labels.length} labels: ${labels.map((path) => JSON.stringify(showPath(path))).join(', ')}`;
}

/** Accounts for every row, and says what an import would do with the documents. */
function outcome({ rowCount, documentCount, variantCount, plan, fill }: ReadReport): string[] {
  const variants = variantCount > 0 ? `, with ${displayCount(variantCount, 'variant row')}` : '';
  const read = `${displayCount(documentCount, 'document')} would be read from ${displayCount(rowCount, 'row')}${variants}.`;
  if (fill) return [read, fillSummary(fill, 'It would write')];
  if (!plan) return [read];
  const { addedCount, replacedCount, newCategoryCount, newCategories } = plan;
  const categories = displayCount(newCategoryCount, 'category', 'categories');
  return [
    read,
    `The import would add ${displayCount(addedCount, 'document')} and replace ${replacedCount.toLocaleString('en')}.`,
    ...(newCategoryCount > 0
      ? [`It would add ${categories}: ${listPaths(newCategories, newCategoryCount)}.`]
      : []),
  ];
}

export function printDryRun(report: ReadReport): void {
  const { sample } = report;
  const columns = {
    line: ({ line }: FileDocument) => line,
    id: ({ externalId }: FileDocument) => externalId,
    ...(sample.some(({ itemGroup }) => itemGroup !== null) && {
      itemGroup: ({ itemGroup }: FileDocument) => itemGroup && displayText(itemGroup),
    }),
    labels: showLabels,
    ...(sample.some(({ attributes }) => attributes) && {
      attributes: ({ attributes }: FileDocument) =>
        attributes ? displayText(JSON.stringify(attributes)) : null,
    }),
    text: (document: FileDocument) => displayText(wholeText(document)),
  };
  const lines = [
    report.describe(),
    ...outcome(report),
    ...report.warnings(MAX_LISTED_ROWS),
    ...displaySection('The first documents', tableOf(sample, columns)),
  ];
  console.log(lines.join('\n'));
}

export async function dryRun(input: InputFile, needsLabels: boolean): Promise<void> {
  const rows = needsLabels ? readDocuments(input, { keepsBlank: true }) : readRows(input, false);
  while (!(await rows.next()).done);
  printDryRun(input.report);
}
