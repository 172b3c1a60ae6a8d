import { readEach } from '../documents/columns.js';
import type { AnsweringModel } from '../documents/row-answers.js';
import { readLabels, type LabelRules } from '../documents/row-labels.js';
import type { RawRow } from '../rows/raw-row.js';
import { positionIn, type FillColumn } from './fill-columns.js';

/** Tells whether a row's own category is missing from the taxonomy. Only a model that answers by name knows all of that. */
export function outdatedTest(columns: readonly FillColumn[], rules: LabelRules, model: AnsweringModel) {
  const isKnown = (raw: RawRow): boolean => {
    const label = columns.map((column) => positionIn(raw, column));
    return readLabels(raw, { label }, rules).every(model.knows);
  };
  return (raw: RawRow): boolean => model.answersByName && readEach([raw], isKnown).at(0) === false;
}
