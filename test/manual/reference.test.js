import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSchema } from 'graphql';
import { expect, it } from 'vitest';
import { WORK } from '../../dist/api/conventions/cost.js';
import {
  MAX_DEFINITIONS,
  MAX_REPEATS,
  MAX_SELECTIONS,
  MAX_TOKENS,
} from '../../dist/api/query-limits/shape.js';
import { createProgram } from '../../dist/cli/program.js';
import { MOST_PICKS } from '../../dist/engine/analysis/pick.js';
import { resolveSettings, trainingSettingsSchema } from '../../dist/engine/settings/resolve.js';
import { meaningOf } from '../../dist/formats/documents/column-names.js';
import { MAX_JSON_ITEMS, MAX_JSON_VALUES } from '../../dist/api/query-limits/json-size.js';
import * as fileLimits from '../../dist/formats/base/limits.js';
import { readDocumentsToTrain } from '../../dist/formats/documents/labelled-files.js';
import { VARIABLES } from '../../dist/platform/base/configuration.js';
import * as requestLimits from '../../dist/platform/base/limits.js';
import { ROUTES } from '../api/scope-rules.js';
import { codesIn, filesIn, PAGES, readText, ROOT, snippetsIn, tableIn } from '../support/manual.js';
import { readingOf } from '../support/reading.js';

const schema = buildSchema(readText('schema.graphql'));
const source = filesIn('src', '.ts')
  .filter((path) => !path.includes('generated'))
  .map(readText)
  .join('\n');

const sorted = (names) => [...new Set(names)].sort();
const valuesOf = (name) =>
  sorted(
    schema
      .getType(name)
      .getValues()
      .map((value) => value.name),
  );
const namesIn = (page, heading) => sorted(tableIn(page, heading).flatMap(([first]) => codesIn(first)));
const numbersIn = (text) => text.match(/\d[\d,]*/g).map((digits) => Number(digits.replaceAll(',', '')));

it('lists every training setting, with its default', () => {
  const rows = [...readText('docs/settings.md').matchAll(/^\| `(\w+)` +\| (?:`(.*?)`|none) +\|/gm)];
  const listed = Object.fromEntries(rows.map(([, name, value]) => [name, JSON.parse(value ?? null)]));
  expect(Object.keys(listed).sort()).toEqual(Object.keys(trainingSettingsSchema.shape).sort());
  expect(listed).toEqual({ ...resolveSettings({}), preset: null });
});

it('lists every environment variable, with its default', () => {
  const used = source.match(/\b(PIGEONHOLE_[A-Z_]+|DATABASE_URL)\b/g);
  expect(namesIn('docs/operating.md', 'Variable')).toEqual(sorted(used));
  const fixed = tableIn('docs/operating.md', 'Variable').filter(([, usual]) => /^(\d+|`\w+`)$/.test(usual));
  expect(fixed.length).toBeGreaterThan(5);
  for (const [name, usual] of fixed)
    expect(String(VARIABLES[codesIn(name)[0]].parse(undefined)), name).toBe(usual.replaceAll('`', ''));
});

it.each(createProgram().commands.map((command) => [command.name(), command]))(
  'lists every flag of %s',
  (name, { options }) => {
    const lines = readText('docs/commands.md').split('\n');
    const flagsIn = (text) => text.match(/--[\w-]+/g) ?? [];
    const usage = lines.find((line) => line.startsWith(`pigeonhole ${name} `));
    const shared = (group) =>
      usage.includes(`[${group}]`) ? flagsIn(lines.find((line) => line.startsWith(`${group}:`))) : [];
    const listed = [...flagsIn(usage), ...['READING', 'LABELS', 'FILLING', 'THRESHOLD'].flatMap(shared)];
    expect(listed.sort()).toEqual(options.map(({ long }) => long).sort());
  },
);

