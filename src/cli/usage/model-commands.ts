import { Option, type Command } from 'commander';
import {
  addThresholdFlags,
  LABELLED_FILE,
  LABELLED_OR_VECTOR_FILE,
  MODEL_FILE,
  notEmpty,
  oneOf,
  parseNumber,
  repeated,
  SETTINGS_FILE,
} from '../flags/arguments.js';
import type { ClassifyFlags } from '../commands/classify.js';
import type { ExportLibsvmOptions } from '../commands/export-libsvm.js';
import type { FitOptions } from '../commands/fit-thresholds.js';
import type { PickFlags } from '../commands/pick.js';
import type { TrainOptions } from '../commands/train.js';
import { addFileFlags, FILE_HELP } from '../flags/file-flags.js';

const ENCODER = 'ENGLISH, MULTILINGUAL, a name on the Hugging Face Hub or a folder';

export function addModelCommands(program: Command): void {
  addFileFlags(
    program
      .command('train')
      .description('train a model file, with no database')
      .argument(
        '[FILE...]',
        `${LABELLED_OR_VECTOR_FILE}. With --taxonomy, rows need no label and no file is needed. Labels in later files, such as corrected picks, replace those in earlier ones`,
      )
      .option('--out <MODEL>', 'the model file to write; required, except for a dry run', notEmpty)
      .option('--settings <JSON_FILE>', SETTINGS_FILE, notEmpty)
      .option(
        '--taxonomy <FILE>',
        'a taxonomy file whose paths or ids the labels are; the model keeps its ids, and can answer from its names',
        notEmpty,
      )
      .option(
        '--encoder <NAME>',
        `a pretrained sentence encoder to learn from as well: ${ENCODER}; with few or no labels, ENGLISH is the default and NONE matches letters only`,
        notEmpty,
      ),
  )
    .addHelpText('after', FILE_HELP)
    .action(async (files: string[], options: TrainOptions) =>
      (await import('../commands/train.js')).trainCommand(files, options),
    );

  addFileFlags(
    program
      .command('pick')
      .description(
        'choose the rows whose labels would teach a model the most, as a table to correct and train on',
      )
      .argument('<MODEL>', MODEL_FILE)
      .argument(
        '<FILE>',
        'a file of documents; rows that have a label, or that the model has learnt, are left out',
      )
      .requiredOption('--count <N>', 'how many rows to pick', parseNumber)
      .option('--random', 'pick a fair sample, on which training can measure the model')
      .option('--json', 'write each row as a line of JSON, with its id and the suggestions')
      .option('--out <FILE>', 'the file to write (default: standard output)', notEmpty),
    { hasDryRun: false },
  ).action(async (model: string, file: string, flags: PickFlags) =>
    (await import('../commands/pick.js')).pickCommand(model, file, flags),
  );

  program
    .command('fetch-encoder')
    .description('download encoders into the Hugging Face cache, for an image or a machine with no network')
    .argument('<NAME...>', ENCODER)
    .action(async (names: string[]) =>
      (await import('../commands/fetch-encoder.js')).fetchEncoderCommand(names),
    );

  const classify = program
    .command('classify')
    .description('classify texts, and write the answers in the order of the texts')
    .argument('<MODEL>', MODEL_FILE)
    .argument(
      '[FILE]',
      'a file of documents, or a .txt file with one text on each line (default: lines from standard input)',
    )
    .option('--json', 'write each answer as a line of JSON, with its suggestions')
    .option('--explain', 'add the words that count for and against each answer')
    .option('--taxonomy <FILE>', 'the taxonomy as it is today, where it has changed since training', notEmpty)
    .option(
      '--within <PATH>',
      'answer only within this branch, such as "Home > Furniture"; repeat the flag for more branches',
      repeated,
    )
    .addOption(
      new Option(
        '--out <FILE>',
        'write the input’s rows to this file with the answers added; use - for standard output',
      )
        .argParser(notEmpty)
        .conflicts(['json', 'explain']),
    );
  addThresholdFlags(classify)
    .optionsGroup('Filling in the file:')
    .addOption(
      new Option(
        '--fill <COLUMN>',
        'write the file back as it came, with the category in this column or XML element; repeat the flag for each level',
      )
        .argParser(repeated)
        .conflicts(['json', 'explain']),
    )
    .option(
      '--fill-parents',
      'where the model is unsure among siblings, write their parent (default threshold: --min-probability 0.5)',
    )
    .option('--overwrite', 'also replace the categories that the file has')
    .option(
      '--fill-with <path|id>',
      'write the category’s path or its own id (default: what the column holds, or the format wants)',
      oneOf(['PATH', 'ID']),
    )
    .option('--level-separator <TEXT>', 'the separator to write between levels (default: " > ")', notEmpty)
    .option(
      '--label-separator <TEXT>',
      'the separator to write between several labels (default: " | ")',
      notEmpty,
    );
  addFileFlags(classify, { hasLabels: false }).action(
    async (model: string, file: string | undefined, options: ClassifyFlags) =>
      (await import('../commands/classify.js')).classifyCommand(model, file, options),
  );

  addFileFlags(
    program
      .command('fit-thresholds')
      .description('fit a model’s thresholds for --target-precision on a sample of real traffic')
      .argument('<MODEL>', MODEL_FILE)
      .argument('<FILE>', 'a file of labelled documents; a document with no label counts as out of scope')
      .requiredOption('--out <MODEL>', 'the model file to write, with the fitted thresholds', notEmpty),
    { hasDryRun: false },
  ).action(async (model: string, file: string, options: FitOptions) =>
    (await import('../commands/fit-thresholds.js')).fitThresholdsCommand(model, file, options),
  );

  addFileFlags(
    program
      .command('export-libsvm')
      .description('write documents as vectors in LIBSVM’s format, with lists of the terms and labels')
      .argument('<FILE>', LABELLED_FILE)
      .requiredOption(
        '--out <FILE>',
        'the file to write the vectors to; the lists go to FILE.terms and FILE.labels',
        notEmpty,
      )
      .option('--settings <JSON_FILE>', SETTINGS_FILE, notEmpty)
      .option(
        '--test <FILE>',
        'a file of test documents, to convert with the training documents’ vocabulary',
        notEmpty,
      )
      .option('--test-out <FILE>', 'the file to write the test documents’ vectors to', notEmpty),
    { hasDryRun: false },
  ).action(async (file: string, options: ExportLibsvmOptions) =>
    (await import('../commands/export-libsvm.js')).exportLibsvmCommand(file, options),
  );
}
