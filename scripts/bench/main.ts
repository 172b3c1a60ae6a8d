import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { program } from 'commander';
import { studyAutomation, studyWrongLabels } from './automation.js';
import { studyBrowsing } from './browsing.js';
import { studyWorkers } from './cluster.js';
import { compare, type CompareOptions } from './compare.js';
import { partFile } from './data-set.js';
import { studyLoad } from './load.js';
import { studyBaselines, studyDag, studyKernel } from './methods.js';
import { studyRows } from './rows.js';
import { studyStoredCorpus } from './stored-corpus.js';
import { studyAblations, studyScale, studyTopics } from './studies.js';

program
  .name('npm run bench --')
  .argument('[folders...]', 'data sets, each with train.jsonl.gz and test.jsonl.gz')
  .option('--peers <runner>', 'a program that measures other classifiers; docs/performance.md says how')
  .option('--peer <names...>', 'the peers to ask the runner for', [])
  .option('--runs <count>', 'gives the median of this many runs', Number, 1)
  .option('--full', 'adds the FAST preset, one thread against all, loading and HTTP')
  .option('--ablations', 'cross-validates the defaults with each part turned off')
  .option('--kernel', 'times the radial kernel against LIBSVM’s svm-train and svm-predict')
  .option('--topics', 'measures multi-label models, with and without their search')
  .option('--dag', 'sets DAG against one-vs-one, with all categories in one flat set')
  .option('--baselines <python>', 'sets the baselines against scikit-learn, which this Python must have')
  .option('--automation', 'measures a target precision of 0.95, and the drift warning')
  .option('--wrong-labels', 'changes 5% of the training labels, and counts how many are found')
  .option('--load', 'times 50 clients on an idle server, and during an import and a training')
  .option('--rows <count>', 'classifies a file of this many rows, with the command and as a job', Number)
  .option(
    '--browse <taxonomy>',
    'times category pages of this taxonomy file with 20,000 and 200,000 listings',
  )
  .option('--scale', 'measures generated corpora of 160,000 and 1.6 million listings')
  .option('--workers', 'times an experiment on one worker and on two, with PostgreSQL')
  .option('--stored', 'imports, browses and learns those corpora on SQLite and on PostgreSQL')
  .showHelpAfterError()
  .parse();

type Studies = Partial<
  Record<
    | 'ablations'
    | 'kernel'
    | 'dag'
    | 'topics'
    | 'automation'
    | 'wrongLabels'
    | 'load'
    | 'workers'
    | 'scale'
    | 'stored',
    boolean
  >
> & {
  baselines?: string;
  browse?: string;
  rows?: number;
};
const options = program.opts<CompareOptions & Studies>();
// npm runs scripts in the project's folder, and notes where the user was.
const folders = program.args.map((folder) => resolve(process.env.INIT_CWD ?? '.', folder));
const files = folders.flatMap((folder) => [partFile(folder, 'train'), partFile(folder, 'test')]);
for (const file of files) if (!existsSync(file)) program.error(`There is no file ${file}.`);
if (folders.length === 0 && !options.scale && !options.stored && !options.browse)
  program.error('Name a data set’s folder, or use --scale, --stored or --browse.');
if (!(Number.isInteger(options.runs) && options.runs >= 1))
  program.error('--runs needs a whole number from 1.');

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node.js ${process.versions.node}`);
const scratch = mkdtempSync(join(tmpdir(), 'pigeonhole-bench-'));
try {
  const { ablations, kernel, dag, topics, automation, wrongLabels, load, workers, rows, baselines, runs } =
    options;
  if (ablations) studyAblations(folders);
  for (const folder of folders) {
    if (kernel) studyKernel(folder, runs, scratch);
    if (dag) studyDag(folder, runs, scratch);
    if (topics) studyTopics(folder);
    if (automation) await studyAutomation(folder);
    if (wrongLabels) await studyWrongLabels(folder);
    if (load) await studyLoad(folder, scratch);
    if (workers) await studyWorkers(folder);
    if (rows) await studyRows(folder, rows, scratch);
    if (baselines) studyBaselines(folder, baselines, scratch);
    if (!(
      ablations ||
      kernel ||
      dag ||
      topics ||
      automation ||
      wrongLabels ||
      load ||
      workers ||
      rows ||
      baselines
    ))
      compare(folder, options, scratch);
  }
  if (options.scale) studyScale();
  if (options.stored) await studyStoredCorpus(scratch);
  if (options.browse) await studyBrowsing(resolve(process.env.INIT_CWD ?? '.', options.browse), scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
