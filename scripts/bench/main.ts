import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Option, program } from 'commander';
import { studyAttributes } from './attributes.js';
import { studyAutomation, studyWrongLabels } from './automation.js';
import { studyBrowsing } from './browsing.js';
import { studyWorkers } from './cluster.js';
import { compare, type CompareOptions } from './compare.js';
import { partFile } from './data-set.js';
import { studyEncoder } from './encoders.js';
import { studyFilling, studyRound, studyUnlabelled } from './few-label-costs.js';
import { studyNoLabels, studyPicks, studyWholeTree } from './few-labels.js';
import { studyLargeTrees } from './large-trees.js';
import { studyLoad } from './load.js';
import { studyBaselines, studyDag, studyKernel } from './methods.js';
import { studyPages } from './pages.js';
import { studyRows } from './rows.js';
import { studyRules } from './rules.js';
import { studySearch, studyStoring } from './search.js';
import { studyServing } from './serving.js';
import { studySizing } from './sizing.js';
import { studySmallCorpora } from './small-corpora.js';
import { studyStalls } from './stalls.js';
import { studyStoredCorpus } from './stored-corpus.js';
import { studyAblations, studyScale, studyTopics } from './studies.js';

/** `value` is the flag's own. */
type Study = readonly [flag: string, description: string, run: (value: string, folder: string) => unknown];

// npm runs scripts in the project's folder, and notes where the user was.
const usersPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

const OF_A_DATA_SET: Study[] = [
  [
    '--kernel',
    'times the radial kernel against LIBSVM’s svm-train and svm-predict',
    (_, folder) => studyKernel(folder, options.runs, scratch),
  ],
  [
    '--dag',
    'sets DAG against one-vs-one, with all categories in one flat set',
    (_, folder) => studyDag(folder, options.runs, scratch),
  ],
  [
    '--topics',
    'measures multi-label models, with and without their search',
    (_, folder) => studyTopics(folder),
  ],
  [
    '--baselines <python>',
    'sets the baselines against scikit-learn, which this Python must have',
    (python, folder) => studyBaselines(folder, python, scratch),
  ],
  [
    '--automation',
    'measures target precisions of 0.9, 0.95 and 0.98, and the drift warning',
    (_, folder) => studyAutomation(folder),
  ],
  [
    '--small',
    'sets what training reports on 100, 200 and 1,000 rows against the test split',
    (_, folder) => studySmallCorpora(folder),
  ],
  [
    '--attributes',
    'cross-validates with attributes, without them, and with them in training only',
    (_, folder) => studyAttributes(folder),
  ],
  [
    '--encoder <name>',
    'measures what this encoder adds and costs; with --full, a server’s memory and waits too',
    (name, folder) => studyEncoder(folder, name, options, scratch),
  ],
  [
    '--without-labels <encoder>',
    'measures a model that has the categories’ names and no labels',
    (encoder, folder) => studyNoLabels(folder, encoder),
  ],
  [
    '--tree <taxonomy>',
    'measures the test split among all categories of this taxonomy file, without and with the training labels',
    (file, folder) => studyWholeTree(folder, usersPath(file)),
  ],
  [
    '--picks',
    'sets 200 and 1,000 picked labels against as many random ones',
    (_, folder) => studyPicks(folder),
  ],
  [
    '--fill <taxonomy>',
    'times training and filling 2,000 unlabelled products in this taxonomy file',
    (file, folder) => studyFilling(folder, usersPath(file), options, scratch),
  ],
  [
    '--round',
    'times a round of training and picking, against a default training',
    (_, folder) => studyRound(folder, options.runs, scratch),
  ],
  [
    '--unlabelled <taxonomy>',
    'times training and filling 20,000 and 200,000 unlabelled rows in this taxonomy file',
    (file, folder) => studyUnlabelled(folder, usersPath(file), scratch),
  ],
  [
    '--wrong-labels',
    'changes 5% of the training labels, and counts how many are found',
    (_, folder) => studyWrongLabels(folder),
  ],
  [
    '--load',
    'times 50 clients on an idle server, and during an import and a training',
    (_, folder) => studyLoad(folder, scratch),
  ],
  [
    '--serving',
    'sets the server against an empty GraphQL server, and its batches against the library',
    (_, folder) => studyServing(folder, scratch),
  ],
  ['--rules', 'times batches with 5,000 rules and with none', (_, folder) => studyRules(folder, scratch)],
  [
    '--search <taxonomy>',
    'times searches among 20,000 and 200,000 listings in this taxonomy file, on both databases',
    (file, folder) => studySearch(folder, usersPath(file), scratch),
  ],
  [
    '--storing <checkout>',
    'sets storing listings against another checkout, which must be built',
    (checkout, folder) => studyStoring(folder, usersPath(checkout), scratch),
  ],
  [
    '--pages <checkout>',
    'sets category pages against those of another checkout, which must be built',
    (checkout, folder) => studyPages(folder, usersPath(checkout), scratch),
  ],
  [
    '--stalls <taxonomy>',
    'times one client while another sends the heaviest requests, among them this large taxonomy file',
    (file, folder) => studyStalls(folder, usersPath(file), scratch),
  ],
  [
    '--workers',
    'times an experiment on one worker and on two, with PostgreSQL',
    (_, folder) => studyWorkers(folder),
  ],
  [
    '--rows <count>',
    'classifies a file of this many rows, with the command and as a job',
    (count, folder) => studyRows(folder, Number(count), scratch),
  ],
];

