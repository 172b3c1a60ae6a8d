import { inBatches, inputLength, type CategoryPath } from '../../../engine/base.js';
import {
  readDocuments,
  type FileOptions,
  type InputFile,
} from '../../../formats/documents/read-documents.js';
import { ReadReport } from '../../../formats/documents/read-report.js';
import type { FileDocument } from '../../../formats/documents/row.js';
import type { FormatError } from '../../../formats/base/errors.js';
import { cleanName } from '../../../formats/base/names.js';
import { withProgress, type SizedSource } from '../../../formats/streams/sources.js';
import type { ItemRefusal } from '../../base/batch.js';
import type { Database, Transaction } from '../../database/database.js';
import { chunksOf } from '../../database/insert-rows.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { buildTree, readTree } from '../../caches/tree.js';
import { createCorpusWithTaxonomy, findCorpus } from './corpora.js';
import { findByPath } from '../taxonomies/look-up.js';
import { planImport, plannedDocument, type PlannedDocument } from './import-plan.js';
import { labelTest, matchLabels, resolveLabels, type LabelSet } from './resolve-labels.js';
import {
  discardStage,
  growthNoter,
  publishStage,
  stageDocuments,
  type Publication,
  type StagedDocument,
} from './staging.js';
import { fileReportOf, type FileReport } from '../../jobs/file-report.js';

export interface ImportRequest {
  readonly corpus: string;
  readonly source: SizedSource;
  readonly options: FileOptions;
  readonly maxBytes?: number;
  /** Filled in as the file is read, so it also tells how far a failed import got. */
  readonly report?: ReadReport;
}

export interface ImportResult extends Publication {
  readonly corpusId: number;
  readonly warnings: readonly string[];
  readonly readReport: ReadReport;
  readonly report: FileReport;
}

/** A transaction ends at whichever limit comes first, so that other writers soon get the lock and memory stays flat. */
const ROWS_PER_TRANSACTION = 2000;
const CHARACTERS_PER_TRANSACTION = 2_000_000;
/** The part of the progress bar that reading gets; publishing gets the rest. */
const READING_SHARE = 0.85;

/** The distinct label sets of a file, and the lines on which each occurs. The documents themselves are not kept. */
class SeenLabels {
  readonly labelSets: LabelSet[] = [];
  readonly #lines: number[][] = [];
  readonly #setNumbers = new Map<string, number>();
  documentCount = 0;

