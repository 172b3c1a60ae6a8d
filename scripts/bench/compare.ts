import { mkdtempSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import type { TrainingSettings } from '../../dist/index.js';
import { REQUEST_SIZE } from './library.js';
import { measure, runPeers, type Figures } from './processes.js';
import { printTable, shown } from './table.js';
import { median } from './timing.js';

export interface CompareOptions {
  readonly runs: number;
  readonly peers?: string;
  readonly peer: string[];
  readonly full?: boolean;
}

const OURS = 'pigeonhole';

/** The median of each figure over the runs. Whatever is not a number is the same in all. */
function medians<Run extends object>(runs: readonly Run[]): Run {
  const entries = Object.entries(runs[0]).map(([name, first]: [string, unknown]) => [
    name,
    typeof first === 'number' ? median(runs.map((run) => run[name as keyof Run] as number)) : first,
  ]);
  return Object.fromEntries(entries) as Run;
}

function measureOurs(peer: string, folder: string, settings: TrainingSettings, scratch: string): Figures {
  const modelFile = join(scratch, `${peer}.model`);
  const training = measure('measureTraining', { folder, settings, modelFile });
  return {
    peer,
    ...training,
    documentsPerSecond: measure('measureServing', { folder, modelFile, threads: 1 }),
  };
}

function measureExtras(folder: string, scratch: string) {
  const modelFile = join(scratch, `${OURS}.model`);
  return {
    oneThreadSeconds: measure('measureTraining', { folder, settings: {}, threads: 1, modelFile })
      .trainSeconds,
    ...measure('measureLoading', modelFile),
    allCores: measure('measureServing', { folder, modelFile }),
    library: measure('measureServing', { folder, modelFile, batchSize: REQUEST_SIZE }),
    http: measure('measureHttp', { folder, dataFolder: mkdtempSync(join(scratch, 'data-')) }),
  };
}

function printFigures(name: string, figures: readonly Figures[]): void {
  printTable(
    name,
    [
      'classifier',
      'accuracy',
      'macro F1',
      'calibration error',
      'training, s',
      'texts a second',
      'first batch',
      'model, MB',
      'peak, MB',
    ],
    figures.map((each) => [
      each.peer,
      shown(each.accuracy, 2),
      shown(each.macroF1, 2),
      shown(each.calibrationError, 3),
      shown(each.trainSeconds, 1),
      shown(each.documentsPerSecond),
      shown(each.firstBatchPerSecond),
      shown(each.modelMegabytes, 1),
      shown(each.peakMegabytes),
    ]),
  );
}

function printRatios(ours: Figures, peers: readonly Figures[]): void {
  printTable(
    `${ours.peer} against each peer: points ahead, and times as good`,
    ['peer', 'accuracy', 'macro F1', 'training', 'classifying', 'first batch', 'model size', 'peak memory'],
    peers.map((peer) => [
      peer.peer,
      ...[
        ours.accuracy - peer.accuracy,
        ours.macroF1 - peer.macroF1,
        peer.trainSeconds / ours.trainSeconds,
        ours.documentsPerSecond / peer.documentsPerSecond,
        (ours.firstBatchPerSecond ?? NaN) / peer.documentsPerSecond,
        peer.modelMegabytes / ours.modelMegabytes,
        peer.peakMegabytes / ours.peakMegabytes,
      ].map((figure) => shown(figure, 2)),
    ]),
  );
}

function printExtras(ours: Figures, extras: ReturnType<typeof measureExtras>): void {
  const row = (what: string, first: number, second: number, decimals: number) => [
    what,
    shown(first, decimals),
    shown(second, decimals),
    shown(first / second, 2),
  ];
  const cores = availableParallelism();
  printTable(
    'Threads, loading and HTTP',
    ['what', 'first', 'second', 'ratio'],
    [
      row(`Training on 1 thread and on ${cores}, s`, extras.oneThreadSeconds, ours.trainSeconds, 1),
      row(`Texts a second on ${cores} threads and on 1`, extras.allCores, ours.documentsPerSecond, 0),
      row(
        'Loading, and only reading and hashing, ms',
        1000 * extras.loadSeconds,
        1000 * extras.readSeconds,
        0,
      ),
      row('Texts a second over HTTP and in the library, 1,000 a call', extras.http, extras.library, 0),
    ],
  );
}

/** Each run takes every classifier in turn, so that a slow spell of the machine falls on all alike. */
export function compare(folder: string, options: CompareOptions, scratch: string): void {
  const runs = Array.from({ length: options.runs }, () => ({
    ours: [
      measureOurs(OURS, folder, {}, scratch),
      ...(options.full ? [measureOurs(`${OURS} FAST`, folder, { preset: 'FAST' }, scratch)] : []),
    ],
    extras: options.full ? [measureExtras(folder, scratch)] : [],
    peers: options.peers ? runPeers(options.peers, folder, options.peer) : [],
  }));
  const overRuns = <Item extends object>(lists: Item[][]): Item[] =>
    lists[0].map((_, at) => medians(lists.map((list) => list[at])));
  const ours = overRuns(runs.map((run) => run.ours));
  const peers = overRuns(runs.map((run) => run.peers));
  printFigures(basename(folder), [...ours, ...peers]);
  if (peers.length > 0) for (const each of ours) printRatios(each, peers);
  for (const extras of overRuns(runs.map((run) => run.extras))) printExtras(ours[0], extras);
}
