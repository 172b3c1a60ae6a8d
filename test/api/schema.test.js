import { readdirSync, readFileSync } from 'node:fs';
import { buildSchema, isIntrospectionType, parse, validate } from 'graphql';
import { expect, it } from 'vitest';
import { resolveSettings, trainingSettingsSchema } from '../../src/engine/settings.js';

const root = new URL('../../', import.meta.url);
const readText = (path) => readFileSync(new URL(path, root), 'utf8');
const schema = buildSchema(readText('schema.graphql'));

it('offers exactly the engine’s settings', () => {
  const offered = Object.keys(schema.getType('TrainingSettings').getFields());
  expect(offered.sort()).toEqual(Object.keys(trainingSettingsSchema.shape).sort());
});

it('describes every type, field and argument', () => {
  const types = Object.values(schema.getTypeMap()).filter((type) => !isIntrospectionType(type));
  const fields = types.flatMap((type) => Object.values(type.getFields?.() ?? {}));
  const parts = [...types, ...fields, ...fields.flatMap(({ args = [] }) => args)];
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

it('accepts every request in the manual', () => {
  const pages = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)];
  const requests = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => [...readText(page).matchAll(/```graphql\n(.*?)```/gs)]);
  expect(requests).not.toEqual([]);
  for (const [, request] of requests) expect(validate(schema, parse(request)), request).toEqual([]);
});

it('lists every setting in the manual, with its default', () => {
  const rows = [...readText('docs/settings.md').matchAll(/^\| `(\w+)` +\| (?:`(.*?)`|none) +\|/gm)];
  const listed = Object.fromEntries(rows.map(([, name, value]) => [name, JSON.parse(value ?? null)]));
  expect(Object.keys(listed).sort()).toEqual(Object.keys(trainingSettingsSchema.shape).sort());
  expect(listed).toEqual({ ...resolveSettings({}), preset: null });
});
