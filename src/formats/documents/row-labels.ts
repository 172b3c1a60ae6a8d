import type { CategoryPath } from '../../engine/base.js';
import { looksStructured } from '../base/label-structures.js';
import {
  labelsFromLevels,
  labelsFromValue,
  pathInText,
  plain,
  type Separators,
} from '../base/label-values.js';
import { MAX_PATH_DEPTH } from '../base/limits.js';
import { saysNoCategory } from '../base/placeholders.js';
import type { RawRow } from '../rows/raw-row.js';
import type { Columns } from './columns.js';
import type { RecognisedExport } from './export-columns.js';
import type { LabelShapes } from './label-shapes.js';

export interface LabelRules {
  readonly separators: Separators;
  readonly shop?: RecognisedExport;
  /** Tells whether the taxonomy has a path, where there is a taxonomy. */
  readonly isCategory?: (path: CategoryPath) => boolean;
  /** Given where the taxonomy is fixed, and a row need have no label. */
  readonly taxonomyHas?: (label: CategoryPath) => boolean;
}

/** A list of paths says exactly what it means. */
const isExact = (value: unknown): boolean =>
  typeof value === 'string' ? /^\s*\[\s*\[/.test(value) : Array.isArray(value) && value.every(Array.isArray);

function labelsInColumn(
  value: unknown,
  column: string,
  { separators, shop, isCategory }: LabelRules,
): CategoryPath[] {
  if (typeof value !== 'string' || looksStructured(value.trim()))
    return labelsFromValue(value, separators, column);
  const isUsersOwn = separators.labelSeparator !== undefined || separators.levelSeparator !== undefined;
  const notation = isUsersOwn ? undefined : shop?.notationOf(column);
  const labels = notation?.read(value.trim()) ?? labelsFromValue(value, separators, column);
  if (!isCategory || labels.length === 0 || (labels.length === 1 && !notation)) return labels;
  // What looks like a separator may be part of a name, as in "Keuken | Ketels".
  const whole = pathInText(plain(value), separators.levelSeparator);
  return whole.length > 0 && whole.length <= MAX_PATH_DEPTH && isCategory(whole) ? [whole] : labels;
}

/** Drops names such as `NULL` from the end of a path, unless the taxonomy really has that category. */
function withoutPlaceholders(labels: CategoryPath[], { taxonomyHas }: LabelRules): CategoryPath[] {
  if (!taxonomyHas) return labels;
  return labels.flatMap((path) => {
    const end = path.findLastIndex((name) => !saysNoCategory(name)) + 1;
    if (end === path.length || taxonomyHas(path)) return [path];
    return end > 0 ? [path.slice(0, end)] : [];
  });
}

export function readLabels(
  raw: RawRow,
  { label }: Pick<Columns, 'label'>,
  rules: LabelRules,
  shapes?: LabelShapes,
): CategoryPath[] {
  const value = raw.values[label[0]];
  // A feed repeats an element for each label.
  const cells = raw.item && Array.isArray(value) ? (value as string[]) : [value];
  const written =
    label.length === 1
      ? cells.flatMap((cell) => labelsInColumn(cell, raw.names[label[0]], rules))
      : labelsFromLevels(label.map((at) => raw.values[at]));
  const labels = withoutPlaceholders(written, rules);
  if (shapes && !isExact(value)) {
    const isList = typeof value === 'string' ? looksStructured(value) : !raw.item && Array.isArray(value);
    for (const path of labels) shapes.add(path, raw.line, isList && labels.length === 1);
  }
  return labels;
}
