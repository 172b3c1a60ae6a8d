import { type Command, InvalidArgumentError, Option } from 'commander';
import { LABELLED_FILE, notEmpty, oneOf, parseNumber } from '../flags/arguments.js';
import type { RetrainOptions } from '../commands/retrain.js';
import type { ExportOptions } from '../commands/export.js';
import type { ImportOptions } from '../commands/import.js';
import type { ServeOptions } from '../commands/serve.js';
import type { ExportTaxonomyOptions, ImportTaxonomyOptions } from '../commands/taxonomy.js';
import { addFileFlags, FILE_HELP } from '../flags/file-flags.js';

const MAX_PORT = 65_535;

const SERVE_HELP = `
Environment:
  DATABASE_URL             postgresql://USER:PASSWORD@HOST/NAME, or file:./pigeonhole.db, in place of the data folder
  PIGEONHOLE_ADMIN_KEY     a key with the scope ADMIN; if unset, the first start prints a new key
  PIGEONHOLE_CORS_ORIGINS  the web origins that may call the API, separated by commas
docs/operating.md lists the other variables, which set limits.`;

function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= MAX_PORT) return Number(value);
  throw new InvalidArgumentError(`Expected a whole number from 0 to ${MAX_PORT}.`);
}

export function addDatabaseCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addOption(
        new Option('--data <DIR>', 'the folder that holds the database')
          .default('pigeonhole-data')
          .argParser(notEmpty),
      );
  const out = () =>
    new Option('--out <FILE>', 'the file to write (default: standard output)').argParser(notEmpty);

  command('serve', 'run the console at / and the GraphQL API at /graphql')
    .option('--port <N>', 'the port to listen on; 0 takes any free port', parsePort, 4000)
    .option('--host <H>', 'the address to listen on', notEmpty, '127.0.0.1')
    .option('--demo', 'train the model "demo" on sample ads, and print a request to try')
    .addHelpText('after', SERVE_HELP)
    .action(async (options: ServeOptions) => (await import('../commands/serve.js')).serveCommand(options));

  program
    .command('worker')
    .description('run jobs from the PostgreSQL database in DATABASE_URL')
    .option(
      '--threads <N>',
      'the number of threads that a job may use (default: one for each core)',
      parseNumber,
    )
    .action(async (options: { threads?: number }) =>
      (await import('../commands/worker.js')).workerCommand(options),
    );

  addFileFlags(
    command('import', 'import a file of documents into a corpus, completely or not at all')
      .argument('<FILE>', LABELLED_FILE)
      .requiredOption(
        '--corpus <NAME>',
        'the name of the corpus to add to; it is created if it does not exist',
      ),
  )
    .addHelpText('after', FILE_HELP)
    .action(async (file: string, options: ImportOptions) =>
      (await import('../commands/import.js')).importCommand(file, options),
    );

  command('export', 'write a corpus to a file that `import` can read back')
    .requiredOption('--corpus <NAME>', 'the name of the corpus to export')
    .option(
      '--format <FORMAT>',
      'the file format: jsonl or csv (default: csv if --out ends in .csv, otherwise jsonl)',
      oneOf(['jsonl', 'csv']),
    )
    .addOption(out())
    .action(async (options: ExportOptions) => (await import('../commands/export.js')).exportCommand(options));

  command('import-taxonomy', 'import a taxonomy, a newer edition of a taxonomy, or a translation')
    .argument(
      '<FILE>',
      'a taxonomy file: Google’s or Shopify’s format, JSON, or a CSV table of paths or of names with parents',
    )
    .requiredOption(
      '--taxonomy <NAME>',
      'the name of the taxonomy to import into; it is created if it does not exist',
    )
    .option(
      '--translation <LANGUAGE>',
      'import only the category names, as translations into this language, such as nl',
      notEmpty,
    )
    .option(
      '--apply',
      'apply all changes; by default, a file that does more than add and translate is only previewed',
    )
    .addOption(new Option('--dry-run', 'only show the changes that the file would make').conflicts('apply'))
    .option('--keep-missing', 'keep the categories that the file lacks, instead of retiring them')
    .option(
      '--encoding <NAME>',
      'the file’s character encoding, such as windows-1252 (default: UTF-8)',
      notEmpty,
    )
    .action(async (file: string, options: ImportTaxonomyOptions) =>
      (await import('../commands/taxonomy.js')).importTaxonomyCommand(file, options),
    );

  command('export-taxonomy', 'write a taxonomy as a file')
    .requiredOption('--taxonomy <NAME>', 'the name of the taxonomy to export')
    .addOption(
      new Option('--format <FORMAT>', 'the file format: google, shopify, paths or parents')
        .argParser(oneOf(['GOOGLE', 'SHOPIFY', 'PATHS', 'PARENTS']))
        .default('PATHS', 'paths'),
    )
    .option('--language <LANGUAGE>', 'write the category names in this language, such as nl', notEmpty)
    .addOption(out())
    .action(async (options: ExportTaxonomyOptions) =>
      (await import('../commands/taxonomy.js')).exportTaxonomyCommand(options),
    );

  command(
    'copy-to-postgres',
    'copy everything in a data folder into the empty PostgreSQL database in DATABASE_URL',
  ).action(async (options: { data: string }) =>
    (await import('../commands/copy-to-postgres.js')).copyToPostgresCommand(options),
  );

  command('retrain', 'train a stored model again with its own settings, and promote it unless it is worse')
    .argument('<NAME>', 'the model’s name', notEmpty)
    .option('--test-corpus <NAME>', 'the corpus to compare on (default: half of the new documents)')
    .option('--json', 'write the result as one JSON object')
    .action(async (name: string, options: RetrainOptions) =>
      (await import('../commands/retrain.js')).retrainCommand(name, options),
    );

  command('backup', 'copy the SQLite database to one file, even while the server runs')
    .argument('<FILE>', 'the backup file to write', notEmpty)
    .action(async (file: string, options: { data: string }) =>
      (await import('../commands/backup.js')).backupCommand(file, options),
    );

  command('restore', 'replace the SQLite database’s content with a backup, even while the server runs')
    .argument('<FILE>', 'a backup file, as written by `backup`')
    .action(async (file: string, options: { data: string }) =>
      (await import('../commands/backup.js')).restoreCommand(file, options),
    );
}
