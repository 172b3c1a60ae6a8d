import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { Build } from '../../scripts/releases/build.js';
import {
  pinnedReleases,
  readGzipped,
  readGzippedJson,
  RELEASES_FOLDER,
} from '../../scripts/releases/fixture-files.js';
import { PostgresStore } from '../../scripts/releases/postgres-store.js';
import { SqliteStore } from '../../scripts/releases/sqlite-store.js';
import { projectRoot } from '../../scripts/run-node.js';
import { newDatabaseUrl, onPostgres } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';
import { differences } from './differences.js';

const today = new Build(projectRoot);
const scratch = scratchFolder();
const [part, Store] = onPostgres() ? ['postgresql', PostgresStore] : ['sqlite', SqliteStore];
const isPostgresMissing = inject('postgresUrl') === '';

/** The texts at these places belong in a retired category. Release 9d49f44 wrongly filed them in the next best one. */
const CORRECTED =
  /^answers \S+classifyBatch\[(7|12)\]\.(abstention was null, and is "CLOSED_CATEGORY"|(probability|category|categories) was .*, and is (null|\[\]))$/;

describe.skipIf(isPostgresMissing).each(pinnedReleases())('the database of release %s', (release) => {
  const folder = join(RELEASES_FOLDER, release, part);
  const pinned = readGzippedJson(join(folder, 'answers.json.gz'));
  const jobs = [];
  let api;

  beforeAll(async () => {
    mkdirSync(scratch.path(release));
    const store = new Store(scratch.path(release), await newDatabaseUrl());
    await store.restore(readGzipped(join(folder, Store.fixtureName)));
    ({ api } = await store.start(today));
    for (const id of pinned.queuedJobIds) jobs.push(await api.waitForJob(id));
  });
  afterAll(() => today.stopAll());

  async function changedAnswers(exchanges) {
    const changes = [];
    for (const { request, answer } of exchanges) {
      const name = `${request.name} ${JSON.stringify(request.variables ?? {}).slice(0, 40)}`;
      changes.push(...differences(answer, await api.ask(request), name));
    }
    return changes.filter((change) => !CORRECTED.test(change));
  }

  it('runs the jobs that were queued or interrupted, each with its stored input', async () => {
    expect(jobs.filter(({ status }) => status !== 'SUCCEEDED')).toEqual([]);
    expect(await changedAnswers(pinned.jobResults)).toEqual([]);
  });

  it.each([...new Set(pinned.storedData.map(({ request }) => request.name))])(
    'answers as it did: %s',
    async (name) => {
      expect(await changedAnswers(pinned.storedData.filter(({ request }) => request.name === name))).toEqual(
        [],
      );
    },
  );

  it('has its listings in the search index', async () => {
    const ask = async (query, variables) => Object.values((await api.ask({ query, variables })).data)[0];
    const { nodes } = await ask(
      '{ listings(first: 1000) { nodes { id title text published taxonomy { id } } } }',
    );
    expect(nodes.some(({ published }) => published)).toBe(true);
    // The oldest are from the release itself, and not from its queued jobs.
    for (const { id, title, text, published, taxonomy } of nodes.slice(-30)) {
      const request =
        'query ($id: ID!, $query: String) { searchListings(taxonomyId: $id, query: $query) { nodes { id } } }';
      const found = await ask(request, { id: taxonomy.id, query: title ?? text });
      expect(
        found.nodes.some((each) => each.id === id),
        title ?? text,
      ).toBe(published);
    }
  });

  it('is served on every route, with every parameter', async () => {
    expect(await changedAnswers(pinned.routes)).toEqual([]);
  });
});
