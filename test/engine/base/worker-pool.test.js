import { rmSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WorkerPool } from '../../../dist/engine/base/worker-pool.js';
import { scratchFolder } from '../../support/folders.js';

const folder = scratchFolder();
const BROKEN_MARK = folder.path('broken');
const WORKER = folder.write(
  'worker.mjs',
  `import { existsSync } from 'node:fs';
  import { threadId } from 'node:worker_threads';
  if (existsSync(${JSON.stringify(BROKEN_MARK)})) throw new Error('The worker cannot start.');
  export default ({ waitsFor, done }) => {
    if (waitsFor) Atomics.wait(waitsFor, 0, 0);
    if (done) Atomics.store(done, 0, 1), Atomics.notify(done, 0);
    return { result: threadId };
  };`,
);

const newFlag = () => new Int32Array(new SharedArrayBuffer(4));
const blockFor = (ms) => Atomics.wait(newFlag(), 0, 0, ms);

function poolOf(minThreads, maxThreads) {
  const pool = new WorkerPool(pathToFileURL(WORKER), { minThreads, maxThreads, idleTimeout: 60_000 });
  onTestFinished(() => pool.stop());
  return pool;
}

/** The worker threads that start from now on. */
function watchNewThreads() {
  const started = vi.fn();
  process.on('worker', started);
  onTestFinished(() => void process.off('worker', started));
  return started;
}

afterEach(() => rmSync(BROKEN_MARK, { force: true }));

describe('a worker pool', () => {
  it('drops a reply that is on its way at the stop', async () => {
    const pool = poolOf(1, 1);
    await pool.run({});
    const done = newFlag();
    const late = pool.run({ done }).catch((error) => error);
    // This thread is kept from taking the reply, which Piscina then reports as an error of the pool.
    Atomics.wait(done, 0, 0);
    blockFor(50);
    const reason = new Error('Enough.');
    await pool.stop(reason);
    expect(await late).toBe(reason);
  });

  it('starts no thread when it is stopped twice', async () => {
    const pool = poolOf(2, 2);
    await Promise.all([pool.run({}), pool.run({})]);
    const started = watchNewThreads();
    await Promise.all([pool.stop(), pool.stop()]);
    await setTimeout(50);
    expect(started).not.toHaveBeenCalled();
  });

  it.each([0, 1])('rejects with the cause if a thread cannot start, and recovers (%i kept)', async (kept) => {
    const pool = poolOf(kept, 1);
    writeFileSync(BROKEN_MARK, '');
    const outcomes = await Promise.allSettled([pool.run({}), pool.run({})]);
    expect(outcomes.map(({ reason }) => reason.message)).toEqual(Array(2).fill('The worker cannot start.'));
    rmSync(BROKEN_MARK);
    expect(await pool.run({})).toBeGreaterThan(0);
  });

  it('answers what it was asked before it stops when idle, and then starts a new thread', async () => {
    const pool = poolOf(0, 1);
    const waitsFor = newFlag();
    const answers = [pool.run({ waitsFor }), pool.run({})];
    const stopped = pool.stopWhenIdle();
    await setTimeout(50);
    Atomics.store(waitsFor, 0, 1);
    Atomics.notify(waitsFor, 0);
    const [first, second] = await Promise.all(answers);
    await stopped;
    expect(second).toBe(first);
    expect(await pool.run({})).not.toBe(first);
  });
});
