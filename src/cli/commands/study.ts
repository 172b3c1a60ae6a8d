import { pathKey, collect, type StudyName } from '../../engine/base.js';
import { doubtfulPickWarning } from '../../engine/evaluate.js';
import { resolveSettings } from '../../engine/settings.js';
import { checkValidation, planTrialsOn, runTrial, TrialRunner } from '../../engine/train.js';
import { localEncoders } from '../../formats/encoders/local-encoders.js';
import { FormatError } from '../../formats/base/errors.js';
import {
  EXPERIMENT_TABLES,
  parameterColumns,
  stabilityAcross,
  type ExperimentTable,
  type TrialRow,
} from '../../formats/tables/experiment-tables.js';
import { readGrid, readSettings } from '../../formats/read-settings.js';
import { category } from '../../formats/tables/report-tables.js';
import { properties, tableOf, toCsv, type Table } from '../../formats/tables/table.js';
import { displaySection, displayTable, printWarnings } from '../terminal/display.js';
import type { FileFlags } from '../flags/file-flags.js';
import { inputBytes, openInputFile } from '../steps/input-files.js';
import { withTestFile } from '../steps/judge-file.js';
import { readTrainingFile } from '../steps/labelled-files.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { printReport } from '../terminal/read-reports.js';

export interface StudyOptions extends FileFlags {
  readonly settings?: string;
  readonly grid?: string;
  readonly test?: string;
  readonly folds?: number;
  readonly holdOut?: number;
  readonly newest?: number;
  readonly sample?: number;
  readonly json?: boolean;
  readonly csv?: ExperimentTable;
}

function trialTable(trials: readonly TrialRow[]): Table {
  const meanOf = (name: 'accuracy' | 'microF1' | 'macroF1' | 'macroRecall') => (trial: TrialRow) =>
    trial.figures?.metrics[name]?.mean;
  return tableOf(trials, {
    ...parameterColumns(trials),
    accuracy: meanOf('accuracy'),
    '±': ({ figures }) => figures?.metrics.accuracy?.deviation,
    microF1: meanOf('microF1'),
    macroF1: meanOf('macroF1'),
    macroRecall: meanOf('macroRecall'),
    trainedOn: ({ figures }) => figures?.trainingDocumentCount,
    'training, s': ({ figures }) => figures?.trainingSeconds,
    'classifying, s': ({ figures }) => figures?.classifyingSeconds,
    kilobytes: ({ figures }) => figures && Math.round(figures.modelBytes / 1000),
  });
}

/** A row for each topic, and a column for each trial. */
function topicsByTrial(trials: readonly TrialRow[]): Table {
  const columns = trials.map(({ figures }, at) => {
    const scores = new Map(figures?.topics.map(({ path, f1 }) => [pathKey(path), f1]));
    return [`trial ${at + 1}`, ({ path }: { path: readonly string[] }) => scores.get(pathKey(path))] as const;
  });
  const topics = trials.find(({ figures }) => figures)?.figures?.topics ?? [];
  return tableOf(topics, { ...properties('support'), ...Object.fromEntries(columns), category });
}

function report(study: StudyName | 'GRID', trials: readonly TrialRow[]): string {
  if (study === 'STABILITY') return displayTable(EXPERIMENT_TABLES.STABILITY(trials));
  return [
    displayTable(trialTable(trials)),
    ...displaySection('F1 of each topic', topicsByTrial(trials)),
  ].join('\n');
}

async function prepare(study: StudyName | 'GRID', file: string, options: StudyOptions) {
  const { folds, holdOut, newest, sample, test } = options;
  if (study === 'GRID' && !options.grid)
    throw new FormatError('INVALID_INPUT', 'The study "grid" needs --grid JSON_FILE.');
  const method = newest === undefined ? (holdOut === undefined ? 'K_FOLD' : 'HOLD_OUT') : 'NEWEST';
  const validation = checkValidation({ method, folds, testShare: holdOut ?? newest, sampleSize: sample });
  const given = options.settings ? await readSettings((await inputBytes(options.settings)).bytes) : {};
  const grid = options.grid ? await readGrid((await inputBytes(options.grid)).bytes) : [];
  const input = await openInputFile(file, options);
  const { settings, ...read } = await readTrainingFile(file, input, given);
  const documents = await collect(read.documents);
  printReport(input.report);
  const design = { study: study === 'GRID' ? undefined : study, grid, settings };
  const plans = planTrialsOn(design, { documents, validation });
  const learnt = {
    settings: resolveSettings(plans[0].settings),
    categories: documents.flatMap(({ labels }) => labels.map((path) => ({ path }))),
  };
  const testDocuments = test === undefined ? undefined : await withTestFile(learnt, test, options, collect);
  printWarnings(
    doubtfulPickWarning((testDocuments ?? documents).filter(({ picked }) => picked === 'DOUBTFUL').length),
  );
  return { plans, trials: new TrialRunner({ documents, testDocuments, validation }, localEncoders()) };
}

export async function studyCommand(
  study: StudyName | 'GRID',
  file: string,
  options: StudyOptions,
): Promise<void> {
  const { plans, trials } = await prepare(study, file, options);
  const rows: TrialRow[] = [];
  await withProgressBar(async (onProgress) => {
    for (const plan of plans) {
      onProgress({
        fraction: rows.length / plans.length,
        stage: `Trial ${rows.length + 1} of ${plans.length}`,
      });
      rows.push({ ...plan, ...(await runTrial(trials, plan)) });
    }
  }).finally(() => trials.close());
  const failed = rows.filter(({ error }) => error);
  if (failed.length === rows.length) throw new FormatError('INVALID_INPUT', failed[0].error ?? '');
  printWarnings(
    failed.map(({ parameters, error }) => `The trial ${JSON.stringify(parameters)} failed. ${error}`),
  );
  if (options.csv) process.stdout.write(toCsv(EXPERIMENT_TABLES[options.csv](rows)));
  else if (!options.json) console.log(report(study, rows));
  else
    console.log(
      JSON.stringify(study === 'STABILITY' ? { stability: stabilityAcross(rows) } : { trials: rows }),
    );
}
