// The classic methods against LIBSVM, against scikit-learn and against each other.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TrainingSettings } from '../../dist/index.js';
import { partFile } from './data-set.js';
import { measure, outputOf } from './processes.js';
import { printTable, shown } from './table.js';
import { median } from './timing.js';

const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const pigeonhole = (...args: string[]): string =>
  outputOf(process.execPath, [inProject('dist/cli/main.js'), ...args]);

const WORDS: TrainingSettings = { preset: 'CLASSIC', removeStopWords: false, imbalance: 'NONE', cost: 1 };

function settingsFlag(scratch: string, settings: TrainingSettings): string[] {
  writeFileSync(join(scratch, 'settings.json'), JSON.stringify(settings));
  return ['--settings', join(scratch, 'settings.json')];
}

function exportSet(
  folder: string,
  settings: TrainingSettings,
  scratch: string,
): [training: string, test: string] {
  const [training, test] = [join(scratch, 'train.svm'), join(scratch, 'test.svm')];
  const testFlags = ['--test', partFile(folder, 'test'), '--test-out', test];
  pigeonhole(
    'export-libsvm',
    partFile(folder, 'train'),
    '--out',
    training,
    ...testFlags,
    ...settingsFlag(scratch, settings),
  );
  return [training, test];
}

/** Whole commands on the same files, so each side pays for starting and reading, and ours for its evaluation. */
export function studyKernel(folder: string, runs: number, scratch: string): void {
  const [ours, theirs] = [join(scratch, 'ours.model'), join(scratch, 'theirs.model')];
  const rows = Object.entries({ words: WORDS, default: {} }).map(([features, settings]) => {
    const [training, test] = exportSet(folder, settings, scratch);
    const flag = settingsFlag(scratch, { ...WORDS, kernel: 'RADIAL', gamma: 0.5, cost: 4 });
    const commands = [
      () => pigeonhole('train', training, '--out', ours, ...flag),
      () => outputOf('svm-train', ['-q', '-t', '2', '-g', '0.5', '-c', '4', '-m', '256', training, theirs]),
      () => pigeonhole('evaluate', ours, test, '--json'),
      () => outputOf('svm-predict', [test, theirs, join(scratch, 'predicted')]),
    ];
    const results = Array.from({ length: runs }, () =>
      commands.map((command) => {
        const start = performance.now();
        return { output: command(), seconds: (performance.now() - start) / 1000 };
      }),
    );
    const seconds = commands.map((_, at) => median(results.map((run) => run[at].seconds)));
    const times = (at: number) => [
      shown(seconds[at], 1),
      shown(seconds[at + 1], 1),
      shown(seconds[at + 1] / seconds[at], 1),
    ];
    const accuracy = 100 * (JSON.parse(results[0][2].output) as { accuracy: number }).accuracy;
    return [
      features,
      ...times(0),
      ...times(2),
      shown(accuracy, 2),
      shown(Number(/[\d.]+/.exec(results[0][3].output)), 2),
    ];
  });
  const header = [
    'features',
    'training, s',
    'LIBSVM',
    'ratio',
    'predicting, s',
    'LIBSVM',
    'ratio',
    'accuracy',
    'LIBSVM',
  ];
  printTable(`The radial kernel on ${basename(folder)}`, header, rows);
}

export function studyDag(folder: string, runs: number, scratch: string): void {
  const modelFile = join(scratch, 'flat.model');
  const ways: Record<string, TrainingSettings> = {
    'one-vs-one, coupled': {},
    'one-vs-one, by votes': { probabilities: false },
    DAG: { multiclass: 'DAG' },
  };
  const rows = Object.entries(ways).map(([name, settings]) => {
    const { accuracy } = measure('measureTraining', {
      folder,
      settings: { structure: 'FLAT', ...settings },
      modelFile,
    });
    const rates = Array.from({ length: runs }, () =>
      measure('measureServing', { folder, modelFile, threads: 1 }),
    );
    return [name, shown(accuracy, 2), shown(median(rates))];
  });
  printTable(`${basename(folder)} as one flat set`, ['multiclass', 'accuracy', 'texts a second'], rows);
}

const BASELINES: Record<string, TrainingSettings> = {
  Rocchio: { method: 'ROCCHIO' },
  'naive Bayes': { method: 'NAIVE_BAYES' },
  'nearest neighbours': { method: 'NEAREST_NEIGHBOURS' },
  'least squares': { method: 'LEAST_SQUARES' },
  network: { method: 'NEURAL_NETWORK' },
  LSI: { extraction: 'LSI', multiclass: 'ONE_VS_ALL', loss: 'SQUARED_HINGE' },
};

/** `python` must have scikit-learn. */
export function studyBaselines(folder: string, python: string, scratch: string): void {
  const script = inProject('scripts/bench/sklearn-equivalents.py');
  const theirs = JSON.parse(outputOf(python, [script, ...exportSet(folder, WORDS, scratch)])) as Record<
    string,
    number
  >;
  const modelFile = join(scratch, 'baseline.model');
  const rows = Object.entries(BASELINES).map(([name, settings]) => {
    const { accuracy } = measure('measureTraining', {
      folder,
      settings: { ...WORDS, ...settings },
      modelFile,
    });
    return [name, shown(accuracy, 2), shown(theirs[name], 2)];
  });
  printTable(
    `Accuracy of the baselines on ${basename(folder)}`,
    ['method', 'Pigeonhole', 'scikit-learn'],
    rows,
  );
}
