import type { CategoryPath } from '../../engine/base.js';
import { FormatError, quote } from '../base/errors.js';
import { MAX_ATTRIBUTES, MAX_ATTRIBUTES_LENGTH, MAX_NAME_LENGTH } from '../base/limits.js';
import { FILE_FORMATS, type FileFormat, type RawRow } from '../rows/raw-row.js';
import { KNOWN_EXPORTS, type ExportName } from '../shops/known-exports.js';
import type { Role } from './column-names.js';
import { showColumn, type Columns } from './columns.js';
import type { FileDocument, RowLayout } from './row.js';

export interface SkippedRow {
  readonly line: number;
  readonly reason: string;
}

/** What an import does about the documents whose labels a person has corrected. */
export interface CorrectionReport {
  readonly keptCount: number;
  readonly replacedCount: number;
  readonly warnings: readonly string[];
}

/** What importing a file would do to a corpus. */
export interface ImportPlan {
  readonly addedCount: number;
  readonly replacedCount: number;
  readonly newCategoryCount: number;
  /** The first of them, up to `MAX_LISTED_ROWS`. */
  readonly newCategories: readonly CategoryPath[];
}

/** An answer under this probability is more likely wrong than right. */
export const DOUBTFUL_BELOW = 0.5;

export interface DoubtfulRow {
  readonly line: number;
  /** The start of its text. */
  readonly text: string;
  readonly category: CategoryPath;
  readonly probability: number;
}

/** What became of the products of a file that was filled in. */
export interface FillReport {
  /** What was written where, such as `paths into "Category"`. */
  readonly target: string;
  filledCount: number;
  /** Those that had a category, and keep it. */
  keptCount: number;
  /** Those that are still without one. */
  unansweredCount: number;
  /** Of the filled rows: those with a probability under `DOUBTFUL_BELOW`. */
  doubtfulCount: number;
  /** The least sure of those, the very least first, up to `MAX_LISTED_ROWS`. */
  readonly doubtful: DoubtfulRow[];
  /** Of the filled rows: those that got a parent category, because the model was unsure among its children. */
  parentCount: number;
  /** Of the filled rows: those whose probability no labelled documents have tested. */
  unmeasuredCount: number;
  /** How a text file was stored, and has been again. */
  readonly encoding?: string;
  readonly delimiter?: string;
}

export const MAX_LISTED_ROWS = 1000;
const ROWS_IN_WARNINGS = 20;
const EXAMPLE_LENGTH = 80;
const SAMPLE_SIZE = 5;
const UNREAD_COLUMNS_SHOWN = 20;

const ODDITIES = {
  NO_LABEL: ['Documents with no label', ''],
  SEVERAL_LABELS: [
    'Documents with several labels',
    ' Only a multi-label model learns more than the first. Where they are the levels of one path, give --level-separator. Where their separator is part of a name, give another with --label-separator.',
  ],
  UNREAD_DATE: ['Dates that were left out', ' Write them as 2024-12-31 or 2024-12-31T09:30:00Z.'],
  UNREAD_ATTRIBUTE: [
    'Attributes that were left out',
    ` Each must be a string or a number. A row may have ${MAX_ATTRIBUTES}, of ${MAX_ATTRIBUTES_LENGTH.toLocaleString('en')} characters in all.`,
  ],
  SWALLOWED_ROWS: [
    'Rows with a quoted cell that seems to hold other rows',
    ' If the cell begins with a quote of its own, put it in double quotes and double that quote.',
  ],
  CELL_TAKEN: ['Cells that were not filled because they hold a formula, or a value beside the table', ''],
  MISREAD_BY_SHOP: [
    'Filled cells that the shop may read as other categories',
    ' A name may hold one of the shop’s separators, or be that of its root. Rename the category, or write ids.',
  ],
  KEPT_UNKNOWN: [
    'Rows that keep a category which the taxonomy lacks',
    ' Empty those cells to have them filled, or replace all categories with --overwrite.',
  ],
  PATH_AMONG_IDS: [
    'Paths that were written into a column of ids, because the category has no id',
    ' Train the model against a taxonomy that has ids.',
  ],
  UNREAD_ITEM_GROUP: [
    'Item groups that were left out',
    ` Write each as a text of up to ${MAX_NAME_LENGTH} characters.`,
  ],
  HEADER_AS_LABEL: [
    'Rows whose label is the same as the label column’s header',
    ' If the first row is data, give --no-header.',
  ],
};

/** How a file was read: its format, its columns and the rows that were skipped. The reader fills it in as it goes. */
export class ReadReport {
  format: FileFormat = 'CSV';
  delimiter?: string;
  export?: ExportName;
  /** The column names of the first row with the most columns in use, or else of the first row. */
  names: readonly string[] = [];
  examples: readonly string[] = [];
  columns?: Columns;
  rowCount = 0;
  skippedCount = 0;
  /** Rows that only add a variant to a product in another row. */
  variantCount = 0;
  /** Documents that a later one with the same identity replaces. Only training and importing count them. */
  repeatedCount = 0;
  plan?: ImportPlan;
  corrections?: CorrectionReport;
  fill?: FillReport;
  /** The column whose item groups are each filled with one category. */
  variantColumn?: string;
  /** The first skipped rows, up to `MAX_LISTED_ROWS`. */
  readonly skipped: SkippedRow[] = [];
  readonly sample: FileDocument[] = [];
  readonly notes: string[] = [];
  #firstError?: FormatError;
  #setAsideCount = 0;
  #attributes: RowLayout['attributes'] = [];
  readonly #oddities = new Map<keyof typeof ODDITIES, { count: number; firstLine: number }>();

