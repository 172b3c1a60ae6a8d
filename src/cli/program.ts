import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { packageFile } from '../engine/package-file.js';
import { addAnalysisCommands } from './analysis-commands.js';
import { LABELLED_FILE, LABELLED_OR_VECTOR_FILE, MODEL_FILE, notEmpty, SETTINGS_FILE } from './arguments.js';
import type { ClassifyOptions } from './commands/classify.js';
import type { ExportOptions } from './commands/export-libsvm.js';
import type { ImportOptions } from './commands/import.js';
import type { ServeOptions } from './commands/serve.js';
import type { TrainOptions } from './commands/train.js';

const MAX_PORT = 65_535;

const FILE_HELP = `
A JSON Lines file has one document on each line:
  {"id": "7", "text": "Oak dining table", "labels": [["Home", "Furniture"]]}
A CSV file has a header:
  text,category
  Oak dining table,Home > Furniture
"id" is optional, and "title" and "description" may stand for "text".`;

const SERVE_HELP = `
Environment:
  DATABASE_URL          a SQLite file to use in place of the data folder, as file:./pigeonhole.db
  PIGEONHOLE_ADMIN_KEY  a key with the scope ADMIN; without it, the first start prints one`;

function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= MAX_PORT) return Number(value);
  throw new InvalidArgumentError(`Expected a whole number from 0 to ${MAX_PORT}.`);
}

function dataOption(): Option {
  return new Option('--data <DIR>', 'the folder that holds the database')
    .default('pigeonhole-data')
    .argParser(notEmpty);
}

/** Each command is loaded when it runs, so that `classify` does not wait for the server's libraries. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string };
  const program = new Command('pigeonhole')
    .description('Files listings into a category tree.')
    .version(version)
    .showHelpAfterError('Add --help for usage.');

  program
    .command('serve')
    .description('run the GraphQL API at /graphql')
    .option('--port <N>', 'the port to listen on; 0 takes a free one', parsePort, 4000)
    .option('--host <H>', 'the address to listen on', notEmpty, '127.0.0.1')
    .addOption(dataOption())
    .option('--demo', 'train the model "demo" on sample ads, and print a request to try')
    .addHelpText('after', SERVE_HELP)
    .action(async (options: ServeOptions) => (await import('./commands/serve.js')).serveCommand(options));

  program
    .command('import')
    .description('load a file into the database, whole or not at all')
    .argument('<FILE>', LABELLED_FILE)
    .requiredOption('--corpus <NAME>', 'the corpus to add to, which is created if need be')
    .addOption(dataOption())
    .addHelpText('after', FILE_HELP)
    .action(async (file: string, options: ImportOptions) =>
      (await import('./commands/import.js')).importCommand(file, options),
    );

  program
    .command('train')
    .description('train a model file, with no database')
    .argument('<FILE>', LABELLED_OR_VECTOR_FILE)
    .requiredOption('--out <MODEL>', 'where to write the model', notEmpty)
    .option('--settings <JSON_FILE>', SETTINGS_FILE, notEmpty)
    .addHelpText('after', FILE_HELP)
    .action(async (file: string, options: TrainOptions) =>
      (await import('./commands/train.js')).trainCommand(file, options),
    );

  addAnalysisCommands(program);

  program
    .command('classify')
    .description('write a category for each text, in their order')
    .argument('<MODEL>', MODEL_FILE)
    .argument(
      '[FILE]',
      'JSON Lines, CSV, or .txt with one text a line; without it, one text a line from standard input',
    )
    .option('--json', 'write one JSON object a line, with suggestions')
    .action(async (model: string, file: string | undefined, options: ClassifyOptions) =>
      (await import('./commands/classify.js')).classifyCommand(model, file, options),
    );

  program
    .command('export-libsvm')
    .description('write documents as vectors in LIBSVM’s format, with lists of the terms and labels')
    .argument('<FILE>', LABELLED_FILE)
    .requiredOption(
      '--out <FILE>',
      'where to write the vectors; the lists get .terms and .labels added',
      notEmpty,
    )
    .option('--settings <JSON_FILE>', SETTINGS_FILE, notEmpty)
    .option('--test <FILE>', 'test documents, to write with the same vocabulary', notEmpty)
    .option('--test-out <FILE>', 'where to write those', notEmpty)
    .action(async (file: string, options: ExportOptions) =>
      (await import('./commands/export-libsvm.js')).exportLibsvmCommand(file, options),
    );

  return program;
}
