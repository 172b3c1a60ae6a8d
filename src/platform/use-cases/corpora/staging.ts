import type { CleanDocument } from '../../../formats/base/document-fields.js';
import { textIdentity } from '../../../formats/base/identity.js';
import type { CorrectionReport } from '../../../formats/documents/read-report.js';
import type { Database, Transaction } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import { insertRows } from '../../database/insert-rows.js';
import { markCorpusChanged, outdateLabelCheck } from './corpora.js';
import { identitySuffix } from './document-identity.js';
import { keepCorrections } from './keep-corrections.js';
import { attributesText } from '../../database/attributes-column.js';

export interface StagedDocument {
  readonly document: CleanDocument;
  /** Of two documents with one identity, the one with the later position wins. */
  readonly position: number;
  readonly labelSet: number;
}

export interface Publication {
  readonly added: number;
  /** How many documents the corpus already had. */
  readonly replaced: number;
  /** How many staged documents were dropped for a later one with the same identity. */
  readonly repeated: number;
  readonly corrections: CorrectionReport;
}

type OnGrowth = (table: Prisma.ModelName) => unknown;

const ROWS_PER_DELETION = 20_000;
/** A planner that takes a stage for empty joins every row with every other. Up to this size, that is quick too. */
const SMALL_STAGE = 500;

export function growthNoter(
  { noteGrowth }: Database,
  transaction: Transaction,
  stagedCount: number,
): OnGrowth {
  return (table) => stagedCount > SMALL_STAGE && noteGrowth(transaction, table);
}

export function stageDocuments(transaction: Transaction, stageId: number, staged: readonly StagedDocument[]) {
  const rows = staged.map(({ document, position, labelSet }) => {
    const { externalId, text, title, description, date, itemGroup, picked = null } = document;
    const identity = textIdentity(document);
    const attributes = attributesText(document.attributes);
    return {
      stageId,
      position,
      labelSet,
      identity,
      externalId,
      text,
      title,
      description,
      date,
      itemGroup,
      attributes,
      picked,
    };
  });
  return insertRows(transaction, 'StagedDocument', rows);
}

async function stageLabels(
  transaction: Transaction,
  stageId: number,
  categoryIds: ReadonlyMap<number, number[]>,
  onGrowth: OnGrowth,
) {
  const rows = [...categoryIds].flatMap(([labelSet, ids]) => {
    const suffix = identitySuffix(ids);
    return ids.map((categoryId, position) => ({
      stageId,
      labelSet,
      position,
      categoryId,
      identitySuffix: suffix,
    }));
  });
  await insertRows(transaction, 'StagedLabel', rows);
  await onGrowth('StagedLabel');
  await transaction.$executeRaw`
    UPDATE "StagedDocument" SET "identity" = "identity" || label."identitySuffix"
    FROM "StagedLabel" AS label
    WHERE "StagedDocument"."stageId" = ${stageId} AND "externalId" IS NULL
      AND label."stageId" = ${stageId} AND label."labelSet" = "StagedDocument"."labelSet" AND label."position" = 0`;
}

/**
 * Deletes the labels of the stored documents whose text or labels the stage changes, and tells how many it deleted.
 * The other documents keep their rows, on which their suspicions and confirmations depend.
 */
async function dropChangedLabels(transaction: Transaction, stagedAndStored: Prisma.Sql): Promise<number> {
  const textDiffers = Prisma.sql`(stored."text" IS DISTINCT FROM staged."text"
    OR stored."title" IS DISTINCT FROM staged."title" OR stored."description" IS DISTINCT FROM staged."description")`;
  const storedLabels = Prisma.sql`"DocumentLabel" AS had WHERE had."documentId" = stored."id"`;
  const stagedLabels = Prisma.sql`
    "StagedLabel" AS given WHERE given."stageId" = staged."stageId" AND given."labelSet" = staged."labelSet"`;
  const hasMore = (labels: Prisma.Sql, others: Prisma.Sql) => Prisma.sql`
    EXISTS (SELECT 1 FROM ${labels} AND NOT EXISTS (
      SELECT 1 FROM ${others} AND had."position" = given."position" AND had."categoryId" = given."categoryId"))`;
  await transaction.$executeRaw`
    DELETE FROM "ConflictingDocument"
    WHERE "documentId" IN (SELECT stored."id" FROM ${stagedAndStored} AND ${textDiffers})`;
  return transaction.$executeRaw`
    DELETE FROM "DocumentLabel" WHERE "documentId" IN (
      SELECT stored."id" FROM ${stagedAndStored} AND (${textDiffers}
        OR ${hasMore(storedLabels, stagedLabels)} OR ${hasMore(stagedLabels, storedLabels)}))`;
}