  get documentCount(): number {
    return this.rowCount - this.skippedCount - this.variantCount - this.repeatedCount;
  }

  /** The rows of JSON and XML differ in their keys, so the fullest stands for them all. */
  noteLayout(raw: RawRow, layout: RowLayout): void {
    const columns = { ...layout.columns, attribute: [...new Set(layout.attributes.map(({ at }) => at))] };
    const usedCount = (each: Columns) => Object.values(each).flat().length;
    if (this.columns && usedCount(columns) <= usedCount(this.columns)) return;
    this.noteColumns(raw);
    [this.columns, this.#attributes] = [columns, layout.attributes];
  }

  noteColumns({ names, values }: RawRow): void {
    this.names = names;
    this.examples = names.map((_, at) => {
      const value = values[at] ?? '';
      return (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, EXAMPLE_LENGTH);
    });
  }

  take(document: FileDocument): void {
    if (this.sample.length < SAMPLE_SIZE) this.sample.push(document);
  }

  skip(line: number, error: FormatError): void {
    this.#firstError ??= error.atLine(line);
    this.#list(line, error.message);
  }

  /** Skips a row that is not meant to be used, which is no sign that the file was misread. */
  setAside(line: number, reason: string): void {
    this.#setAsideCount++;
    this.#list(line, reason);
  }

  #list(line: number, reason: string): void {
    this.skippedCount++;
    if (this.skipped.length < MAX_LISTED_ROWS) this.skipped.push({ line, reason });
  }

  note(oddity: keyof typeof ODDITIES, line: number): void {
    const { count, firstLine } = this.#oddities.get(oddity) ?? { count: 0, firstLine: line };
    this.#oddities.set(oddity, { count: count + 1, firstLine });
  }

  /** Refuses a file that is empty, or in which most rows were skipped: its format or columns were probably misread. */
  checkUsable(): void {
    if (this.rowCount === 0) throw new FormatError('INVALID_FILE', 'The file holds no documents.');
    const meantCount = this.rowCount - this.variantCount - this.#setAsideCount;
    if (!this.#firstError || 2 * (this.skippedCount - this.#setAsideCount) <= meantCount) return;
    const { code, message, field } = this.#firstError;
    const share =
      this.rowCount > 1 ? ` ${this.skippedCount} of the file’s ${this.rowCount} rows cannot be used.` : '';
    throw new FormatError(code, message + share, field);
  }

  /** A sentence on the file's format and on which columns were used for what. */
  describe(): string {
    const { format, delimiter, names, columns } = this;
    const layout = FILE_FORMATS[format] + (delimiter ? ` with ${quote(delimiter)} between cells` : '');
    const kind = this.export ? `${KNOWN_EXPORTS[this.export].name}, in ${layout}` : layout;
    if (!columns || format === 'FOLDER' || format === 'FASTTEXT') return `Read as ${kind}.`;
    const roles: Role[] = ['id', 'text', 'title', 'description', 'label', 'date', 'itemGroup', 'picked'];
    const taken = roles
      .filter((role) => columns[role].length > 0)
      .map(
        (role) =>
          `${role === 'itemGroup' ? 'item group' : role} from ${columns[role].map((at) => showColumn(names, at)).join(role === 'label' ? ' > ' : ' and ')}`,
      );
    for (const name of new Set(this.#attributes.map((attribute) => attribute.name))) {
      const from = this.#attributes
        .filter((each) => each.name === name)
        .map(({ at }) => showColumn(names, at));
      taken.push(
        `${name === null ? 'attributes' : `attribute ${quote(name)}`} from ${[...new Set(from)].join(' or ')}`,
      );
    }
    if (this.variantColumn) taken.push(`item group from ${quote(this.variantColumn)}`);
    const used = [...Object.values(columns).flat(), this.variantColumn && names.indexOf(this.variantColumn)];
    const unread = names.filter((name, at) => name !== '' && !used.includes(at)).map(quote);
    const more =
      unread.length > UNREAD_COLUMNS_SHOWN ? ` and ${unread.length - UNREAD_COLUMNS_SHOWN} more` : '';
    const rest = ` Not read: ${unread.slice(0, UNREAD_COLUMNS_SHOWN).join(', ')}${more}.`;
    return `Read as ${kind}: ${taken.join(', ')}.${unread.length > 0 ? rest : ''}`;
  }

  #repeatedRowsWarning(): string[] {
    if (this.repeatedCount === 0) return [];
    const at = this.columns?.id.at(0);
    const advice =
      at === undefined
        ? ''
        : ` If ${showColumn(this.names, at)} does not tell documents apart, give --id or --no-id.`;
    return [
      `Rows that repeat an earlier row's id, or its text and labels: ${this.repeatedCount}. The last of each was kept.${advice}`,
    ];
  }

  warnings(listedRows = ROWS_IN_WARNINGS): string[] {
    const oddities = [...this.#oddities].map(([oddity, { count, firstLine }]) => {
      const [subject, advice] = ODDITIES[oddity];
      return `${subject}: ${count}, the first on line ${firstLine}.${advice}`;
    });
    const listed = this.skipped.toSorted((a, b) => a.line - b.line).slice(0, listedRows);
    const more =
      listed.length < this.skippedCount
        ? ` The first ${listed.length} follow; a dry run lists up to ${MAX_LISTED_ROWS}.`
        : '';
    const skipped = this.skippedCount > 0 ? [`Rows that cannot be used: ${this.skippedCount}.${more}`] : [];
    return [
      ...this.notes,
      ...this.#repeatedRowsWarning(),
      ...(this.corrections?.warnings ?? []),
      ...oddities,
      ...skipped,
      ...listed.map(({ line, reason }) => `Line ${line}: ${reason}`),
    ];
  }
}