const OF_THEIR_OWN: Study[] = [
  ['--ablations', 'cross-validates the defaults with each part turned off', () => studyAblations(folders)],
  ['--scale', 'measures generated corpora of 160,000 and 1.6 million listings', () => studyScale()],
  [
    '--large-trees <taxonomy>',
    'times training in this taxonomy file and among 3,000 categories, and classifying after a merge or a retirement',
    (file) => studyLargeTrees(usersPath(file), options.against && usersPath(options.against), scratch),
  ],
  [
    '--stored',
    'imports, browses and learns those corpora on SQLite and on PostgreSQL',
    () => studyStoredCorpus(scratch),
  ],
  ['--sizing', 'measures what a listing costs in PostgreSQL', () => studySizing(scratch)],
  [
    '--browse <taxonomy>',
    'times category pages of this taxonomy file with 20,000 and 200,000 listings',
    (file) => studyBrowsing(usersPath(file), scratch),
  ],
];

program
  .name('npm run bench --')
  .argument('[folders...]', 'data sets, each with train.jsonl.gz and test.jsonl.gz')
  .option('--peers <runner>', 'a program that measures other classifiers; docs/performance.md says how')
  .option('--peer <names...>', 'the peers to ask the runner for', [])
  .option('--against <checkout>', 'another checkout for --large-trees, which must be built')
  .option('--runs <count>', 'gives the median of this many runs', Number, 1)
  .option('--full', 'adds the FAST preset, one thread against all, loading and HTTP')
  .showHelpAfterError();
for (const [flag, description] of [...OF_A_DATA_SET, ...OF_THEIR_OWN]) program.option(flag, description);
const options = program.parse().opts<CompareOptions & { against?: string }>();

function chosenAmong(studies: readonly Study[]) {
  return studies.flatMap(([flag, , run]) => {
    const value = program.getOptionValue(new Option(flag).attributeName()) as string | undefined;
    return value === undefined ? [] : (folder = '') => run(value, folder);
  });
}

const [forEachFolder, once] = [chosenAmong(OF_A_DATA_SET), chosenAmong(OF_THEIR_OWN)];
if (forEachFolder.length + once.length === 0)
  forEachFolder.push((folder = '') => compare(folder, options, scratch));

const folders = program.args.map(usersPath);
const files = folders.flatMap((folder) => [partFile(folder, 'train'), partFile(folder, 'test')]);
for (const file of files) if (!existsSync(file)) program.error(`There is no file ${file}.`);
if (folders.length === 0 && (forEachFolder.length > 0 || program.getOptionValue('ablations')))
  program.error('Name a data set’s folder.');
if (!(Number.isInteger(options.runs) && options.runs >= 1))
  program.error('--runs needs a whole number from 1.');

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node.js ${process.versions.node}`);
const scratch = mkdtempSync(join(tmpdir(), 'pigeonhole-bench-'));
try {
  for (const folder of folders) for (const run of forEachFolder) await run(folder);
  for (const run of once) await run();
} finally {
  rmSync(scratch, { recursive: true });
}
