// What a search costs beside a plain category page, and what its index costs a partner who stores listings.
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom, shuffle } from '../../dist/engine/base/random.js';
import { plainWords } from '../../dist/formats/base/names.js';
import { PAGE } from './browsing.js';
import { withCluster } from './cluster.js';
import { partFile, readPart, recombining } from './data-set.js';
import { REQUEST_SIZE } from './library.js';
import { publishListings } from './published-listings.js';
import { withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { median, rate, ROUNDS, sideBySide, timed } from './timing.js';

const COUNTS = [20_000, 200_000];
const REQUESTS = 100;
const RARE = { word: 'zebrawood', count: 60 };
/** The common word is the one that is nearest to being in this share of the titles. */
const COMMON_SHARE = 0.05;
const SEARCH = `query ($query: String, $filters: [AttributeFilter!], $sort: ListingSort) {
  searchListings(taxonomyId: "Taxonomy:1", query: $query, filters: $filters, sort: $sort, first: 50) {
    totalCount nodes { id title attributes } categoryCounts { category { id name } count } pageInfo { hasNextPage endCursor } } }`;
const STORE = `mutation ($listings: [ListingInput!]!) {
  createPredictions(input: { model: "bench", listings: $listings }) { predictions { probability } } }`;

type Work<Result> = (
  server: BenchServer,
  options: { dataFolder: string; databaseUrl?: string },
) => Promise<Result>;
type Deploy = <Result>(work: Work<Result>, program?: string) => Promise<Result>;

function deployments(scratch: string): Record<string, Deploy> {
  return {
    SQLite: (work, program) => {
      const dataFolder = mkdtempSync(join(scratch, 'search-'));
      return withServer(dataFolder, (server) => work(server, { dataFolder }), '', program);
    },
    PostgreSQL: (work, program) =>
      withCluster(
        [[]],
        (server, databaseUrl) => work(server, { dataFolder: 'unused', databaseUrl }),
        program,
      ),
  };
}

/** Each has a brand, a condition and a price from 1 to 1,000, with as many under 10 as over 100. */
async function listingsFrom(folder: string) {
  const random = seededRandom(1);
  const titleAt = recombining(shuffle(await readPart(folder, 'train'), random));
  return (number: number) => {
    const title = titleAt(number);
    const price = Math.round(100 * 1000 ** random()) / 100;
    return {
      title,
      attributes: { price, brand: title.split(' ')[0], condition: random() < 0.3 ? 'new' : 'used' },
    };
  };
}

function commonWordOf(titles: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const word of titles.flatMap((title) => [...new Set(plainWords(title))]))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const distance = (count: number) => Math.abs(count / titles.length - COMMON_SHARE);
  return [...counts]
    .filter(([word]) => word.length > 3)
    .sort(([, a], [, b]) => distance(a) - distance(b))[0][0];
}

export async function studySearch(folder: string, taxonomyFile: string, scratch: string): Promise<void> {
  const [listingAt, tree] = [await listingsFrom(folder), readFileSync(taxonomyFile, 'utf8')];
  const common = commonWordOf(Array.from({ length: COUNTS[0] }, (_, number) => listingAt(number).title));
  const searches = {
    'A rare word': { query: RARE.word },
    [`A common word, "${common}"`]: { query: common },
    'Prices from 10 to 50, by price': {
      filters: [{ attribute: 'price', min: 10, max: 50 }],
      sort: { attribute: 'price' },
    },
  };
  async function measure(servers: BenchServer[], slug: string) {
    const requests = [
      [PAGE, { slug }] as const,
      ...Object.values(searches).map((each) => [SEARCH, each] as const),
    ];
    const [times, totals] = [
      requests.map(() => servers.map((): number[] => [])),
      [] as (number | undefined)[],
    ];
    for (let round = 0; round < REQUESTS; round++)
      for (const [at, [query, variables]] of requests.entries())
        for (const [size, server] of servers.entries()) {
          // The unused variable keeps the request from being answered from the cache.
          const [seconds, { totalCount }] = await timed(() =>
            server.ask<{ totalCount?: number }>(query, { ...variables, round }),
          );
          times[at][size].push(1000 * seconds);
          totals[at] = totalCount;
        }
    const medians = times.map((each) => each.map(median));
    return ['A category page', ...Object.keys(searches)].map((name, at) => [
      name,
      shown(totals[at] ?? null),
      ...medians[at].map((ms) => shown(ms, 1)),
      shown(medians[at][1] / medians[0][1], 2),
    ]);
  }
  const rows = [];
  for (const [name, deploy] of Object.entries(deployments(scratch))) {
    const filled = <Result>(count: number, work: (server: BenchServer, slug: string) => Promise<Result>) =>
      deploy(async (server, options) => {
        const [slug] = await publishListings(options, tree, count, (number) => {
          const listing = listingAt(number);
          return number % Math.ceil(count / RARE.count) === 0
            ? { ...listing, title: `${listing.title} ${RARE.word}` }
            : listing;
        });
        return work(server, slug);
      });
    const measured = await filled(COUNTS[0], (few) =>
      filled(COUNTS[1], (many, slug) => measure([few, many], slug)),
    );
    rows.push(...measured.map((row) => [name, ...row]));
  }
  printTable(
    `${folder} in ${taxonomyFile}: a page of 50 with its counts, median ms`,
    [
      'Database',
      'Request',
      'Found',
      ...COUNTS.map((count) => `${shown(count)} listings`),
      'Against a category page',
    ],
    rows,
  );
}

export async function studyStoring(folder: string, checkout: string, scratch: string): Promise<void> {
  const listingAt = await listingsFrom(folder);
  async function storing(server: BenchServer) {
    await server.learn(partFile(folder, 'train'));
    let count = 0;
    const next = () => ({ externalId: `${count}`, published: true, ...listingAt(count++) });
    return () => {
      const all = Array.from({ length: 10 }, () => Array.from({ length: REQUEST_SIZE }, next));
      return rate(all.length * REQUEST_SIZE, async () => {
        for (const listings of all) await server.ask(STORE, { listings });
      });
    };
  }
  const rows = [];
  for (const [name, deploy] of Object.entries(deployments(scratch))) {
    const compare = async (ours: BenchServer, theirs: BenchServer) =>
      sideBySide(await storing(ours), await storing(theirs));
    rows.push([
      name,
      ...(await deploy((ours) =>
        deploy((theirs) => compare(ours, theirs), join(checkout, 'dist/cli/main.js')),
      )),
    ]);
  }
  printTable(
    `${folder}: listings stored a second, medians of ${ROUNDS} rounds`,
    ['Database', 'This checkout', 'The other', 'Ratio'],
    rows,
  );
}
