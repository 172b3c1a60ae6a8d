import { quote } from '../../formats/errors.js';
import { cleanName, tidyName } from '../../formats/names.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Reader, Transaction } from '../database/database.js';
import type { Taxonomy } from '../database/generated/client.js';
import { found, PlatformError, refuseIfUsed } from '../errors.js';

export function findTaxonomy(reader: Reader, name: string): Promise<Taxonomy | null> {
  return reader.taxonomy.findUnique({ where: { name: tidyName(name) } });
}

export function listTaxonomies(database: Database) {
  return rowsOf<Taxonomy, object>(database.read.taxonomy, {}, 'asc');
}

export function createTaxonomy(database: Database, input: { name: string }): Promise<Taxonomy> {
  const name = cleanName(input.name, 'name');
  return database.write(async (transaction) => {
    if (await findTaxonomy(transaction, name)) {
      throw new PlatformError('ALREADY_EXISTS', `There is already a taxonomy named ${quote(name)}.`, 'name');
    }
    return transaction.taxonomy.create({ data: { name } });
  });
}

/** Every transaction that changes a category must call this, or caches keep the old tree. */
export async function markChanged(transaction: Transaction, taxonomyId: number): Promise<void> {
  await transaction.taxonomy.update({ where: { id: taxonomyId }, data: { version: { increment: 1 } } });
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
    await transaction.taxonomy.delete({ where: { id } });
  });
}
