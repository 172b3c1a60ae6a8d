// How long one client's `classify` waits while another sends the heaviest requests that it can.
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCluster } from './cluster.js';
import { costliestRequests } from './costliest-requests.js';
import { bodyOf, heavyRequests, STORE_LISTINGS } from './heavy-requests.js';
import { partFile, readPart, wholeText } from './data-set.js';
import { peakMegabytesOf, withServer, type BenchServer } from './server.js';
import { startBystander } from './start-bystander.js';
import { printTable, shown } from './table.js';
import { batches, timed } from './timing.js';

const LISTING_COUNT = 160_000;
const MAX_WAIT_MS = 250;
const MAX_MEGABYTES = 1500;
const SHOWN_FIELDS = 5;
/** Sent from an account without listings, so that the later requests still find them all. */
const ERASURE = 'Mutation.eraseListings';

const samplesWith = (text: string) => ({
  name: '"bench"',
  model: '"bench"',
  ref: '"bench"',
  corpus: '"bench"',
  baseline: '"bench@1"',
  candidate: '"bench@2"',
  'classify.text': text,
  'classifyBatch.texts': `[${text}]`,
  'vector.text': text,
  'category.id': '"Category:1"',
});

/** The data set's training texts, repeated as often as needed. */
async function listingTexts(folder: string, count: number): Promise<string[]> {
  const texts = (await readPart(folder, 'train')).map(wholeText);
  return Array.from({ length: count }, (_, at) => texts[at % texts.length]);
}

/** Stores the corpus, two versions of its model and the listings. */
export async function fillMarket(server: BenchServer, folder: string): Promise<void> {
  await server.learn(partFile(folder, 'train'));
  await server.train({ preset: 'FAST' });
  const { id: modelId } = await server.ask<{ id: string }>('{ model(ref: "bench@1") { id } }');
  await server.ask('mutation ($modelId: ID!) { promoteModel(input: { id: $modelId }) { __typename } }', {
    modelId,
  });
  const all = (await listingTexts(folder, LISTING_COUNT)).map((description, at) => ({
    externalId: `${at}`,
    title: `Listing ${at}`,
    published: true,
    description,
  }));
  for (const listings of batches(all, 10_000)) await server.ask(STORE_LISTINGS, { listings });
}

/** The first error's code, or the start of the first refused input's message. It reads the answer without keeping it. */
async function outcomeOf(sender: BenchServer, body: string): Promise<string> {
  let start = '';
  for await (const chunk of (await sender.send('/graphql', body)) as AsyncIterable<Buffer>)
    if (start.length < 5000) start += chunk.toString();
  const match =
    /^\{"errors".*?"code":"(\w+)"/.exec(start) ?? /"userErrors":\[\{"message":"(.{1,60})/.exec(start);
  return match?.[1] ?? 'Answered';
}

/** Returns whether the server kept to the targets. */
export async function measureStalls(
  admin: BenchServer,
  title: string,
  folder: string,
  taxonomyFile: string,
): Promise<boolean> {
  const texts = await listingTexts(folder, 10_000);
  const senders = {
    ADMIN: admin,
    BROWSE: await admin.withKey('BROWSE'),
    CLASSIFY: await admin.withKey('CLASSIFY'),
    SUBMIT: await admin.withKey('SUBMIT'),
  };
  const bystander = await startBystander(admin, texts[0].slice(0, 100));

  async function watch(name: string, sender: BenchServer, body: string) {
    await bystander.takeLongestWait();
    const [seconds, outcome] = await timed(() => outcomeOf(sender, body));
    return {
      name,
      outcome,
      seconds,
      wait: await bystander.takeLongestWait(),
      peak: peakMegabytesOf(admin.pid),
    };
  }
  const [fields, named] = [[], []] as Awaited<ReturnType<typeof watch>>[][];
  try {
    for (const [name, query] of costliestRequests(samplesWith(JSON.stringify(texts[0].slice(0, 100)))))
      fields.push(await watch(name, name === ERASURE ? senders.SUBMIT : admin, bodyOf(query)));
    for (const { name, scope, body } of heavyRequests(texts, readFileSync(taxonomyFile, 'utf8')))
      named.push(await watch(name, senders[scope], await body(admin)));
  } finally {
    bystander.stop();
  }
  const worstBy = (figure: 'wait' | 'seconds') =>
    fields.toSorted((a, b) => b[figure] - a[figure]).slice(0, SHOWN_FIELDS);
  const failed = fields.filter(({ outcome }) => outcome === 'INTERNAL_SERVER_ERROR');
  printTable(
    `${folder} on ${title}: the worst of the costliest requests for ${fields.length} fields, and then the heaviest requests by name`,
    [
      'Request',
      'Outcome',
      'Its time, s',
      'The other client’s longest wait, ms',
      'The server’s peak so far, MB',
    ],
    [...new Set([...worstBy('wait'), ...worstBy('seconds'), ...failed, ...named])].map((row) => [
      row.name,
      row.outcome,
      shown(row.seconds, 1),
      shown(row.wait),
      shown(row.peak),
    ]),
  );
  return [...fields, ...named].every(({ wait, peak }) => wait <= MAX_WAIT_MS && peak <= MAX_MEGABYTES);
}

export async function studyStalls(folder: string, taxonomyFile: string, scratch: string): Promise<void> {
  const dataFolder = mkdtempSync(join(scratch, 'stalls-'));
  await withServer(dataFolder, (server) => fillMarket(server, folder));
  const kept = [
    await withServer(dataFolder, (server) => measureStalls(server, 'SQLite', folder, taxonomyFile)),
    await withCluster([[]], async (first, url) => {
      await fillMarket(first, folder);
      return withServer('unused', (server) => measureStalls(server, 'PostgreSQL', folder, taxonomyFile), url);
    }),
  ];
  if (kept.every(Boolean)) return;
  console.log(
    `\nA wait was longer than ${MAX_WAIT_MS} ms, or the server held more than ${MAX_MEGABYTES} MB.`,
  );
  process.exitCode = 1;
}
