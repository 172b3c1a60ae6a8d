import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './run-node.js';

function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  // Generated types change nothing that is built.
  return readdirSync(path)
    .filter((name) => !name.endsWith('.d.ts'))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** Remembers, in `stampFile`, which content of `inputs` a step last ran on. */
function stamp(stampFile, inputs) {
  const path = join(projectRoot, stampFile);
  const digest = () =>
    inputs
      .flatMap((input) => filesAt(join(projectRoot, input)))
      .reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash('sha256'))
      .digest('hex');
  return {
    isFresh: () => existsSync(path) && readFileSync(path, 'utf8') === digest(),
    write: () => writeFileSync(path, digest()),
  };
}

export const installStamp = stamp('node_modules/.install-stamp', ['package-lock.json']);

export const buildStamp = stamp('dist/.build-stamp', [
  'package-lock.json',
  'tsconfig.json',
  'asconfig.json',
  'prisma/schema.prisma',
  'scripts/build.js',
  'scripts/generate-client.js',
  'scripts/prisma-schema.js',
  'scripts/build-graphiql.js',
  'src',
]);