it('lists every error code', () => {
  const declared = source.match(/type \w+ErrorCode =[^;]+|(httpError\(|extensions: \{ code: )'\w+'/g);
  const ofGraphQL = [
    'BAD_USER_INPUT',
    'GRAPHQL_PARSE_FAILED',
    'GRAPHQL_VALIDATION_FAILED',
    'OPERATION_RESOLUTION_FAILURE',
  ];
  const codes = declared.flatMap((text) => text.match(/(?<=')[A-Z_]+(?=')/g));
  expect(namesIn('docs/limits.md', 'Code')).toEqual(sorted([...codes, ...ofGraphQL]));
});

it('lists every scope, abstention and drift sign', () => {
  expect(namesIn('docs/operating.md', 'Scope')).toEqual(valuesOf('Scope'));
  expect(namesIn('docs/answers.md', '`abstention`')).toEqual(valuesOf('Abstention'));
  expect(namesIn('docs/listings.md', 'Sign')).toEqual(valuesOf('DriftSign'));
});

it('lists every route for files, with its scope', () => {
  const listed = tableIn('docs/api.md', 'Route')
    .map(([route, scope]) => [codesIn(route)[0].split('?')[0], codesIn(scope)[0]])
    .filter(([, scope]) => scope);
  const served = Object.entries(ROUTES).filter(([route]) =>
    /\/(imports|classifications|listings|models|exports)/.test(route),
  );
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(served));
});

it('states each limit as the code has it', () => {
  const limits = { ...fileLimits, ...requestLimits };
  const stated = tableIn('docs/limits.md', 'What').map(([what, amount]) => [what, numbersIn(amount)]);
  expect(Object.fromEntries(stated)).toEqual({
    "A taxonomy's rules": [limits.MAX_RULES, limits.MAX_RULE_ATTRIBUTES, limits.MAX_RULE_WORDS],
    "An account's webhooks": [limits.MAX_WEBHOOKS, limits.MAX_URL_LENGTH],
    "A search's filters": [limits.MAX_FILTERS, limits.MAX_FILTER_VALUES],
    'An Excel workbook, decompressed': [limits.MAX_WORKBOOK_BYTES / 2 ** 20],
    'A file that decompresses to more than 32 MiB': [limits.MAX_PACKING_RATIO],
    "A GraphQL request's JSON": [MAX_JSON_VALUES, MAX_JSON_ITEMS],
    'A row of a file': [limits.MAX_ROW_LENGTH],
    'A text, with its title and description': [limits.MAX_TEXT_LENGTH],
    'A name, an external id, an item group or a search': [limits.MAX_NAME_LENGTH],
    'A taxonomy': [limits.MAX_CATEGORIES, limits.MAX_PATH_DEPTH],
    "A document's labels": [limits.MAX_LABELS],
    "A category's translations": [limits.MAX_TRANSLATIONS],
    "A category's description, and its synonyms": [limits.MAX_DESCRIPTION_LENGTH, limits.MAX_SYNONYMS],
    'Documents in one pick': [MOST_PICKS, limits.MAX_PAGE_SIZE],
    'Branches in `within`': [limits.MAX_BRANCHES],
    'A batch of texts, documents, listings or corrections': [limits.MAX_BATCH_SIZE],
    'Suggestions in one batch, over all its texts': [limits.MAX_SUGGESTIONS],
    'A page': [limits.MAX_PAGE_SIZE],
    "A text's attributes": [limits.MAX_ATTRIBUTES, limits.MAX_ATTRIBUTES_LENGTH],
    "A listing's metadata": [limits.MAX_METADATA_LENGTH, limits.MAX_METADATA_DEPTH],
    "A query's text": [MAX_TOKENS, MAX_SELECTIONS, MAX_DEFINITIONS, MAX_REPEATS],
    "A key's open subscriptions": [limits.MAX_SUBSCRIPTIONS],
  });
  const costs = Object.fromEntries(tableIn('docs/limits.md', 'Work'));
  expect(
    ['A mutation', 'An explanation', '`Taxonomy.file`', '`Vocabulary.termsCsv`'].map((work) =>
      numbersIn(costs[work]),
    ),
  ).toEqual([[WORK.SCAN, WORK.STORED_ITEM], [WORK.EXPLANATION], [WORK.REPORT], [WORK.DUMP]]);
});

it('lists every file format, with examples that can be read', async () => {
  const formats = Object.fromEntries(tableIn('docs/files.md', 'Format'));
  const names = Object.keys(formats).map((name) => name.split(',')[0].toUpperCase().replace(' ', '_'));
  expect(sorted(names)).toEqual(sorted([...valuesOf('FileFormat'), 'A_FOLDER']));
  for (const file of [
    codesIn(formats['JSON Lines'])[0],
    codesIn(formats.fastText)[0],
    ...snippetsIn('README.md', 'csv'),
  ]) {
    const [first] = await readDocumentsToTrain(readingOf(file));
    expect(first).toMatchObject({ text: expect.stringMatching(/^Oak/), labels: [['Home', 'Furniture']] });
  }
});

it('names columns that the reader knows', () => {
  const roles = ['text', 'title', 'description', 'label', 'label', 'id', 'date'];
  const meanings = (cell) => codesIn(cell).map(meaningOf);
  tableIn('docs/files.md', 'Holds').forEach(([holds, plain, loose], row) => {
    for (const meaning of meanings(plain))
      expect([meaning?.role, meaning?.isLoose], holds).toEqual([roles[row], undefined]);
    for (const meaning of meanings(loose))
      expect([meaning?.role, meaning?.isLoose], holds).toEqual([roles[row], true]);
  });
});

it('links only to files and headings that exist', () => {
  const anchorsOf = (page) =>
    [...readText(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [...readText(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
  const linked = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
  expect(filesIn('docs', '.md').filter((page) => !linked.includes(page))).toEqual([]);
});

it('names only source files that exist', () => {
  const paths = codesIn(readText('docs/architecture.md')).filter((code) =>
    /^(engine|formats|platform|api|cli|console)\//.test(code),
  );
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.filter((path) => !existsSync(join(ROOT, 'src', path)))).toEqual([]);
});
