import type { Attributes } from '../../engine/base.js';
import { storable } from '../../formats/base/document-fields.js';
import type { Role } from '../../formats/documents/column-names.js';
import type { FillReport, ImportPlan, ReadReport, SkippedRow } from '../../formats/documents/read-report.js';
import type { FileDocument } from '../../formats/documents/row.js';
import type { FileFormat } from '../../formats/rows/raw-row.js';
import type { ExportName } from '../../formats/shops/known-exports.js';

const COLUMN_ROLES = {
  id: 'ID',
  text: 'TEXT',
  title: 'TITLE',
  description: 'DESCRIPTION',
  date: 'DATE',
  label: 'LABEL',
  itemGroup: 'ITEM_GROUP',
  picked: 'PICKED',
  attribute: 'ATTRIBUTE',
} as const satisfies Record<Role, string>;

export type ColumnRole = (typeof COLUMN_ROLES)[Role];

/** What a job keeps of how it read its file. */
export interface FileReport {
  readonly format: FileFormat;
  readonly export?: ExportName;
  readonly summary: string;
  readonly rowCount: number;
  readonly skippedCount: number;
  readonly variantCount: number;
  /** Missing from the reports of earlier releases. */
  readonly repeatedCount?: number;
  /** Only a dry run has a plan. */
  readonly plan?: ImportPlan;
  readonly fill?: FillReport;
  /** Only an import has these two counts. */
  readonly addedCount?: number;
  readonly replacedCount?: number;
  /** Only an import into a corpus and its dry run have these two counts. */
  readonly keptCorrectionCount?: number;
  readonly replacedCorrectionCount?: number;
  readonly columns: readonly {
    readonly number: number;
    readonly name: string;
    readonly example: string;
    readonly role?: ColumnRole;
  }[];
  /** The first documents, with dates in ISO 8601. */
  readonly sample: readonly (Omit<FileDocument, 'date' | 'attributes'> & {
    readonly date: string | null;
    readonly attributes: Attributes | null;
  })[];
  readonly skipped: readonly SkippedRow[];
}

export function fileReportOf(report: ReadReport): FileReport {
  const { format, names, examples, columns, rowCount, skippedCount, skipped, sample } = report;
  const roleAt = (at: number) =>
    Object.entries(COLUMN_ROLES).find(([role]) => columns?.[role as Role].includes(at))?.[1];
  return {
    format,
    export: report.export,
    summary: report.describe(),
    rowCount,
    skippedCount,
    variantCount: report.variantCount,
    repeatedCount: report.repeatedCount,
    plan: report.plan,
    keptCorrectionCount: report.corrections?.keptCount,
    replacedCorrectionCount: report.corrections?.replacedCount,
    fill: report.fill,
    columns: names.map((name, at) => ({
      number: at + 1,
      name: storable(name),
      example: storable(examples[at]),
      role: roleAt(at),
    })),
    sample: sample.map((document) => ({
      ...document,
      date: document.date?.toISOString() ?? null,
      attributes: document.attributes ?? null,
    })),
    skipped: skipped.toSorted((a, b) => a.line - b.line),
  };
}
