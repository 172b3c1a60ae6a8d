import type { CategoryPath } from '../../engine/base.js';
import { evaluationWarnings, measure, measureAutomation, type Automation } from '../../engine/evaluate.js';
import type { Evaluation } from '../../engine/library.js';
import type { Model } from '../../engine/model.js';
import { checkAnswerOptions, type AnswerOptions } from '../../engine/classify.js';
import { localEncoders } from '../../formats/encoders/local-encoders.js';
import { FormatError } from '../../formats/base/errors.js';
import {
  category,
  errorTable,
  EVALUATION_TABLES,
  matrixTable,
  topicTable,
  type EvaluationTable,
} from '../../formats/tables/report-tables.js';
import { properties, tableOf, toCsv } from '../../formats/tables/table.js';
import { displaySection, displayShare, printWarnings } from '../terminal/display.js';
import type { FileFlags } from '../flags/file-flags.js';
import { checkRereadable, loadModel, openInputFile } from '../steps/input-files.js';
import { judgeFile } from '../steps/judge-file.js';
import { dryRunFile, readTestFile } from '../steps/labelled-files.js';
import { dryRun } from '../terminal/read-reports.js';

export interface EvaluateOptions extends FileFlags, AnswerOptions {
  readonly json?: boolean;
  readonly csv?: EvaluationTable | 'TOPICS';
}

const NAME_WIDTH = 19;
const SHOWN_ROWS = 10;

function totals(evaluation: Evaluation, hasTopics: boolean): string[] {
  const { accuracy, accuracyInterval, topAccuracies } = evaluation;
  const withParts = (kind: 'macro' | 'micro' | 'hierarchical'): string =>
    `${displayShare(evaluation[`${kind}F1`])}  (precision ${displayShare(evaluation[`${kind}Precision`])}, recall ${displayShare(evaluation[`${kind}Recall`])})`;
  const interval = `95% interval ${displayShare(accuracyInterval.low)} to ${displayShare(accuracyInterval.high)}`;
  const lines = {
    Documents: evaluation.documentCount.toLocaleString('en'),
    Accuracy: `${displayShare(accuracy)}  (${hasTopics ? 'all topics right; ' : ''}${interval})`,
    'Top 3 accuracy': displayShare(topAccuracies[2]),
    'Macro F1': withParts('macro'),
    'Micro F1': withParts('micro'),
    'Hierarchical F1': withParts('hierarchical'),
    'Router accuracy': displayShare(evaluation.routerAccuracy),
    'Calibration error': displayShare(evaluation.calibrationError),
    'Log loss': displayShare(evaluation.logLoss),
  };
  return Object.entries(lines).map(([name, figure]) => name.padEnd(NAME_WIDTH) + figure);
}

/** The mistakes that are no confusion of two categories, with their total in each heading. */
function unpairedSections({ unpairedMistakes }: Evaluation, hasTopics: boolean): string[] {
  const titles = [
    ['actual', hasTopics ? 'Topics missed with no wrong topic in their place' : 'Documents with no answer'],
    ['predicted', 'Topics added where none was missed'],
  ] as const;
  return titles.flatMap(([side, title]) => {
    const rows = (unpairedMistakes ?? []).flatMap(({ count, [side]: path }) => (path ? { count, path } : []));
    const total = rows.reduce((sum, { count }) => sum + count, 0);
    const table = tableOf(rows, { ...properties('count'), [side]: category });
    return displaySection(`${title}: ${total.toLocaleString('en')}`, table, SHOWN_ROWS);
  });
}

function automationLines(figures: Automation): string[] {
  const { coverage, precision, fallbackCoverage, fallbackPrecision, outOfScopeCount, turnedAwayCount } =
    figures;
  const lines = [
    ['Answered', `${displayShare(coverage)}  (precision ${displayShare(precision)})`],
    ['Fallbacks', `${displayShare(fallbackCoverage)}  (precision ${displayShare(fallbackPrecision)})`],
    ...(outOfScopeCount > 0
      ? [['Out of scope', `${turnedAwayCount} of ${outOfScopeCount} turned away`]]
      : []),
  ];
  return ['', 'With the threshold', ...lines.map(([name, figure]) => name.padEnd(NAME_WIDTH) + figure)];
}

