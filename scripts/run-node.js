import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('..', import.meta.url));

/** Runs a script with this Node.js and no shell, which works on every system. Exits when the script fails. */
export function runNode(args, env = {}) {
  const { status } = spawnSync(process.execPath, args, {
    cwd: projectRoot,
    env: { ...process.env, ...env },
    // Standard output is kept for results, such as those of `npm pack --json`.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** npm tells its scripts where it is, which saves finding it through a shell. */
export function runNpm(args) {
  const npm = process.env.npm_execpath;
  if (npm) return runNode([npm, ...args]);
  console.error('Run this script through npm, as in: npm run prepare');
  process.exit(1);
}
