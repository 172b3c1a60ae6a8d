// Installs and builds whatever is missing or out of date. It runs first, so it can use Node.js alone.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, runNode, runNpm } from './run-node.js';
import { buildStamp, installStamp } from './stamps.js';

// npm also runs this as the last step of an install, which then need not be repeated.
const isEndOfInstall = ['ci', 'install'].includes(process.env.npm_command);
if (isEndOfInstall && existsSync(join(projectRoot, 'node_modules/typescript'))) installStamp.write();

if (!installStamp.isFresh()) {
  console.error('Installing dependencies…');
  // No dependency needs its install script, and Prisma's would download an engine that goes unused.
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // The npm command that started this script passes on its own options.
  runNpm(['ci', ...options, '--global=false', '--dry-run=false']);
  installStamp.write();
}
if (!buildStamp.isFresh()) {
  console.error('Building…');
  runNode(['scripts/build.js']);
}
