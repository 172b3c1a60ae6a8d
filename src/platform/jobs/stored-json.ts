import { z } from 'zod';
import type { TrainingSettings } from '../../engine/settings.js';
import { storedAs } from '../database/json-column.js';
import type { FileReport } from './file-report.js';

export const JOB_WARNINGS = storedAs(z.array(z.string())).column<readonly string[]>('Job.warnings');

const columnV1 = z.object({
  number: z.int(),
  name: z.string(),
  example: z.string(),
  role: z.enum(['ID', 'TEXT', 'TITLE', 'DESCRIPTION', 'DATE', 'LABEL']).optional(),
});

const sampleDocumentV1 = z.object({
  line: z.number(),
  externalId: z.string().nullable(),
  text: z.string().nullable(),
  title: z.string().nullable(),
  description: z.string().nullable(),
  date: z.string().nullable(),
  labels: z.array(z.array(z.string())),
});

const fileReportV1 = z.object({
  format: z.enum(['CSV', 'EXCEL', 'JSON', 'JSON_LINES', 'FASTTEXT', 'FOLDER']),
  summary: z.string(),
  rowCount: z.int(),
  skippedCount: z.int(),
  addedCount: z.int().optional(),
  replacedCount: z.int().optional(),
  columns: z.array(columnV1),
  sample: z.array(sampleDocumentV1),
  skipped: z.array(z.object({ line: z.number(), reason: z.string() })),
});

/** Version 2 adds XML, known exports, item groups, attributes, and what becomes of the rows. */
const fileReportV2 = fileReportV1.extend({
  format: z.enum([...fileReportV1.shape.format.options, 'XML']),
  export: z
    .enum(['SHOPIFY', 'WOOCOMMERCE', 'MAGENTO', 'PRESTASHOP', 'VENDURE', 'MERCHANT_CENTER'])
    .optional(),
  variantCount: z.int(),
  repeatedCount: z.int().optional(),
  keptCorrectionCount: z.int().optional(),
  replacedCorrectionCount: z.int().optional(),
  plan: z
    .object({
      addedCount: z.int(),
      replacedCount: z.int(),
      newCategoryCount: z.int(),
      newCategories: z.array(z.array(z.string())),
    })
    .optional(),
  fill: z
    .object({
      target: z.string(),
      filledCount: z.int(),
      keptCount: z.int(),
      unansweredCount: z.int(),
      doubtfulCount: z.int(),
      doubtful: z.array(
        z.object({
          line: z.number(),
          text: z.string(),
          category: z.array(z.string()),
          probability: z.number(),
        }),
      ),
      parentCount: z.int(),
      unmeasuredCount: z.int(),
      encoding: z.string().optional(),
      delimiter: z.string().optional(),
    })
    .optional(),
  columns: z.array(
    columnV1.extend({
      role: z.enum([...columnV1.shape.role.unwrap().options, 'ITEM_GROUP', 'PICKED', 'ATTRIBUTE']).optional(),
    }),
  ),
  sample: z.array(
    sampleDocumentV1.extend({
      itemGroup: z.string().nullable(),
      picked: z.enum(['DOUBTFUL', 'RANDOM']).nullish(),
      attributes: z.record(z.string(), z.union([z.string(), z.number()])).nullable(),
    }),
  ),
});

export const FILE_REPORT = storedAs(fileReportV1)
  .upgrade(fileReportV2, (report) => ({
    ...report,
    variantCount: 0,
    sample: report.sample.map((document) => ({ ...document, itemGroup: null, attributes: null })),
  }))
  .column<FileReport>('Job.report');

/** Version 1 of `FileOptions`, which is part of the input of each job that reads documents from an upload. */
export const fileOptionsV1 = z.object({
  text: z.array(z.string()).optional(),
  label: z.array(z.string()).optional(),
  id: z.string().optional(),
  labelSeparator: z.string().optional(),
  levelSeparator: z.string().optional(),
  encoding: z.string().optional(),
  header: z.boolean().optional(),
  sheet: z.string().optional(),
});

const columnOrNone = z.union([z.string(), z.literal(false)]).optional();

/** Version 2 adds the columns of the item group and of attributes, and the choice of no id. */
export const fileOptionsV2 = fileOptionsV1.extend({
  id: columnOrNone,
  itemGroup: columnOrNone,
  attribute: z.array(z.string()).optional(),
  attributes: z.boolean().optional(),
});

/**
 * Training settings are stored as the user gave them. Their names are public, and the engine checks them against its own
 * schema on every use.
 */
export const givenSettings = z.custom<TrainingSettings>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Expected an object of training settings',
);
