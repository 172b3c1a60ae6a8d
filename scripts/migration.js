// `migration NAME` writes the SQL that brings the committed migrations up to schema.prisma.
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
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { projectRoot } from './run-node.js';

const migrationsFolder = join(projectRoot, 'prisma/migrations/sqlite');

async function loadSchemaEngine() {
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(readFileSync(file), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return bindings.SchemaEngine;
}

async function missingSql(scratchFolder) {
  const adapter = new PrismaLibSql({ url: pathToFileURL(join(scratchFolder, 'scratch.db')).href });
  const connection = await adapter.connect();
  for (const name of existsSync(migrationsFolder) ? readdirSync(migrationsFolder).sort() : []) {
    await connection.executeScript(readFileSync(join(migrationsFolder, name, 'migration.sql'), 'utf8'));
  }
  await connection.dispose();

  const content = readFileSync(join(projectRoot, 'prisma/schema.prisma'), 'utf8');
  const files = [{ path: 'schema.prisma', content }];
  const SchemaEngine = await loadSchemaEngine();
  const engine = await SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: scratchFolder },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}

const argument = process.argv[2] ?? '';
if (argument !== '--check' && !/^\w+$/.test(argument)) {
  console.error('Usage: npm run migration -- NAME_OF_THE_CHANGE | --check');
  process.exit(2);
}

const scratchFolder = mkdtempSync(join(tmpdir(), 'pigeonhole-migration-'));
const sql = await missingSql(scratchFolder).finally(() => rmSync(scratchFolder, { recursive: true }));
if (sql === null) {
  console.log('The migrations match schema.prisma.');
} else if (argument === '--check') {
  console.error(`The migrations lag behind schema.prisma. Run: npm run migration -- NAME\n\n${sql}`);
  process.exitCode = 1;
} else {
  const timestamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder = join(migrationsFolder, `${timestamp}_${argument}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${folder}`);
}