/** Names a group after the branch that its categories share or, if they share none, after its first category. */
function groupName(paths: readonly CategoryPath[]): string {
  const depth = paths[0].findIndex((name, level) => paths.some((path) => path[level] !== name));
  if (depth !== 0) return category({ path: depth < 0 ? paths[0] : paths[0].slice(0, depth) });
  return `${category({ path: paths[0] })} and ${paths.length - 1} more`;
}

function report(evaluation: Evaluation, { topics }: Model, automation?: Automation): string {
  const { CATEGORIES, CONFUSIONS, RELIABILITY, COVERAGE } = EVALUATION_TABLES;
  const errorCount = (group: Evaluation['groups'][number]): number =>
    group.routerErrors + group.expertErrors + group.abstentions;
  const groups = evaluation.groups.filter(errorCount).sort((a, b) => errorCount(b) - errorCount(a));
  const groupColumns = {
    ...properties('support', 'routerErrors', 'expertErrors', 'abstentions'),
    group: ({ categories }: (typeof groups)[number]) => groupName(categories),
  };
  const step = Math.ceil(evaluation.coverage.length / SHOWN_ROWS);
  const coverage = evaluation.coverage.filter((_, at, { length }) => (length - 1 - at) % step === 0);
  const categories = evaluation.categories.toSorted(
    (a, b) => (a.f1 ?? 2) - (b.f1 ?? 2) || b.support - a.support,
  );
  return [
    ...totals(evaluation, topics !== null),
    ...(automation ? automationLines(automation) : []),
    ...displaySection('Most frequent confusions', CONFUSIONS(evaluation), SHOWN_ROWS),
    ...unpairedSections(evaluation, topics !== null),
    ...displaySection('Groups with the most errors', tableOf(groups, groupColumns), SHOWN_ROWS),
    ...displaySection('Probability against accuracy', RELIABILITY(evaluation)),
    ...displaySection('Precision against coverage', COVERAGE({ ...evaluation, coverage })),
    ...displaySection('Categories, worst first', CATEGORIES({ ...evaluation, categories })),
    ...displaySection(
      'What training chose for each topic',
      tableOf(topics ?? [], { ...properties('costRatio', 'threshold'), category }),
    ),
  ].join('\n');
}

async function automationOn(model: Model, file: string, options: EvaluateOptions) {
  const { csv, targetPrecision, minProbability } = options;
  if ((targetPrecision ?? minProbability) === undefined) return undefined;
  if (csv) throw new FormatError('INVALID_INPUT', 'No table of --csv depends on a threshold. Use --json.');
  checkAnswerOptions(model, options);
  await checkRereadable(file);
  const documents = await readTestFile(file, await openInputFile(file, options), model);
  return measureAutomation(model, documents, { targetPrecision, minProbability, ...localEncoders() });
}

export async function evaluateCommand(
  modelFile: string,
  file: string,
  options: EvaluateOptions,
): Promise<void> {
  const { json, csv } = options;
  const model = await loadModel(modelFile);
  if (options.dryRun)
    return dryRunFile(file, await openInputFile(file, options), (input) =>
      dryRun({ ...input, learntAttributes: model.attributeNames }, true),
    );
  const automation = await automationOn(model, file, options);
  const { judgement, describe } = await judgeFile(model, file, options, csv === 'ERRORS');
  const evaluation = measure(judgement);
  printWarnings(evaluationWarnings(judgement));
  if (!csv)
    return console.log(
      json
        ? JSON.stringify({
            ...evaluation,
            automation,
            topics: model.topics ?? undefined,
          })
        : report(evaluation, model, automation),
    );
  const others = {
    ERRORS: () => errorTable(judgement, describe),
    MATRIX: () => matrixTable(judgement),
    TOPICS: () => topicTable(model.topics ?? []),
  };
  process.stdout.write(toCsv({ ...EVALUATION_TABLES, ...others }[csv](evaluation)));
}
