import { runNode } from './run-node.js';

runNode(['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
  // Prisma would download its native schema engine, though generating only checks that the file exists.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
});
