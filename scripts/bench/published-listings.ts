// Fills a database with published listings, without a model.
import { seededRandom, shuffle } from '../../dist/engine/base/random.js';
import type { Attributes } from '../../dist/index.js';
import { ensureOperatorAccount } from '../../dist/platform/access/accounts.js';
import { lineageOf, readTree } from '../../dist/platform/caches/tree.js';
import { openDatabase, type DatabaseOptions } from '../../dist/platform/database/open-database.js';
import { UNFILED } from '../../dist/platform/use-cases/listings/listing-state.js';
import { saveListings } from '../../dist/platform/use-cases/listings/save-listings.js';
import { importTaxonomy } from '../../dist/platform/use-cases/tree-edits/taxonomy-files.js';
import { zipf } from './listings.js';
import { batches } from './timing.js';

export type Describe = (
  number: number,
  categoryName: string,
) => { title: string; attributes: Attributes | null };

const STATE = {
  ...UNFILED,
  filer: 'PARTNER',
  published: true,
  publishesAfterReview: null,
  withdrawn: false,
  modelId: null,
  decidedText: null,
  text: null,
  description: null,
};

/** Files the listings in leaves of very unequal size. Returns the slugs from the top level down to the largest. */
export async function publishListings(
  options: DatabaseOptions,
  file: string,
  count: number,
  describe: Describe,
): Promise<string[]> {
  const database = await openDatabase(options);
  const taxonomyId = (await importTaxonomy(database, { name: 'bench', file })).taxonomyId as number;
  const { id: accountId } = await ensureOperatorAccount(database);
  const random = seededRandom(1);
  const leaves = shuffle(
    (await readTree(database.read, taxonomyId)).categories.filter(({ children }) => children.length === 0),
    random,
  );
  const draw = zipf(leaves.length);
  for (const numbers of batches([...Array(count).keys()], 10_000)) {
    const revisions = numbers.map((number) => {
      const { id: categoryId, name } = leaves[draw(random)];
      const own = {
        externalId: `${number}`,
        textHash: `${number}`,
        metadata: { price: number },
        ...describe(number, name),
      };
      return { before: undefined, after: { ...STATE, accountId, taxonomyId, categoryId, ...own } };
    });
    await database.write((transaction) => saveListings(transaction, revisions));
  }
  // Autovacuum would do this within minutes.
  if (options.databaseUrl) await database.read.$executeRaw`VACUUM ANALYZE`;
  await database.close();
  return lineageOf(leaves[0]).map(({ slug }) => slug);
}
