import { setImmediate as yieldToRequests } from 'node:timers/promises';
import { quote } from '../../../formats/base/errors.js';
import { cleanName } from '../../../formats/base/names.js';
import { tidyName } from '../../../engine/base.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Reader, Transaction } from '../../database/database.js';
import type { Corpus } from '../../database/generated/client.js';
import { found, PlatformError, refuseIfUsed } from '../../base/errors.js';
import { addTaxonomy, removeTaxonomy, usersOfTaxonomy } from '../taxonomies/taxonomies.js';

const DOCUMENTS_PER_DELETION = 1000;

export function findCorpus(reader: Reader, name: string): Promise<Corpus | null> {
  return reader.corpus.findUnique({ where: { name: tidyName(name) } });
}

export function noSuchCorpus(name: string): PlatformError {
  return new PlatformError('NOT_FOUND', `There is no corpus named ${quote(name)}.`, 'corpus');
}

export function listCorpora(database: Database) {
  return rowsOf<Corpus, object>(database.read.corpus, {}, 'asc');
}

export async function createCorpusWithTaxonomy(transaction: Transaction, name: string): Promise<Corpus> {
  const { id: taxonomyId } = await addTaxonomy(transaction, name);
  return transaction.corpus.create({ data: { name, growsTaxonomy: true, taxonomyId } });
}

export function createCorpus(
  database: Database,
  input: { name: string; taxonomyId?: number },
): Promise<Corpus> {
  const name = cleanName(input.name, 'name');
  const { taxonomyId } = input;
  return database.write(async (transaction) => {
    if (await findCorpus(transaction, name)) {
      throw new PlatformError('ALREADY_EXISTS', `There is already a corpus named ${quote(name)}.`, 'name');
    }
    if (taxonomyId === undefined) return createCorpusWithTaxonomy(transaction, name);
    found(await transaction.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
    return transaction.corpus.create({ data: { name, taxonomyId, growsTaxonomy: false } });
  });
}

/** Deletes in small steps, so that the server can answer reads in between. */
async function deleteDocumentsOf(transaction: Transaction, corpusId: number): Promise<void> {
  for (let count = 1; count > 0; await yieldToRequests()) {
    count = await transaction.$executeRaw`
      DELETE FROM "Document" WHERE "id" IN (
        SELECT "id" FROM "Document" WHERE "corpusId" = ${corpusId} ORDER BY "id" LIMIT ${DOCUMENTS_PER_DELETION})`;
  }
}

/**
 * Deletes the corpus and its documents. A taxonomy that was created for the corpus goes too, unless something else uses
 * it.
 */
export async function deleteCorpus(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const corpus = found(await transaction.corpus.findUnique({ where: { id } }), 'corpus');
    refuseIfUsed('The corpus', {
      'unfinished jobs': await transaction.job.findFirst({ where: { corpusId: id, finishedAt: null } }),
      'retraining schedules that test on it': await transaction.retrainingSchedule.findFirst({
        where: { testCorpusId: id },
      }),
    });
    await deleteDocumentsOf(transaction, id);
    await transaction.corpus.delete({ where: { id } });
    const users = Object.values(await usersOfTaxonomy(transaction, corpus.taxonomyId));
    if (corpus.growsTaxonomy && !users.some(Boolean)) {
      await removeTaxonomy(transaction, corpus.taxonomyId);
    }
  });
}

/**
 * Every transaction that changes the corpus's documents must call this, or caches keep their old counts and reports.
 */
export async function markCorpusChanged(transaction: Transaction, id: number): Promise<void> {
  await transaction.corpus.update({ where: { id }, data: { revision: { increment: 1 } } });
}

/** Every transaction that gives the corpus a text or a label which its label check has not seen must call this. */
export async function outdateLabelCheck(transaction: Transaction, corpusId: number): Promise<void> {
  await transaction.labelCheck.updateMany({ where: { corpusId }, data: { isCurrent: false } });
}
