import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
  isRequiredInputField,
} from 'graphql';
import { beforeAll, expect, it } from 'vitest';
import { Meter } from '../../dist/api/context/meter.js';
import { createSchema } from '../../dist/api/schema.js';
import { SCOPES } from '../../dist/platform/access/scopes.js';
import { serveForTests } from '../support/server.js';
import { FIELDS, NODES, ROUTES, TYPES } from './scope-rules.js';

const { api, routes } = await serveForTests();
const schema = createSchema();
const clients = {};
beforeAll(async () => {
  for (const scope of SCOPES) clients[scope] = await api.withScopes(scope);
});

const ROOTS = ['Query', 'Mutation', 'Subscription'];
const objectTypes = Object.values(schema.getTypeMap()).filter(
  (type) => isObjectType(type) && !type.name.startsWith('__'),
);
const isWrapper = (name) => /(Connection|Edge|Payload|PageInfo)$/.test(name);

const ruleFor = (table, name) =>
  Object.keys(table).find((scopes) => table[scopes].split(/\s+/).includes(name));
const ruleOfField = (type, field) => (FIELDS[type] ? ruleFor(FIELDS[type], field) : 'ANY');
const allows = (rule, scope) =>
  rule === 'ANY' ||
  scope === 'ADMIN' ||
  (scope === 'MANAGE' ? rule !== 'ADMIN' : rule.split(' ').includes(scope));
const lacksScope = (error) =>
  error?.extensions?.code === 'FORBIDDEN' && /^\S+( \S+)? needs a key with the scope/.test(error.message);

it('has a rule for every type, field and route', () => {
  const names = objectTypes
    .map(({ name }) => name)
    .filter((name) => !ROOTS.includes(name) && !isWrapper(name));
  expect(names.filter((name) => !ruleFor(TYPES, name))).toEqual([]);
  const fields = objectTypes.flatMap((type) =>
    Object.keys(type.getFields()).map((field) => [type.name, field]),
  );
  expect(fields.filter(([type, field]) => !ruleOfField(type, field))).toEqual([]);
  // A storefront's key may be public, so no field reaches it by default.
  const storefrontTypes = names.filter((name) => /BROWSE|CLASSIFY/.test(ruleFor(TYPES, name)));
  expect(storefrontTypes.filter((name) => !FIELDS[name])).toEqual([]);
  const served = routes.flatMap(({ method, url }) =>
    [method]
      .flat()
      .filter((each) => each !== 'HEAD')
      .map((each) => `${each} ${url}`),
  );
  expect(served.sort()).toEqual(Object.keys(ROUTES).sort());
});

function literalOf(wrapped) {
  const type = getNullableType(wrapped);
  if (isListType(type)) return '[]';
  if (isEnumType(type)) return type.getValues()[0].name;
  if (!isInputObjectType(type)) return { Int: '1', Float: '1', Boolean: 'true' }[type.name] ?? '""';
  return `{ ${Object.values(type.getFields())
    .filter(isRequiredInputField)
    .map((field) => `${field.name}: ${literalOf(field.type)}`)} }`;
}

function callOf({ name, args, type }) {
  const given = args.filter(isRequiredArgument).map((each) => `${each.name}: ${literalOf(each.type)}`);
  return `${name}${given.length > 0 ? `(${given})` : ''}${isLeafType(getNamedType(type)) ? '' : ' { __typename }'}`;
}

it.each(SCOPES)('opens to %s the root fields of its rules, and no others', async (scope) => {
  for (const root of ROOTS) {
    for (const field of Object.values(schema.getType(root).getFields())) {
      const request = `${root.toLowerCase()} { ${callOf(field)} }`;
      const client = clients[scope];
      const { errors } =
        root === 'Subscription' ? (await client.subscribe(request).next()).value : await client.send(request);
      expect(errors?.[0].extensions.code, request).not.toBe('GRAPHQL_VALIDATION_FAILED');
      expect(lacksScope(errors?.[0]), request).toBe(!allows(ruleOfField(root, field.name), scope));
    }
  }
});

/** A field that may be read fails later, for want of a real object. */
async function isOpenTo(scope, field) {
  const context = {
    viewer: { scopes: [scope] },
    meter: new Meter({ points: Infinity, characters: Infinity }),
  };
  const error = await Promise.resolve()
    .then(() => field.resolve?.({}, {}, context, { fieldName: field.name }))
    .then(
      () => null,
      (thrown) => thrown,
    );
  return !lacksScope(error);
}

it.each(SCOPES)('leads %s along no edge to what it may not see', async (scope) => {
  const reached = new Set(ROOTS.map((name) => schema.getType(name)));
  for (const type of reached) {
    for (const field of Object.values(type.getFields())) {
      const isOpen = await isOpenTo(scope, field);
      expect(isOpen, `${type.name}.${field.name}`).toBe(allows(ruleOfField(type.name, field.name), scope));
      if (isOpen && isObjectType(getNamedType(field.type))) reached.add(getNamedType(field.type));
    }
  }
  const names = [...reached]
    .map(({ name }) => name)
    .filter((name) => !ROOTS.includes(name) && !isWrapper(name));
  expect(names).toContain('Category');
  expect(names.filter((name) => !allows(ruleFor(TYPES, name), scope))).toEqual([]);
});

it.each(SCOPES)('lets %s find by id only what it may list', async (scope) => {
  for (const { name } of schema.getPossibleTypes(schema.getType('Node'))) {
    const { errors } = await clients[scope].send(`{ node(id: "${name}:999") { id } }`);
    expect(errors?.[0].extensions.code, name).toBe(
      allows(NODES[name] ?? ruleFor(TYPES, name), scope) ? undefined : 'FORBIDDEN',
    );
  }
});

it.each(Object.entries(ROUTES))('opens %s to [%s]', async (route, rule) => {
  const [method, path] = route.split(' ');
  const statusFor = async (key) =>
    (
      await fetch(api.url + path, {
        method,
        redirect: 'manual',
        headers: key && { authorization: `Bearer ${key}` },
      })
    ).status;
  expect((await statusFor()) === 401).toBe(rule !== 'NO KEY');
  for (const scope of rule === 'NO KEY' ? [] : SCOPES)
    expect((await statusFor(clients[scope].key)) === 403, scope).toBe(!allows(rule, scope));
});
