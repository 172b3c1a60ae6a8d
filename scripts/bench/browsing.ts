// Whether a category page costs the same with ten times the listings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishListings } from './published-listings.js';
import { withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { median, timed } from './timing.js';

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
    slugs = await publishListings(
      { dataFolder: folders[at] },
      readFileSync(taxonomyFile, 'utf8'),
      count,
      (number, name) => ({ title: `${name} ${number}`, attributes: null }),
    );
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
