import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { DOUBTFUL_BELOW, MAX_LISTED_ROWS } from '../../formats/documents/read-report.js';
import type { FileFormat } from '../../formats/rows/raw-row.js';
import type { ExportName } from '../../formats/shops/known-exports.js';
import type { ColumnRole } from '../../platform/jobs/file-report.js';
import { describedEnum } from '../conventions/described-enum.js';
import { Count } from '../conventions/fields.js';
import { TextFields } from '../conventions/text-fields.js';

const FileFormatEnum = describedEnum<Exclude<FileFormat, 'FOLDER'>>(
  'FileFormat',
  'The detected format of an uploaded file.',
  {
    CSV: 'A table whose cells are separated by commas, semicolons, tabs or bars.',
    EXCEL: 'An Excel workbook (.xlsx).',
    JSON: 'A JSON array of objects.',
    JSON_LINES: 'JSON Lines, with one object on each line.',
    XML: 'An RSS or Atom feed.',
    FASTTEXT: 'The format of fastText: one document on each line, with a `__label__` prefix on each label.',
  },
);

const KnownExportEnum = describedEnum<ExportName>(
  'KnownExport',
  'A shop system whose product export is read with no options.',
  {
    SHOPIFY: 'Shopify’s product CSV.',
    WOOCOMMERCE: 'WooCommerce’s product CSV.',
    MAGENTO: 'The product CSV of Magento 2 and Adobe Commerce.',
    PRESTASHOP: 'PrestaShop’s product import file, or the export of its catalogue page.',
    VENDURE: 'Vendure’s product CSV.',
    MERCHANT_CENTER: 'A Google Merchant Center feed, as a table, RSS or Atom.',
  },
);

const RoleEnum = describedEnum<ColumnRole>(
  'ColumnRole',
  'The part of a document that a file’s column was read as.',
  {
    ID: 'The column holds the document’s external id.',
    TEXT: 'The column holds the document’s whole text.',
    TITLE: 'The column holds the document’s title.',
    DESCRIPTION: 'The column holds the document’s description.',
    DATE: 'The column holds the document’s date.',
    LABEL: 'The column holds the document’s category, or one level of the category’s path.',
    ITEM_GROUP: 'The column holds the document’s item group: the product that the document is a variant of.',
    PICKED: 'The column says how the document was chosen for labelling.',
    ATTRIBUTE: 'The column holds one of the document’s attributes, or an object of them.',
  },
);

@ObjectType('FileColumn', {
  simpleResolvers: true,
  description:
    'A column of an uploaded table, a key of an object in a JSON file, or an element of a feed’s item.',
})
class FileColumnType {
  @Count('The column’s position, counted from 1.')
  number!: number;

  @Field(() => String, { description: 'The column’s header. Empty if the file has no header row.' })
  name!: string;

  @Field(() => String, { description: 'The start of the column’s value in the first row.' })
  example!: string;

  @Field(() => RoleEnum, {
    nullable: true,
    description: 'The part of a document that the column was read as. Null if the column was not used.',
  })
  role!: string | null;
}

@ObjectType('SkippedRow', {
  simpleResolvers: true,
  description: 'A row of an uploaded file that could not be used.',
})
class SkippedRowType {
  @Count('The line of the file on which the row starts, counted from 1.')
  line!: number;

  @Field(() => String, { description: 'Why the row could not be used.' })
  reason!: string;
}

@ObjectType('SampleDocument', {
  simpleResolvers: true,
  description: 'A document as it was read from a row of an uploaded file.',
})
class SampleDocumentType extends TextFields {
  @Count('The line of the file on which the row starts, counted from 1.')
  line!: number;

  @Field(() => String, {
    nullable: true,
    description: 'The external id that was read from the row. Null if the row has no id.',
  })
  externalId!: string | null;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'The date that was read from the row. Null if the row has no date.',
  })
  date!: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The item group that was read from the row. Null if the row has no item group.',
  })
  itemGroup!: string | null;

  @Field(() => [[String]], {
    description: 'The labels that were read from the row, each as a category path.',
  })
  labels!: string[][];
}

@ObjectType('ImportPlan', {
  simpleResolvers: true,
  description: 'What importing a file would do to the corpus and its taxonomy, as they were at the dry run.',
})
class ImportPlanType {
  @Count('The number of new documents that the import would add to the corpus.')
  addedCount!: number;

  @Count('The number of documents in the corpus that the import would replace.')
  replacedCount!: number;

