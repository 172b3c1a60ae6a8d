import { quote } from '../../../formats/base/errors.js';
import { cleanName } from '../../../formats/base/names.js';
import { tidyName } from '../../../engine/base.js';
import { beyondLimits, isLimited } from '../../access/key-limits.js';
import { audit } from '../../access/audit.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Reader, Transaction } from '../../database/database.js';
import type { Taxonomy } from '../../database/generated/client.js';
import { found, PlatformError, refuseIfUsed } from '../../base/errors.js';
import { freeName } from '../../base/free-name.js';

export function findTaxonomy(reader: Reader, name: string): Promise<Taxonomy | null> {
  return reader.taxonomy.findUnique({ where: { name: tidyName(name) } });
}

export function noSuchTaxonomy(name: string): PlatformError {
  return new PlatformError('NOT_FOUND', `There is no taxonomy named ${quote(name)}.`, 'taxonomy');
}

export function listTaxonomies(database: Database) {
  return rowsOf<Taxonomy, object>(database.read.taxonomy, {}, 'asc');
}

/** Creates a taxonomy. If the wanted name is taken, a number is added to it. */
export async function addTaxonomy(transaction: Transaction, wanted: string): Promise<Taxonomy> {
  const name = await freeName(tidyName(wanted), async (names) =>
    (await transaction.taxonomy.findMany({ where: { name: { in: names } } })).map((row) => row.name),
  );
  const taxonomy = await transaction.taxonomy.create({ data: { name } });
  await audit(transaction, 'TAXONOMY_CREATED', taxonomy.id, quote(name));
  return taxonomy;
}

export async function removeTaxonomy(transaction: Transaction, id: number): Promise<void> {
  const { name } = await transaction.taxonomy.delete({ where: { id } });
  await audit(transaction, 'TAXONOMY_DELETED', id, quote(name));
}

export function createTaxonomy(database: Database, input: { name: string }): Promise<Taxonomy> {
  if (isLimited(database.read)) throw beyondLimits('a new taxonomy');
  const name = cleanName(input.name, 'name');
  return database.write(async (transaction) => {
    if (await findTaxonomy(transaction, name)) {
      throw new PlatformError('ALREADY_EXISTS', `There is already a taxonomy named ${quote(name)}.`, 'name');
    }
    return addTaxonomy(transaction, name);
  });
}

/** Every transaction that changes a category must call this, or caches keep the old tree. */
export async function markTaxonomyChanged(
  transaction: Transaction,
  taxonomyId: number,
  summary: string,
): Promise<void> {
  const { name, version } = await transaction.taxonomy.update({
    where: { id: taxonomyId },
    data: { version: { increment: 1 } },
  });
  await audit(transaction, 'TAXONOMY_CHANGED', taxonomyId, `${quote(name)}, version ${version}: ${summary}`);
}

export async function usersOfTaxonomy(reader: Reader, taxonomyId: number) {
  const query = { where: { taxonomyId }, select: { id: true } };
  return {
    corpora: await reader.corpus.findFirst(query),
    models: await reader.model.findFirst(query),
    listings: await reader.listing.findFirst(query),
  };
}

export async function deleteTaxonomy(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    found(await transaction.taxonomy.findUnique({ where: { id } }), 'taxonomy');
    refuseIfUsed('The taxonomy', await usersOfTaxonomy(transaction, id));
    await removeTaxonomy(transaction, id);
  });
}
