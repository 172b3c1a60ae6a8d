// Whether a category page costs the same with ten times the listings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom, shuffle } from '../../dist/engine/base/random.js';
import { ensureOperatorAccount } from '../../dist/platform/access/accounts.js';
import { openDatabase } from '../../dist/platform/database/open-database.js';
import { UNFILED } from '../../dist/platform/use-cases/listings/listing-state.js';
import { saveListings } from '../../dist/platform/use-cases/listings/save-listings.js';
import { importTaxonomy } from '../../dist/platform/use-cases/tree-edits/taxonomy-files.js';
import { lineageOf, readTree } from '../../dist/platform/caches/tree.js';
import { zipf } from './listings.js';
import { withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { batches, median, timed } from './timing.js';

const COUNTS = [20_000, 200_000];
const REQUESTS = 200;
export const PAGE = `query ($slug: String!, $after: String) { taxonomy(name: "bench") { category(slug: $slug) {
  name listingCount ancestors { name slug } children { nodes { name slug listingCount } }
  listings(first: 50, after: $after) { totalCount nodes { id title metadata category { name } } pageInfo { hasNextPage endCursor } } } } }`;

interface Page {
  category: {
    listingCount: number;
    listings: { nodes: unknown[]; pageInfo: { hasNextPage: boolean; endCursor: string } };
  };
}

/** Files published listings in leaves of very unequal size. Returns the slugs from the top level down to the largest. */
async function fill(dataFolder: string, file: string, count: number): Promise<string[]> {
  const database = await openDatabase({ dataFolder });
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
      const words = {
        externalId: `${number}`,
        textHash: `${number}`,
        title: `${name} ${number}`,
        text: null,
        description: null,
      };
      const state = {
        published: true,
        publishesAfterReview: null,
        withdrawn: false,
        modelId: null,
        decidedText: null,
        ...UNFILED,
        filer: 'PARTNER',
      };
      return {
        before: undefined,
        after: {
          accountId,
          taxonomyId,
          attributes: null,
          metadata: { price: number },
          ...words,
          ...state,
          categoryId,
        },
      };
    });
    await database.write((transaction) => saveListings(transaction, revisions));
  }
  await database.close();
  return lineageOf(leaves[0]).map(({ slug }) => slug);
}

/** The cursor of the page that lies this share of the way to the last full one. */
async function cursorAt(server: BenchServer, slug: string, share: number): Promise<string | undefined> {
  let after: string | undefined;
  const { listingCount } = (await server.ask<Page>(PAGE, { slug })).category;
  for (let page = Math.floor(share * (listingCount / 50 - 1)); page > 0; page--)
    after = (await server.ask<Page>(PAGE, { slug, after })).category.listings.pageInfo.endCursor;
  return after;
}

async function timePage(
  servers: readonly BenchServer[],
  slug: string,
  share: number,
): Promise<(string | null)[]> {
  const cursors: (string | undefined)[] = [];
  for (const server of servers) cursors.push(await cursorAt(server, slug, share));
  const times = servers.map((): number[] => []);
  for (let round = 0; round < REQUESTS; round++) {
    for (const [at, server] of servers.entries()) {
      // The unused variable keeps the request from being answered from the cache.
      const variables = { slug, after: cursors[at], round };
      const [seconds, { category }] = await timed(() => server.ask<Page>(PAGE, variables));
      if (category.listings.nodes.length !== 50) throw new Error(`The page of ${slug} is not full.`);
      times[at].push(1000 * seconds);
    }
  }
  const [few, many] = times.map(median);
  return [shown(few, 1), shown(many, 1), shown(many / few, 2)];
}

export async function studyBrowsing(taxonomyFile: string, scratch: string): Promise<void> {
  const folders = COUNTS.map((count) => join(scratch, `browse-${count}`));
  let slugs: string[] = [];
  for (const [at, count] of COUNTS.entries())
    slugs = await fill(folders[at], readFileSync(taxonomyFile, 'utf8'), count);
  await withServer(folders[0], (small) =>
    withServer(folders[1], async (large) => {
      const rows: (string | null)[][] = [];
      for (const [level, slug] of [
        ['Top level', slugs[0]],
        ['Leaf', slugs[slugs.length - 1]],
      ])
        for (const [page, share] of Object.entries({ First: 0, Middle: 0.5, Last: 1 }))
          rows.push([level, page, ...(await timePage([small, large], slug, share))]);
      printTable(
        `${taxonomyFile}: a category page, median ms`,
        ['Category', 'Page', ...COUNTS.map((count) => `${shown(count)} listings`), 'Ratio'],
        rows,
      );
    }),
  );
}
