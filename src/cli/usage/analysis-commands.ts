import { Argument, type Command, Option } from 'commander';
import { STUDIES, type StudyName } from '../../engine/base.js';
import {
  addThresholdFlags,
  LABELLED_FILE,
  LABELLED_OR_VECTOR_FILE,
  MODEL_FILE,
  notEmpty,
  oneOf,
  parseNumber,
  SETTINGS_FILE,
  spelt,
} from '../flags/arguments.js';
import type { CheckOptions } from '../commands/check-labels.js';
import type { CompareOptions } from '../commands/compare.js';
import type { EvaluateOptions } from '../commands/evaluate.js';
import type { StudyOptions } from '../commands/study.js';
import { addFileFlags } from '../flags/file-flags.js';

function csvOption(...tables: string[]): Option {
  return new Option('--csv <TABLE>', `write one table as CSV: ${tables.map(spelt).join(', ')}`)
    .argParser(oneOf(tables))
    .conflicts('json');
}

const VALIDATIONS = ['folds', 'holdOut', 'newest', 'test'];

function validationOption(
  flags: string,
  description: string,
  parse: (value: string) => unknown = parseNumber,
): Option {
  const option = new Option(flags, description).argParser(parse);
  return option.conflicts(VALIDATIONS.filter((name) => name !== option.attributeName()));
}

const STUDY_DESCRIPTIONS = {
  ...Object.fromEntries(Object.entries(STUDIES).map(([name, { description }]) => [name, description])),
  GRID: 'Runs only the combinations of settings in --grid.',
};

export function addAnalysisCommands(program: Command): void {
  const evaluate = program
    .command('evaluate')
    .description('evaluate a model on labelled documents')
    .argument('<MODEL>', MODEL_FILE)
    .argument('<FILE>', LABELLED_OR_VECTOR_FILE)
    .option('--json', 'write the result as one JSON object')
    .addOption(
      csvOption(
        'SUMMARY',
        'CATEGORIES',
        'CONFUSIONS',
        'MATRIX',
        'GROUPS',
        'RELIABILITY',
        'COVERAGE',
        'ERRORS',
        'TOPICS',
      ),
    )
    .action(async (model: string, file: string, options: EvaluateOptions) =>
      (await import('../commands/evaluate.js')).evaluateCommand(model, file, options),
    );

  const compare = program
    .command('compare')
    .description('test whether one model is better than another on the same documents')
    .argument('<BASELINE>', MODEL_FILE)
    .argument('<CANDIDATE>', 'the model file to test against the baseline')
    .argument('<FILE>', LABELLED_OR_VECTOR_FILE)
    .option('--json', 'write the result as one JSON object')
    .addOption(csvOption('SUMMARY', 'CATEGORIES', 'DOCUMENTS'))
    .option('--fail-if-worse', 'end with exit code 1 if the candidate gets fewer documents right')
    .action(async (baseline: string, candidate: string, file: string, options: CompareOptions) =>
      (await import('../commands/compare.js')).compareCommand(baseline, candidate, file, options),
    );

  const studies = Object.entries(STUDY_DESCRIPTIONS).map(
    ([name, description]) => `  ${spelt(name).padEnd(16)}${description}`,
  );
  const study = program
    .command('study')
    .description('compare training settings on labelled documents')
    .addArgument(
      new Argument('<NAME>', 'the study to run, from the list below').argParser(
        oneOf(Object.keys(STUDY_DESCRIPTIONS)),
      ),
    )
    .argument('<FILE>', LABELLED_OR_VECTOR_FILE)
    .option('--settings <JSON_FILE>', `${SETTINGS_FILE}, shared by all trials`, notEmpty)
    .option(
      '--grid <JSON_FILE>',
      'a JSON file of settings with the values to try, such as {"cost": [0.5, 1, 2]}',
      notEmpty,
    )
    .addOption(validationOption('--folds <K>', 'cross-validate over this many folds (default: 5)'))
    .addOption(
      validationOption(
        '--hold-out <SHARE>',
        'test on a random share of the documents, such as 0.2, instead of on folds',
      ),
    )
    .addOption(
      validationOption(
        '--newest <SHARE>',
        'test on this share of the documents with the newest dates, instead of on folds',
      ),
    )
    .addOption(validationOption('--test <FILE>', 'test on a separate file, instead of on folds', notEmpty))
    .option('--sample <N>', 'use only a sample of this many documents', parseNumber)
    .option('--json', 'write the result as one JSON object')
    .addOption(csvOption('TRIALS', 'TOPICS', 'STABILITY', 'CURVES'))
    .addHelpText('after', `\nStudies:\n${studies.join('\n')}`)
    .action(async (name: StudyName | 'GRID', file: string, options: StudyOptions) =>
      (await import('../commands/study.js')).studyCommand(name, file, options),
    );

  const check = program
    .command('check-labels')
    .description('list labels that are probably wrong, and duplicate texts whose labels differ')
    .argument('<FILE>', LABELLED_FILE)
    .option('--settings <JSON_FILE>', SETTINGS_FILE, notEmpty)
    .option('--json', 'write the result as one JSON object')
    .addOption(csvOption('SUSPECTS', 'CONFLICTS'))
    .action(async (file: string, options: CheckOptions) =>
      (await import('../commands/check-labels.js')).checkLabelsCommand(file, options),
    );

  addFileFlags(addThresholdFlags(evaluate));
  for (const command of [compare, study, check]) addFileFlags(command, { hasDryRun: false });
}
