// What ten times the documents cost in each database.
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { withCluster } from './cluster.js';
import { generateListings, USUAL_MARKET } from './listings.js';
import { peakMegabytesOf, withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { timed } from './timing.js';

const COUNTS = [160_000, 1_600_000];
const PAGE_COUNT = 20;
const PAGE = `query ($after: String) { corpus(name: "bench") { documentCount
  taxonomy { categories(first: 50) { nodes { name documentCount } } }
  documents(first: 50, after: $after) { nodes { text categories { path } } pageInfo { endCursor } } } }`;

async function browse(server: BenchServer): Promise<void> {
  let after: string | undefined;
  for (let page = 0; page < PAGE_COUNT; page++) {
    const { documents } = await server.ask<{ documents: { pageInfo: { endCursor: string } } }>(PAGE, {
      after,
    });
    after = documents.pageInfo.endCursor;
  }
}

async function measure(server: BenchServer, file: string): Promise<number[]> {
  const [importing] = await timed(async () =>
    server.finish(await server.upload('/imports?corpus=bench', file)),
  );
  const peak = peakMegabytesOf(server.pid);
  const [browsing] = await timed(() => browse(server));
  const [training] = await timed(() => server.train({ preset: 'FAST' }));
  return [importing, peak, (1000 * browsing) / PAGE_COUNT, training];
}

export async function writeListings(scratch: string, documentCount: number): Promise<string> {
  const file = join(scratch, 'listings.jsonl');
  await pipeline(function* () {
    for (const listing of generateListings({ ...USUAL_MARKET, documentCount }, documentCount, 1))
      yield `${JSON.stringify(listing)}\n`;
  }, createWriteStream(file));
  return file;
}

export async function studyStoredCorpus(scratch: string): Promise<void> {
  for (const documentCount of COUNTS) {
    const file = await writeListings(scratch, documentCount);
    const folder = mkdtempSync(join(scratch, 'stored-'));
    const embedded = await withServer(folder, (server) => measure(server, file));
    rmSync(folder, { recursive: true });
    const shared = await withCluster([[]], (server) => measure(server, file));
    printTable(
      `${shown(documentCount)} stored documents`,
      ['Database', 'Import, s', 'The server’s peak by then, MB', 'A page, ms', 'FAST training, s'],
      Object.entries({ SQLite: embedded, PostgreSQL: shared }).map(([name, figures]) => [
        name,
        ...figures.map((figure) => shown(figure, 1)),
      ]),
    );
  }
}
