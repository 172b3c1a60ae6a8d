// What the commands cost with few labels or none. Each is timed whole, from its start to its end.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readCategories } from '../../dist/cli/steps/taxonomy-file.js';
import { seededRandom, shuffle } from '../../dist/engine/base/random.js';
import { csvLines } from '../../dist/formats/tables/table.js';
import type { LabelledDocument } from '../../dist/index.js';
import type { CompareOptions } from './compare.js';
import { partFile, readPart, recombining, wholeText } from './data-set.js';
import { categoriesIn, withoutLabel } from './few-labels.js';
import { runPeers } from './processes.js';
import { peakMegabytesOf, PROGRAM } from './server.js';
import { printTable, shown } from './table.js';
import { median, timed } from './timing.js';

const SHOP_SIZE = 2000;
const ROUND = { rowCount: 20_000, labelCount: 1000, pickCount: 100 };
const ROW_COUNTS = [20_000, 200_000];
const COLUMN = 'Google Product Category';
const MEMORY_INTERVAL_MS = 100;

/** The peak is that of the command's own process, without the encoder's. */
async function run(cache: string, ...args: string[]) {
  let peak = 0;
  const [seconds] = await timed(async () => {
    const env = { ...process.env, PIGEONHOLE_CACHE: cache };
    const child = spawn(process.execPath, [PROGRAM, ...args], { env, stdio: 'ignore' });
    const watch = setInterval(() => (peak = peakMegabytesOf(child.pid) || peak), MEMORY_INTERVAL_MS);
    const [code] = (await once(child, 'exit')) as [number];
    clearInterval(watch);
    if (code !== 0) throw new Error(`pigeonhole ${args.join(' ')} failed.`);
  });
  return { seconds, peak };
}

const jsonLines = (rows: readonly object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

async function fill(folder: string, texts: readonly string[], taxonomyFile: string) {
  const [file, model, out] = ['products.csv', 'model', 'filled.csv'].map((name) => join(folder, name));
  writeFileSync(file, csvLines([['id', 'title', COLUMN], ...texts.map((text, id) => [id, text, ''])]));
  return [
    await run(folder, 'train', file, '--taxonomy', taxonomyFile, '--out', model),
    await run(folder, 'classify', model, file, '--fill', COLUMN, '--out', out),
  ];
}

const secondsOf = (runs: readonly { seconds: number }[]): number =>
  runs.reduce((sum, { seconds }) => sum + seconds, 0);

const shuffledPart = async (folder: string): Promise<LabelledDocument[]> =>
  shuffle(await readPart(folder, 'train'), seededRandom(1));

/** A peer gets one row for each category to train on, and the first shop's products to classify. */
export async function studyFilling(
  folder: string,
  taxonomyFile: string,
  options: CompareOptions,
  scratch: string,
): Promise<void> {
  const texts = (await shuffledPart(folder)).map(wholeText);
  const [first, second] = [0, 1].map((shop) => texts.slice(shop * SHOP_SIZE, (shop + 1) * SHOP_SIZE));
  const paths = ((await readCategories(taxonomyFile)) ?? []).map(({ path }) => path);
  const forPeers = mkdtempSync(join(scratch, 'peers-'));
  const write = (part: 'train' | 'test', rows: object[]) =>
    writeFileSync(partFile(forPeers, part), gzipSync(jsonLines(rows)));
  write(
    'train',
    paths.map((path) => ({ text: '', labels: [path] })),
  );
  write(
    'test',
    first.map((text) => ({ text, labels: [paths[0]] })),
  );

  const times = new Map<string, number[]>();
  const note = (name: string, seconds: number) => times.set(name, [...(times.get(name) ?? []), seconds]);
  for (let turn = 0; turn < options.runs; turn++) {
    const own = mkdtempSync(join(scratch, 'fill-'));
    note('The first shop', secondsOf(await fill(own, first, taxonomyFile)));
    note('A second shop', secondsOf(await fill(own, second, taxonomyFile)));
    for (const each of options.peers ? runPeers(options.peers, forPeers, options.peer) : [])
      note(each.peer, each.trainSeconds + SHOP_SIZE / each.documentsPerSecond);
  }
  printTable(
    `${folder}: training and filling ${shown(SHOP_SIZE)} products in ${shown(paths.length)} categories`,
    ['Who', 'Seconds'],
    [...times].map(([name, seconds]) => [name, shown(median(seconds), 1)]),
  );
}

export async function studyRound(folder: string, runCount: number, scratch: string): Promise<void> {
  const own = mkdtempSync(join(scratch, 'round-'));
  const [file, tree, model] = ['rows.jsonl', 'taxonomy.txt', 'model'].map((name) => join(own, name));
  const rows = (await shuffledPart(folder)).slice(0, ROUND.rowCount);
  writeFileSync(tree, (categoriesIn(rows) as string[][]).map((path) => `${path.join(' > ')}\n`).join(''));
  async function round(labelCount: number) {
    writeFileSync(file, jsonLines(rows.map((row, at) => (at < labelCount ? row : withoutLabel(row)))));
    return [
      await run(own, 'train', file, '--taxonomy', tree, '--out', model),
      await run(own, 'pick', model, file, '--count', `${ROUND.pickCount}`, '--json'),
    ];
  }
  await round(ROUND.labelCount);
  const runs: number[][] = [];
  for (let turn = 0; turn < runCount; turn++) {
    const steps = await round(ROUND.labelCount);
    const usual = await run(own, 'train', partFile(folder, 'train'), '--out', model);
    runs.push([...[...steps, usual].map(({ seconds }) => seconds), secondsOf(steps) / usual.seconds]);
  }
  printTable(
    `${folder}: a round with ${shown(ROUND.labelCount)} labels among ${shown(rows.length)} rows`,
    ['Training, s', 'Picking, s', 'A default training on all labels, s', 'Ratio'],
    [runs[0].map((_, column) => shown(median(runs.map((each) => each[column])), 2))],
  );
}

export async function studyUnlabelled(folder: string, taxonomyFile: string, scratch: string): Promise<void> {
  const textAt = recombining(await shuffledPart(folder));
  const rows = [];
  for (const count of ROW_COUNTS) {
    const texts = Array.from({ length: count }, (_, row) => textAt(row));
    const steps = await fill(mkdtempSync(join(scratch, 'unlabelled-')), texts, taxonomyFile);
    rows.push([shown(count), ...steps.flatMap(({ seconds, peak }) => [shown(seconds), shown(peak)])]);
  }
  printTable(`${folder}: no labels`, ['Rows', 'Training, s', 'Peak, MB', 'Filling, s', 'Peak, MB'], rows);
}
