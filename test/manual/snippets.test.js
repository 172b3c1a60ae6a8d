// Runs what the manual shows, on a server that holds the names which it uses.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { parse, print } from 'graphql';
import { beforeAll, expect, it } from 'vitest';
import { documentsAbout, SAMPLE_FILE, SHOP } from '../support/documents.js';
import { scratchFolder } from '../support/folders.js';
import { PAGES, readText, ROOT, snippetsIn } from '../support/manual.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
const folder = scratchFolder();
const ids = {};

beforeAll(async () => {
  await api.import('demo', readFileSync(SAMPLE_FILE));
  await api.train(await api.get('{ corpus(name: "demo") { id name } }'));
  const shop = await api.corpusWith('shop', SHOP);
  for (let version = 1; version <= 4; version++) await api.train(shop, { preset: 'FAST' });
  await api.corpusWith('new-ads', documentsAbout('folding bicycle', ['Vehicles', 'Bikes']));
  await api.act('importTaxonomy', { name: 'google', file: '1 - Furniture\n2 - Furniture > Tables\n' });
  const { experiment, job } = await api.act(
    'startExperiment',
    { corpusId: shop.id, grid: [{ setting: 'cost', values: [1] }], validation: { folds: 2 } },
    'experiment { id } job { id }',
  );
  await api.finished(job.id);
  Object.assign(ids, { corpus: shop.id, job: job.id, jobProgress: job.id, experiment: experiment.id });
  const listings = [{ externalId: 'to-correct', text: 'sedan' }];
  const { predictions } = await api.act(
    'createPredictions',
    { model: 'shop', listings },
    'predictions { id }',
  );
  Object.assign(ids, { prediction: predictions[0].id, category: (await api.categoryIds('shop')).Bikes });
});

const requests = PAGES.flatMap((page) =>
  snippetsIn(page, 'graphql')
    .flatMap((snippet) => parse(snippet).definitions)
    .map((operation) => [page, operation.selectionSet.selections[0].name.value, operation]),
);

it.each(requests)('answers the request in %s for %s', async (_, field, operation) => {
  const request = [
    print(operation),
    {
      id: ids[field],
      corpusId: ids.corpus,
      jobId: ids.job,
      taxonomyId: (await api.get('{ taxonomy(name: "shop") { id } }')).id,
      predictionId: ids.prediction,
      categoryId: ids.category,
      slug: 'furniture',
    },
  ];
  const { data, errors } =
    operation.operation === 'subscription'
      ? (await api.subscribe(...request).next()).value
      : await api.send(...request);
  expect(errors).toBeUndefined();
  for (const answer of Object.values(data)) {
    expect(answer).not.toBeNull();
    expect(answer.userErrors ?? []).toEqual([]);
  }
  if (field === 'taxonomy') expect(data.taxonomy.category).not.toBeNull();
});

it('gives the answer that the README shows', async () => {
  const { category, probability } = JSON.parse(snippetsIn('README.md', 'json')[0]).data.classify;
  expect(await api.get(snippetsIn('README.md', 'graphql')[0])).toEqual({
    category,
    probability: expect.closeTo(probability, 4),
  });
});

const node = (args, options) => promisify(execFile)(process.execPath, args, options);

it('runs the library’s snippet', async () => {
  mkdirSync(folder.path('node_modules'));
  symlinkSync(ROOT, folder.path('node_modules/pigeonhole'), 'junction');
  const script = folder.write(
    'use.mjs',
    `${snippetsIn('docs/library.md', 'js')[0]}\nconsole.log(category, accuracy);`,
  );
  expect((await node([script], { cwd: folder.path('') })).stdout).toBe("[ 'Vehicles', 'Bicycles' ] 1\n");
});

/** With only the scopes that the examples' README names. */
async function runExample(name, ...args) {
  const row = readText('examples/README.md')
    .split('\n')
    .find((line) => line.startsWith(`| \`${name}\``));
  const { url, key } = await api.withScopes(...row.match(/(?<=`)[A-Z]+(?=`)/g));
  return node([`examples/${name}`, ...args], {
    cwd: ROOT,
    env: { PIGEONHOLE_URL: url, PIGEONHOLE_KEY: key },
  });
}

it('runs the partner’s example, and the storefront’s on its listings', async () => {
  const { stdout: sent } = await runExample('partner.js');
  expect(sent).toMatch(/^N-05\tVehicles > Bicycles\t>?9\d/m);
  expect(sent).toMatch(/^N-26\tLOW_PROBABILITY$/m);
  expect(sent).toMatch(/^2\d filed, [1-9] too doubtful to file, 0 refused$/m);

  const { stdout: shown } = await runExample('storefront.js');
  expect(shown).toMatch(/^ {2}Bicycles \([2-9]\) {2}\/\S+$/m);
  expect(shown).toContain('* Carbon road bike, 56 cm frame, €780');
  expect(shown).toContain('"Electric guitar with amp": Hobbies > Musical Instruments');
});

it('names the listing that the partner’s example could not send', async () => {
  const file = folder.write(
    'bad.jsonl',
    `{"id":1,"title":"Sofa"}\n{"id":2,"title":"${'x'.repeat(100_001)}"}\n`,
  );
  expect(await runExample('partner.js', file)).toEqual({
    stdout: expect.stringContaining('1 refused'),
    stderr: expect.stringMatching(/^2 was refused: .*the limit is 100,000/),
  });
});

it('runs the analyst’s example', async () => {
  const { stdout } = await runExample('analyst.js');
  expect(stdout).toMatch(/^Accuracy \d\d\.\d% /);
  expect(stdout.match(/^ {2}[\d.]+: \d\d\.\d% ± /gm)).toHaveLength(3);
});
