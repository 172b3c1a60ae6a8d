import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { ADMIN_KEY, Client, until } from './client.js';

const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export function launch(args, env) {
  const child = spawn(process.execPath, [PROGRAM, ...args], {
    // A developer's own database must never be touched.
    env: { ...process.env, DATABASE_URL: '', PIGEONHOLE_ADMIN_KEY: '', PIGEONHOLE_LOG_LEVEL: 'warn', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

/** Runs the built program to its end. */
export function pigeonhole(args, { input, env } = {}) {
  const { child, ended } = launch(args, env);
  child.stdin.end(input);
  return ended;
}

/** Starts `pigeonhole serve` on a free port, until `stop` or the end of the test. */
export async function serve(args, env) {
  const { child, output, ended } = launch(['serve', '--port', '0', ...args], {
    PIGEONHOLE_ADMIN_KEY: ADMIN_KEY,
    ...env,
  });
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop('SIGKILL'));
  const [, url] = await until(() => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return /ready at (\S+)\/graphql/.exec(output.stdout);
  });
  return { url, api: new Client(url), greeting: output.stdout, stop, pid: child.pid };
}