  @Count('The number of categories that the import would add to the taxonomy, at all levels.')
  newCategoryCount!: number;

  @Field(() => [[String]], {
    description: `The paths of the categories that the import would add, up to ${MAX_LISTED_ROWS}.`,
  })
  newCategories!: string[][];
}

@ObjectType('DoubtfulRow', {
  simpleResolvers: true,
  description: 'A row that was filled in with an unsure answer.',
})
class DoubtfulRowType {
  @Count('The line of the file on which the row starts, counted from 1.')
  line!: number;

  @Field(() => String, { description: 'The start of the row’s text.' })
  text!: string;

  @Field(() => [String], { description: 'The path of the category that was written.' })
  category!: string[];

  @Field(() => Float, { description: 'The probability of the category that was written.' })
  probability!: number;
}

@ObjectType('FillReport', {
  simpleResolvers: true,
  description:
    'What became of the rows of a file whose own category column was filled in. Variant rows are not counted.',
})
class FillReportType {
  @Count('The number of rows that a category was written into.')
  filledCount!: number;

  @Count('The number of rows that kept the category that they had.')
  keptCount!: number;

  @Count(
    'The number of rows that still have no category, because the model abstained or the row could not be used.',
  )
  unansweredCount!: number;

  @Count(
    `The number of filled rows that deserve a look, because their probability is under ${DOUBTFUL_BELOW}.`,
  )
  doubtfulCount!: number;

  @Field(() => [DoubtfulRowType], {
    description: `The doubtful rows, least sure first, up to ${MAX_LISTED_ROWS}.`,
  })
  doubtful!: DoubtfulRowType[];

  @Count(
    'The number of filled rows that got a parent category, because the model was unsure among its children.',
  )
  parentCount!: number;

  @Count('The number of filled rows whose probability is unmeasured, as in `Classification.measured`.')
  unmeasuredCount!: number;
}

@ObjectType('FileReport', {
  simpleResolvers: true,
  description: 'A report on how a job read its uploaded file.',
})
export class FileReportType {
  @Field(() => FileFormatEnum, { description: 'The detected format of an uploaded file.' })
  format!: FileFormat;

  @Field(() => KnownExportEnum, {
    nullable: true,
    description: 'The shop system whose export the file was recognised as. Null for any other file.',
  })
  export!: ExportName | null;

  @Field(() => String, {
    description: 'A summary of the file’s format and the columns that were used, for people to read.',
  })
  summary!: string;

  @Field(() => [FileColumnType], {
    description:
      'The file’s columns. They are listed even if the job failed because it could not tell which columns to use.',
  })
  columns!: FileColumnType[];

  @Field(() => [SampleDocumentType], {
    description: 'The first five documents that were read from the file.',
  })
  sample!: SampleDocumentType[];

  @Count('The number of rows in the file, not counting the header and blank rows.')
  rowCount!: number;

  @Count('The number of rows that could not be used.')
  skippedCount!: number;

  @Count('The number of rows that only add a variant, an image or a translation to a product in another row.')
  variantCount!: number;

  @Field(() => Int, {
    nullable: true,
    description:
      'The number of rows that an import or its dry run dropped for a later row with the same id, or with the same text and labels. Null if an earlier release ran the job.',
  })
  repeatedCount!: number | null;

  @Field(() => ImportPlanType, {
    nullable: true,
    description: 'What importing the file would do. Null if the job is not a dry run that succeeded.',
  })
  plan!: ImportPlanType | null;

  @Field(() => FillReportType, {
    nullable: true,
    description: 'What was filled in. Null if the job did not classify a file with the parameter `fill`.',
  })
  fill!: FillReportType | null;

  @Field(() => [SkippedRowType], {
    description: `The rows that could not be used, up to ${MAX_LISTED_ROWS}.`,
  })
  skipped!: SkippedRowType[];

  @Field(() => Int, {
    nullable: true,
    description:
      'The number of new documents that the import added to the corpus, or of new listings. Null if the job imported nothing.',
  })
  addedCount!: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'The number of imported documents that replaced a document already in the corpus, or of listings that were already stored. Null if the job imported nothing.',
  })
  replacedCount!: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'The number of rows that still have a label which a person has corrected, and whose documents keep the correction. Null unless the job is an import into a corpus or its dry run.',
  })
  keptCorrectionCount!: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'The number of corrections that the file replaces, because its own label has changed since. Null unless the job is an import into a corpus or its dry run.',
  })
  replacedCorrectionCount!: number | null;
}
