// Records what a release stores and offers, in test/releases/<commit>/. docs/architecture.md explains why.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Build } from './releases/build.js';
import { RELEASES_FOLDER } from './releases/fixture-files.js';
import { pinPostgres, pinSqlite } from './releases/pin-database.js';
import { pinInterface } from './releases/pin-interface.js';
import { pinModels } from './releases/pin-models.js';
import { projectRoot } from './run-node.js';

const PARTS = { models: pinModels, sqlite: pinSqlite, postgresql: pinPostgres, interface: pinInterface };
const SHORT_HASH_LENGTH = 7;

const git = (...args) => execFileSync('git', args, { cwd: projectRoot, encoding: 'utf8' }).trim();

function buildCommit(commit, folder) {
  git('clone', '--quiet', '--no-checkout', '.', folder);
  git('-C', folder, 'checkout', '--quiet', '--detach', commit);
  execFileSync('npm', ['run', 'prepare'], { cwd: folder, stdio: 'inherit' });
  return folder;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { built: { type: 'string' } } });
if (positionals.length !== 1) {
  console.error('Usage: npm run release:pin -- COMMIT [--built FOLDER]');
  process.exit(1);
}
const commit = git('rev-parse', '--verify', `${positionals[0]}^{commit}`);
const destination = join(RELEASES_FOLDER, commit.slice(0, SHORT_HASH_LENGTH));

// Writing a part again would replace the evidence that later builds are held to.
const missingParts = Object.keys(PARTS).filter((part) => !existsSync(join(destination, part)));
if (missingParts.length === 0) {
  console.error(`${positionals[0]} is already pinned.`);
  process.exit(0);
}

const scratch = mkdtempSync(join(tmpdir(), 'pigeonhole-release-'));
try {
  const build = new Build(values.built ? resolve(values.built) : buildCommit(commit, join(scratch, 'build')));
  for (const part of missingParts) {
    const [output, workFolder] = [join(scratch, part), join(scratch, `${part}-work`)];
    for (const folder of [output, workFolder]) mkdirSync(folder);
    await PARTS[part](build, { output, workFolder }).finally(() => build.stopAll());
    cpSync(output, join(destination, part), { recursive: true });
    console.error(`Pinned: ${part}.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
