// What thousands of rules cost a batch. Two taxonomies have the same model, and one of them has the rules.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../dist/engine/base/random.js';
import { partFile, readPart, wholeText } from './data-set.js';
import { REQUEST_SIZE } from './library.js';
import { withServer, type BenchServer } from './server.js';
import { printTable, shown } from './table.js';
import { rate, ROUNDS, sideBySide } from './timing.js';

const RULE_COUNT = 5000;
/** Of the values that listings have, about one in ten has a rule. */
const VALUE_COUNT = 10 * RULE_COUNT;
const STORE = `mutation ($model: String!, $listings: [ListingInput!]!) {
  createPredictions(input: { model: $model, listings: $listings }) { predictions { category { id } probability } } }`;
const CLASSIFY = `query ($model: String!, $listings: [TextInput!]!) {
  classifyBatch(model: $model, inputs: $listings) { category { id } probability } }`;

/** By brand, by a partner's path, by word, by price and by the model's answer, in turns. */
function ruleAt(at: number, categoryId: string, word: string) {
  const file = (conditions: object) => ({ action: 'FILE', categoryId, conditions });
  const kinds = [
    file({ attributes: [{ name: 'brand', equals: `Brand ${at}` }] }),
    file({ attributes: [{ name: 'type', startsWith: `Shop > Aisle ${at} >` }] }),
    file({ words: [word] }),
    { action: 'LIMIT', categoryId, conditions: { attributes: [{ name: 'price', min: at, max: at + 0.5 }] } },
    { action: 'HOLD', conditions: { branchId: categoryId, belowProbability: 0.3 } },
  ];
  return { name: `Rule ${at}`, ...kinds[at % kinds.length] };
}

async function measure(server: BenchServer, folder: string) {
  for (const name of ['bench', 'ruled']) await server.learn(partFile(folder, 'train'), name);
  const { id, categories } = await server.ask<{ id: string; categories: { nodes: { id: string }[] } }>(
    '{ taxonomy(name: "ruled") { id categories(first: 1000) { nodes { id } } } }',
  );
  const [texts, random] = [(await readPart(folder, 'test')).map(wholeText), seededRandom(1)];
  const words = [...new Set(texts.join(' ').match(/[a-z]{7,}/gi))].reverse();
  const rules = Array.from({ length: RULE_COUNT }, (_, at) =>
    ruleAt(at, categories.nodes[at % categories.nodes.length].id, words[Math.floor(at / 5) % words.length]),
  );
  const created = await server.ask<{ rules: unknown[] | null }>(
    'mutation ($input: CreateRulesInput!) { createRules(input: $input) { rules { id } } }',
    { input: { taxonomyId: id, rules } },
  );
  if (created.rules?.length !== RULE_COUNT) throw new Error('The rules were refused.');

  let count = 0;
  const value = () => Math.floor(random() * VALUE_COUNT);
  const nextListing = (query: string) => ({
    ...(query === STORE && { externalId: `${count}` }),
    text: `${texts[count % texts.length]} ${count++}`,
    attributes: { brand: `Brand ${value()}`, type: `Shop > Aisle ${value()} > Shelf`, price: value() },
  });
  const sending = (query: string, model: string, batchCount: number) => () => {
    const all = Array.from({ length: batchCount }, () =>
      Array.from({ length: REQUEST_SIZE }, () => nextListing(query)),
    );
    return rate(batchCount * REQUEST_SIZE, async () => {
      for (const listings of all) await server.ask(query, { model, listings });
    });
  };
  return [
    ['classifyBatch', ...(await sideBySide(sending(CLASSIFY, 'ruled', 20), sending(CLASSIFY, 'bench', 20)))],
    ['createPredictions', ...(await sideBySide(sending(STORE, 'ruled', 4), sending(STORE, 'bench', 4)))],
  ];
}

export async function studyRules(folder: string, scratch: string): Promise<void> {
  printTable(
    `${folder}: listings a second, medians of ${ROUNDS} rounds`,
    ['Request', `With ${shown(RULE_COUNT)} rules`, 'With none', 'Ratio'],
    await withServer(mkdtempSync(join(scratch, 'rules-')), (server) => measure(server, folder)),
  );
}
