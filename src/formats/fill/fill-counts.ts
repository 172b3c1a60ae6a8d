import { wholeText } from '../../engine/base.js';
import { DOUBTFUL_BELOW, MAX_LISTED_ROWS, type FillReport } from '../documents/read-report.js';
import type { RowAnswer } from '../documents/row-answers.js';
import type { FileDocument } from '../documents/row.js';

const SHOWN_LENGTH = 80;

export const noFills = (): Omit<FillReport, 'target'> => ({
  filledCount: 0,
  keptCount: 0,
  unansweredCount: 0,
  doubtfulCount: 0,
  doubtful: [],
  parentCount: 0,
  unmeasuredCount: 0,
});

export function countFilled(
  counts: FillReport,
  document: FileDocument,
  { category, probability, measured }: RowAnswer,
): void {
  counts.filledCount++;
  if (measured === false && probability !== null) counts.unmeasuredCount++;
  if (!category) counts.parentCount++;
  if (!category || probability === null || probability >= DOUBTFUL_BELOW) return;
  counts.doubtfulCount++;
  const text = wholeText(document).trim().slice(0, SHOWN_LENGTH).toWellFormed();
  counts.doubtful.push({ line: document.line, text, category: category.path, probability });
}

export function keepLeastSure({ doubtful }: FillReport): void {
  doubtful.sort((a, b) => a.probability - b.probability).splice(MAX_LISTED_ROWS);
}
