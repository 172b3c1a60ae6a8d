import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, runNode } from './run-node.js';
import { schemaFor } from './prisma-schema.js';

mkdirSync(join(projectRoot, 'build'), { recursive: true });
for (const provider of ['sqlite', 'postgresql']) {
  // As deep as prisma/, so that the schema's relative paths hold.
  const file = join(projectRoot, `build/${provider}.prisma`);
  writeFileSync(file, schemaFor(provider));
  runNode(['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', file], {
    // Prisma would download its native schema engine, though generating only checks that the file exists.
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: '1',
  });
}