  add(document: FileDocument): StagedDocument {
    // Keyed by exact spelling, not by `pathKey`: a label may be a category's external id, which is case-sensitive.
    const key = JSON.stringify(document.labels);
    const labelSet = this.#setNumbers.get(key) ?? this.labelSets.push(document.labels) - 1;
    this.#setNumbers.set(key, labelSet);
    (this.#lines[labelSet] ??= []).push(document.line);
    return { document, labelSet, position: this.documentCount++ };
  }

  /** Reports the rows with a refused label set as skipped. An ambiguous label refuses the whole file instead. */
  skip(refusals: readonly ItemRefusal[], report: ReadReport): void {
    for (const refusal of refusals) {
      const { index } = refusal;
      const error = refusal.error as FormatError;
      if (error.code === 'AMBIGUOUS_LABEL') throw error.atLine(this.#lines[index][0]);
      for (const line of this.#lines[index]) report.skip(line, error);
    }
    report.checkUsable();
  }
}

/** The corpus of this name and its tree. A corpus that does not exist yet has an empty tree. */
async function findTarget({ read }: Database, name: string) {
  const corpus = await findCorpus(read, name);
  return { corpus, tree: corpus ? await readTree(read, corpus.taxonomyId) : buildTree(0, 0, []) };
}

function startReading(
  { source, options, maxBytes, report = new ReadReport() }: ImportRequest,
  { corpus, tree }: Awaited<ReturnType<typeof findTarget>>,
  context: WorkContext,
  share: number,
): InputFile {
  const onProgress = (read: number) =>
    context.onProgress({ fraction: share * read, stage: 'Reading documents' });
  const isCategory = (path: CategoryPath) => findByPath(tree, path) !== undefined;
  const taxonomyHas = corpus?.growsTaxonomy === false ? labelTest(tree) : undefined;
  return { source: withProgress(source, onProgress), options, maxBytes, report, isCategory, taxonomyHas };
}

async function stageAll(
  database: Database,
  stageId: number,
  file: InputFile,
  context: WorkContext,
): Promise<SeenLabels> {
  const seen = new SeenLabels();
  const weightOf = (document: FileDocument): number => {
    const length = inputLength(document);
    return Math.max(1, (length * ROWS_PER_TRANSACTION) / CHARACTERS_PER_TRANSACTION);
  };
  for await (const documents of inBatches(readDocuments(file), ROWS_PER_TRANSACTION, weightOf)) {
    context.signal.throwIfAborted();
    const staged = documents.map((document) => seen.add(document));
    await database.append((transaction) => stageDocuments(transaction, stageId, staged));
  }
  return seen;
}

async function publish(
  database: Database,
  transaction: Transaction,
  name: string,
  stageId: number,
  seen: SeenLabels,
  report: ReadReport,
) {
  // If the stage was swept up as abandoned, the import must fail rather than publish nothing.
  await transaction.stage.findUniqueOrThrow({ where: { id: stageId } });
  const corpus = (await findCorpus(transaction, name)) ?? (await createCorpusWithTaxonomy(transaction, name));
  const { categoryIds, refusals } = await resolveLabels(transaction, corpus, seen.labelSets);
  seen.skip(refusals, report);
  for (const refused of chunksOf(refusals.map(({ index }) => index)))
    await transaction.stagedDocument.deleteMany({ where: { stageId, labelSet: { in: refused } } });
  const publication = await publishStage(
    transaction,
    stageId,
    corpus.id,
    categoryIds,
    growthNoter(database, transaction, seen.documentCount),
  );
  report.repeatedCount = publication.repeated;
  report.corrections = publication.corrections;
  return {
    ...publication,
    corpusId: corpus.id,
    warnings: report.warnings(),
    readReport: report,
    report: { ...fileReportOf(report), addedCount: publication.added, replacedCount: publication.replaced },
  };
}

/** Loads a file into the corpus, which is created if it does not exist. All documents become visible at once. */
export async function importFile(
  database: Database,
  request: ImportRequest,
  context: WorkContext<FileReport>,
): Promise<ImportResult> {
  const name = cleanName(request.corpus, 'corpus');
  const file = startReading(request, await findTarget(database, name), context, READING_SHARE);
  const stage = await database.append((transaction) =>
    transaction.stage.create({ data: { jobId: context.jobId } }),
  );
  try {
    const seen = await stageAll(database, stage.id, file, context);
    context.onProgress({ fraction: READING_SHARE, stage: 'Publishing' });
    return await context.commit((transaction) =>
      publish(database, transaction, name, stage.id, seen, file.report),
    );
  } finally {
    // A failure here, as on a full disk, must not hide the import's own result. The stage is swept up later.
    await discardStage(database, stage.id).catch(() => undefined);
  }
}

/** Reads the file and matches its labels as an import would, and stores nothing. */
export async function previewImport(
  database: Database,
  request: ImportRequest,
  context: WorkContext,
): Promise<ReadReport> {
  const { corpus, tree } = await findTarget(database, cleanName(request.corpus, 'corpus'));
  const file = startReading(request, { corpus, tree }, context, 1);
  const seen = new SeenLabels();
  const documents: PlannedDocument[] = [];
  for await (const document of readDocuments(file)) {
    context.signal.throwIfAborted();
    documents.push(plannedDocument(seen.add(document)));
  }
  const { accepted, refusals } = matchLabels(tree, corpus?.growsTaxonomy ?? true, seen.labelSets);
  seen.skip(refusals, file.report);
  return Object.assign(file.report, await planImport(database, corpus?.id, tree, accepted, documents));
}
