import type { CategoryPath } from '../../engine/base.js';
import type { Separators } from '../base/label-values.js';
import type { Source } from '../streams/sources.js';
import type { ColumnChoice } from './columns.js';
import type { ReadReport } from './read-report.js';

/** The options that a user can give for reading a file. */
export interface FileOptions extends ColumnChoice, Separators {
  readonly encoding?: string;
  /** False if the table has no header row. */
  readonly header?: boolean;
  readonly sheet?: string;
}

export interface InputFile {
  readonly source: Source;
  readonly options: FileOptions;
  readonly report: ReadReport;
  /** The limit on the file's size after decompression. */
  readonly maxBytes?: number;
  /** Tells whether a path is a category, where the labels belong to a known taxonomy. */
  readonly isCategory?: (path: CategoryPath) => boolean;
  /**
   * Given where the file need have no labels: tells whether a label means a category of the taxonomy. A column whose
   * labels mostly do not is then the shop's own category.
   */
  readonly taxonomyHas?: (label: CategoryPath) => boolean;
  /** The names of the attributes that a model has learnt, where the file is for a model. */
  readonly learntAttributes?: readonly string[];
}
