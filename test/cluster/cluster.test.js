// Two servers and two workers, as real processes that share nothing but a PostgreSQL of this file's own.
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { createDatabase, query, startPostgres } from '../../scripts/postgres.js';
import { ADMIN_KEY, Client, until } from '../support/client.js';
import { launch, pigeonhole } from '../support/command.js';
import { documentsAbout, jsonLines, SHOP } from '../support/documents.js';
import { BROWSE, CLASSIFY, CREATE_PREDICTIONS } from '../support/requests.js';

describe.skipIf(!inject('postgresUrl'))('a cluster', () => {
  let postgres, url, one, two, workers, corpus;
  const processes = [];

  async function start(args, ready) {
    const started = launch(args, {
      DATABASE_URL: url,
      PIGEONHOLE_ADMIN_KEY: ADMIN_KEY,
      PIGEONHOLE_LOG_LEVEL: 'debug',
    });
    processes.push(started);
    const match = await until(() => {
      if (started.child.exitCode !== null) throw new Error(started.output.stderr);
      return ready.exec(started.output.stdout);
    });
    return { ...started, api: new Client(match[1]) };
  }
  const startServer = async () => (await start(['serve', '--port', '0'], /ready at (\S+)\/graphql/)).api;
  const startWorker = () => start(['worker', '--threads', '1'], /ready for jobs/);
  const stepsOf = ({ output }, jobId) =>
    output.stderr.split('\n').filter((line) => line.includes(`"jobId":${jobId.split(':')[1]},"step"`));

  const sql = (text) => query(url, text);

  beforeAll(async () => {
    postgres = await startPostgres();
    url = await createDatabase(postgres.url);
    [one, two, ...workers] = await Promise.all([startServer(), startServer(), startWorker(), startWorker()]);
    corpus = await one.corpusWith('shop', SHOP);
  });
  afterAll(async () => {
    for (const { child } of processes) child.kill('SIGKILL');
    await postgres.remove();
  });

  it('has migrated once, and numbers two trainings at once apart', async () => {
    const applied = await sql('SELECT "migration_name" AS name FROM "_prisma_migrations"');
    expect(new Set(applied.map(({ name }) => name)).size).toBe(applied.length);
    await Promise.all([one.train(corpus), two.train(corpus)]);
    expect(await two.get('{ models { nodes { version } } }')).toEqual({
      nodes: [{ version: 2 }, { version: 1 }],
    });
  });

  it('shows one server’s promotion, renaming and revocation on the other at once, and keeps one rate', async () => {
    const partner = await one.withKey({ scopes: ['CLASSIFY'], requestsPerMinute: 3 });
    const elsewhere = new Client(two.url, partner.key);
    const { category } = await elsewhere.classify('shop', 'sedan');
    await one.act('promoteModel', { id: 'Model:2' });
    await one.act('renameCategory', { id: category.id, name: 'Autos' });
    expect(await elsewhere.classify('shop', 'sedan')).toMatchObject({
      category: { name: 'Autos' },
      model: { version: 2 },
    });
    await partner.classify('shop', 'sedan');
    expect((await partner.send('{ __typename }')).status).toBe(429);
    await one.act('revokeApiKey', { id: partner.keyId });
    expect((await elsewhere.send('{ __typename }')).status).toBe(401);
  });

  it('spreads trials over the workers, to be followed and cancelled from any server', async () => {
    const grid = [{ setting: 'seed', values: [...Array(150).keys()] }];
    const { job } = await one.act(
      'startExperiment',
      { corpusId: corpus.id, grid, validation: { folds: 2 } },
      'job { id }',
    );
    const seen = [];
    for await (const { data } of two.subscribe(
      `subscription { jobProgress(id: "${job.id}") { status progress } }`,
    )) {
      seen.push(data.jobProgress);
      if (
        data.jobProgress.progress > 0 &&
        workers.every((worker) => stepsOf(worker, job.id).some((line) => line.includes('part')))
      )
        await two.act('cancelJob', job);
    }
    expect(seen.at(-1)).toEqual({
      status: 'CANCELLED',
      progress: expect.toSatisfy((progress) => progress > 0 && progress < 1),
    });
  });

  it('promotes and rolls back from either server, and both answer with that version at once', async () => {
    const versions = () =>
      Promise.all([one, two].map(async (server) => (await server.classify('shop', 'sedan')).model.version));
    expect(await versions()).toEqual([2, 2]);
    await two.act('rollBackModel', { name: 'shop' });
    expect(await versions()).toEqual([1, 1]);
    await two.train(corpus);
    expect(await versions()).toEqual([1, 1]);
    await Promise.all([
      one.act('promoteModel', { id: 'Model:2' }),
      two.act('promoteModel', { id: 'Model:3' }),
    ]);
    const [last, onOther] = await versions();
    expect(onOther).toBe(last);
    await one.act('rollBackModel', { name: 'shop' });
    expect(await versions()).toEqual(last === 2 ? [3, 3] : [2, 2]);
    await two.act('rollBackModel', { name: 'shop' });
    expect(await versions()).toEqual([1, 1]);
  });

  it('cancels running and queued jobs from another server, stores nothing of them, and frees the workers', async () => {
    const file = jsonLines(documentsAbout('chair', ['Home'], 40_000));
    const running = await Promise.all(['first', 'second'].map((name) => one.startImport(name, file)));
    await until(() => workers.every((worker) => running.some((id) => stepsOf(worker, id).length > 0)));
    const queued = await one.startTraining({ ...corpus, name: 'never' });
    for (const id of [queued, ...running]) await two.act('cancelJob', { id });
    await until(
      async () => (await sql(`SELECT 1 FROM bullmq.job UNION ALL SELECT 1 FROM "Stage"`)).length === 0,
    );
    for (const id of [queued, ...running]) expect((await one.job(id)).status).toBe('CANCELLED');
    expect(await sql('SELECT "name" FROM "Corpus" UNION SELECT "name" FROM "Model"')).toEqual([
      { name: 'shop' },
    ]);
  });

  it('shares a study among the workers, and measures the same after a cancellation', async () => {
    const input = { corpusId: corpus.id, study: 'WEIGHTINGS', validation: { folds: 2 } };
    const trials =
      'trials(first: 100) { nodes { parameters finished figures { metrics { accuracy { mean } } } } }';
    const read = ({ id }) => two.get(`{ experiment(id: "${id}") { finishedCount ${trials} } }`);
    const whole = await one.act('startExperiment', input, 'experiment { id } job { id }');
    expect((await two.finished(whole.job.id)).status).toBe('SUCCEEDED');
    const measured = await read(whole.experiment);
    const parts = workers.map((worker) =>
      stepsOf(worker, whole.job.id).filter((line) => line.includes('"part"')),
    );
    expect(parts.map(({ length }) => length > 0)).toEqual([true, true]);
    expect([parts.flat().length, measured.finishedCount]).toEqual(
      Array(2).fill(measured.trials.nodes.length),
    );

    const experiment = await two.cancelledExperiment(input);
    expect((await read(experiment)).finishedCount).toBeLessThan(measured.finishedCount);
    await one.finished((await one.act('resumeExperiment', experiment, 'job { id }')).job.id);
    expect(await read(experiment)).toEqual(measured);
  });

  it('finishes the job of a worker that is killed, and stores its result once', async () => {
    const id = await one.startImport('long', jsonLines(documentsAbout('sofa', ['Home'], 12_000)));
    await until(async () => (await sql('SELECT 1 FROM "StagedDocument" LIMIT 1')).length > 0);
    const victim = workers.find((worker) => stepsOf(worker, id).length > 0);
    victim.child.kill('SIGKILL');
    workers = [workers.find((worker) => worker !== victim), await startWorker()];
    expect((await two.finished(id)).status).toBe('SUCCEEDED');
    expect(
      await sql(
        `SELECT "attempt", "report"->'value'->>'addedCount' AS added FROM "Job" WHERE "id" = ${id.split(':')[1]}`,
      ),
    ).toEqual([{ attempt: 2, added: '12000' }]);
    expect((await two.get(BROWSE, { corpus: 'long' })).documentCount).toBe(12_000);
  });

  it('fails clearly while PostgreSQL is down, and goes on by itself with nothing lost', async () => {
    const [acknowledged, failures] = [[], []];
    let isLoaded = true;
    const load = [one, two].map(async (server, number) => {
      for (let at = 0; isLoaded; at++) {
        const externalId = `${number}-${at}`;
        const { data, errors } = await server.send(CREATE_PREDICTIONS, {
          model: 'shop',
          listings: [{ externalId, text: 'sedan' }],
        });
        if (errors) failures.push(errors[0].extensions.code);
        else acknowledged.push(data.createPredictions.predictions[0].externalId);
      }
    });
    await until(() => acknowledged.length > 10);
    const job = await one.startImport('during', jsonLines(documentsAbout('lamp', ['Home'], 6000)));
    await until(async () => (await one.job(job)).status === 'RUNNING');
    const watching = two.subscribe(`subscription { jobProgress(id: "${job}") { status } }`);
    await watching.next();
    await postgres.crash();
    // A server answers from memory until its lease runs out.
    const [error] = await until(
      async () => (await two.send(CLASSIFY, { model: 'shop', text: 'sedan' })).errors,
    );
    expect(error.extensions.code).toBe('UNAVAILABLE');
    expect([(await fetch(`${one.url}/healthz`)).status, (await fetch(`${one.url}/livez`)).status]).toEqual([
      503, 200,
    ]);
    isLoaded = false;
    await Promise.all(load);

    await postgres.start();
    for (const server of [one, two])
      expect((await server.classify('shop', 'sedan')).category.name).toBe('Autos');
    expect(new Set(failures)).toEqual(new Set(['UNAVAILABLE']));
    expect((await sql('SELECT "externalId" FROM "Listing"')).map(({ externalId }) => externalId)).toEqual(
      expect.arrayContaining(acknowledged),
    );
    const seen = [];
    for await (const { data } of watching) seen.push(data.jobProgress.status);
    expect(seen.at(-1)).toBe('SUCCEEDED');
    expect((await one.get(BROWSE, { corpus: 'during' })).documentCount).toBe(6000);
  });

  it('stops its workers cleanly, and refuses what is for SQLite alone', async () => {
    for (const { child } of workers) child.kill('SIGTERM');
    expect(await Promise.all(workers.map(({ ended }) => ended))).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect((await pigeonhole(['backup', 'never.db'], { env: { DATABASE_URL: url } })).stderr).toContain(
      'pg_dump',
    );
  });
});
