import { spawn } from 'node:child_process';
import { once } from 'node:events';
// By way of the project's root, so that the path also holds from build/bench.
import { startPostgres } from '../../scripts/postgres.js';
import { partFile } from './data-set.js';
import { ENVIRONMENT, PROGRAM, withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { timed } from './timing.js';

const TRIAL_COUNT = 12;

/** A server and workers on a new PostgreSQL that waits for the disk. */
export async function withCluster<Result>(
  workerFlags: readonly string[][],
  work: (server: BenchServer, databaseUrl: string) => Promise<Result>,
  program = PROGRAM,
): Promise<Result> {
  const postgres = await startPostgres({ isDurable: true });
  const workers = workerFlags.map((flags) =>
    spawn(process.execPath, [program, 'worker', ...flags], {
      env: { ...ENVIRONMENT, DATABASE_URL: postgres.url },
      stdio: ['ignore', 'pipe', 'ignore'],
    }),
  );
  try {
    await Promise.all(workers.map(({ stdout }) => once(stdout, 'data')));
    // With a database's URL, no data folder is made.
    return await withServer('unused', (server) => work(server, postgres.url), postgres.url, program);
  } finally {
    for (const worker of workers) if (worker.kill()) await once(worker, 'exit');
    await postgres.remove();
  }
}

function timeExperiment(folder: string, workerCount: number): Promise<number> {
  return withCluster(
    Array.from({ length: workerCount }, () => ['--threads', '1']),
    async (server) => {
      await server.finish(await server.upload('/imports?corpus=bench', partFile(folder, 'train')));
      const { id: corpusId } = await server.ask<{ id: string }>('{ corpus(name: "bench") { id } }');
      const input = {
        corpusId,
        grid: [{ setting: 'seed', values: [...Array(TRIAL_COUNT).keys()] }],
        validation: { folds: 3 },
      };
      const query =
        'mutation ($input: StartExperimentInput!) { startExperiment(input: $input) { job { id } } }';
      const [seconds] = await timed(async () =>
        server.finish((await server.ask<{ job: { id: string } }>(query, { input })).job.id),
      );
      return seconds;
    },
  );
}

export async function studyWorkers(folder: string): Promise<void> {
  const [one, two] = [await timeExperiment(folder, 1), await timeExperiment(folder, 2)];
  printTable(
    `${folder}: ${TRIAL_COUNT} trials of three folds, on workers of one thread`,
    ['One worker, s', 'Two workers, s', 'Ratio'],
    [[shown(one, 1), shown(two, 1), shown(one / two, 2)]],
  );
}
