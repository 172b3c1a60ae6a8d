// `migration NAME` writes the SQL that brings each set of committed migrations up to schema.prisma.
// `migration --check` fails when there is any. Both use the WebAssembly build of Prisma's schema engine.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { startPostgres } from './postgres.js';
import { projectRoot } from './run-node.js';
import { schemaFor } from './prisma-schema.js';

const folderOf = (provider) => join(projectRoot, 'prisma/migrations', provider);

/** Prisma's schema cannot describe FTS5's tables, and must not drop them. */
const FULL_TEXT_TABLES = ['_ListingWordsIndex', '_SearchWordIndex'].flatMap((name) =>
  ['', '_config', '_content', '_data', '_docsize', '_idx'].map((part) => name + part),
);

/** Prisma's adapter refuses the catalog's type "char", which reads as text. */
class CatalogPool extends pg.Pool {
  async query(...args) {
    const result = await super.query(...args);
    const { CHAR, TEXT } = pg.types.builtins;
    for (const field of result.fields ?? []) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    return result;
  }
}

async function loadSchemaEngine() {
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(readFileSync(file), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return bindings.SchemaEngine;
}

async function missingSql(SchemaEngine, provider, adapter) {
  const folder = folderOf(provider);
  const connection = await adapter.connect();
  // Prisma's adapter for PostgreSQL splits a script at every semicolon, also inside a DO block.
  const runScript = (sql) => (provider === 'sqlite' ? connection.executeScript(sql) : pool.query(sql));
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : [])
    await runScript(readFileSync(join(folder, name, 'migration.sql'), 'utf8'));
  await connection.dispose();

  const content = schemaFor(provider);
  const files = [{ path: 'schema.prisma', content }];
  const engine = await SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: tmpdir() },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: provider === 'sqlite' ? FULL_TEXT_TABLES : [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}

const argument = process.argv[2] ?? '';
if (argument !== '--check' && !/^\w+$/.test(argument)) {
  console.error('Usage: npm run migration -- NAME_OF_THE_CHANGE | --check');
  process.exit(2);
}

const SchemaEngine = await loadSchemaEngine();
const timestamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
const postgres = await startPostgres();
const scratchFolder = mkdtempSync(join(tmpdir(), 'pigeonhole-migration-'));
const pool = new CatalogPool({ connectionString: postgres.url });
const adapters = {
  sqlite: new PrismaLibSql({ url: pathToFileURL(join(scratchFolder, 'scratch.db')).href }),
  postgresql: new PrismaPg(pool, { schema: 'public' }),
};
try {
  for (const [provider, adapter] of Object.entries(adapters)) {
    const sql = await missingSql(SchemaEngine, provider, adapter);
    if (sql === null) {
      console.log(`The ${provider} migrations match schema.prisma.`);
    } else if (argument === '--check') {
      console.error(
        `The ${provider} migrations lag behind schema.prisma. Run: npm run migration -- NAME\n\n${sql}`,
      );
      process.exitCode = 1;
    } else {
      const folder = join(folderOf(provider), `${timestamp}_${argument}`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'migration.sql'), sql);
      console.log(`Wrote ${folder}`);
    }
  }
} finally {
  rmSync(scratchFolder, { recursive: true });
  await pool.end();
  await postgres.remove();
}