/** Moves a stage's documents into the corpus. `categoryIds` holds the categories of each label set. */
export async function publishStage(
  transaction: Transaction,
  stageId: number,
  corpusId: number,
  categoryIds: ReadonlyMap<number, number[]>,
  onGrowth: OnGrowth,
): Promise<Publication> {
  await markCorpusChanged(transaction, corpusId);
  await onGrowth('StagedDocument');
  const labelSets = new Map(categoryIds);
  const corrections = await keepCorrections(transaction, stageId, corpusId, labelSets);
  await stageLabels(transaction, stageId, labelSets, onGrowth);
  const repeated = await transaction.$executeRaw`
    DELETE FROM "StagedDocument" WHERE "stageId" = ${stageId} AND "position" IN (
      SELECT "position" FROM (
        SELECT "position", ROW_NUMBER() OVER (PARTITION BY "identity" ORDER BY "position" DESC) AS "lateness"
        FROM "StagedDocument" WHERE "stageId" = ${stageId}) AS ranked
      WHERE "lateness" > 1)`;

  // CROSS JOIN makes SQLite start from the stage, so that the cost does not grow with the corpus.
  const stagedAndStored = Prisma.sql`
    "StagedDocument" AS staged CROSS JOIN "Document" AS stored
    WHERE staged."stageId" = ${stageId} AND stored."corpusId" = ${corpusId} AND stored."identity" = staged."identity"`;
  const [{ replaced }] = await transaction.$queryRaw<[{ replaced: bigint }]>`
    SELECT COUNT(*) AS "replaced" FROM ${stagedAndStored}`;
  let [isNew, lacksLabels] = [Prisma.empty, Prisma.empty];
  let droppedLabels = 0;
  // An upsert would use up an id for each replaced document, and a nightly import would exhaust the ids.
  if (replaced > 0) {
    droppedLabels = await dropChangedLabels(transaction, stagedAndStored);
    lacksLabels = Prisma.sql`AND NOT EXISTS (SELECT 1 FROM "DocumentLabel" WHERE "documentId" = stored."id")`;
    // Without MATERIALIZED, SQLite scans all documents for each staged one.
    await transaction.$executeRaw`
      WITH newer AS MATERIALIZED (
        SELECT stored."id", staged."text", staged."title", staged."description", staged."date", staged."itemGroup",
          staged."attributes", COALESCE(staged."picked", stored."picked") AS "picked"
        FROM ${stagedAndStored})
      UPDATE "Document"
      SET "text" = newer."text", "title" = newer."title", "description" = newer."description", "date" = newer."date",
        "itemGroup" = newer."itemGroup", "attributes" = newer."attributes", "picked" = newer."picked"
      FROM newer WHERE "Document"."id" = newer."id"`;
    isNew = Prisma.sql`AND NOT EXISTS (
      SELECT 1 FROM "Document" AS stored WHERE stored."corpusId" = ${corpusId} AND stored."identity" = staged."identity")`;
  }
  const columns = Prisma.sql`"identity", "externalId", "text", "title", "description", "date", "itemGroup", "attributes", "picked"`;
  const added = await transaction.$executeRaw`
    INSERT INTO "Document" ("corpusId", ${columns}) SELECT CAST(${corpusId} AS INTEGER), ${columns}
    FROM "StagedDocument" AS staged WHERE "stageId" = ${stageId} ${isNew} ORDER BY "position"`;
  await onGrowth('Document');
  const addedLabels = await transaction.$executeRaw`
    INSERT INTO "DocumentLabel" ("documentId", "position", "categoryId", "corpusId")
    SELECT document."id", label."position", label."categoryId", document."corpusId"
    FROM (SELECT stored."id", stored."corpusId", staged."labelSet" FROM ${stagedAndStored} ${lacksLabels}) AS document
    CROSS JOIN "StagedLabel" AS label
    WHERE label."stageId" = ${stageId} AND label."labelSet" = document."labelSet"`;
  await onGrowth('DocumentLabel');
  if (added + addedLabels + droppedLabels > 0) await outdateLabelCheck(transaction, corpusId);

  return { added, replaced: Number(replaced), repeated, corrections };
}

/** Deletes a stage in short transactions. */
export async function discardStage(database: Database, stageId: number): Promise<void> {
  const { _max } = await database.read.stagedDocument.aggregate({
    where: { stageId },
    _max: { position: true },
  });
  for (let from = (_max.position ?? 0) - ROWS_PER_DELETION; from > 0; from -= ROWS_PER_DELETION) {
    const where = { stageId, position: { gte: from } };
    await database.append((transaction) => transaction.stagedDocument.deleteMany({ where }));
  }
  await database.append((transaction) => transaction.stage.deleteMany({ where: { id: stageId } }));
}

/** Deletes the stages that a crash left: those of jobs that are not running, and old ones of the command line. */
export async function discardAbandonedStages(database: Database, createdBefore = new Date(0)): Promise<void> {
  // Stages are read before jobs, so that a job which starts in between does not lose its stage.
  const stages = await database.read.stage.findMany();
  const running = await database.read.job.findMany({ where: { status: 'RUNNING' }, select: { id: true } });
  for (const { id, jobId, createdAt } of stages) {
    if (jobId === null ? createdAt < createdBefore : !running.some((job) => job.id === jobId))
      await discardStage(database, id);
  }
}
