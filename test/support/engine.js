import { readFileSync } from 'node:fs';
import { Weigher } from '../../dist/engine/features/weigher.js';
import { spellTerms } from '../../dist/engine/features/vocabulary.js';
import { resolveSettings } from '../../dist/engine/settings.js';
import { TERM_KINDS } from '../../dist/engine/text/terms.js';
import { readCorpus } from '../../dist/engine/training/corpus.js';
import { buildFeatures } from '../../dist/engine/training/features.js';
import { SAMPLE_FILE } from './documents.js';

export const SAMPLE = readFileSync(SAMPLE_FILE, 'utf8').trim().split('\n').map(JSON.parse);

export const ONE_THREAD = { threads: 1 };

/** A row of a matrix, as a map from feature to value. */
export function rowOf({ direct, wordUses, wordFeatures }, row) {
  const values = new Map();
  const add = ({ start, index, value }, at, factor) => {
    for (let entry = start[at]; entry < start[at + 1]; entry++)
      values.set(index[entry], (values.get(index[entry]) ?? 0) + factor * value[entry]);
  };
  add(direct, row, 1);
  for (let use = wordUses.start[row]; use < wordUses.start[row + 1]; use++)
    add(wordFeatures, wordUses.index[use], wordUses.value[use]);
  return values;
}

export async function featuresOf(documents, given = {}) {
  const settings = resolveSettings({ categoryNames: false, ...given });
  const reading = await readCorpus(documents, settings, async () => {});
  return { settings, reading, ...buildFeatures(reading.corpus, new Int32Array(0), settings) };
}

/** Each text's vector, as an object from `KIND:term` to weight. */
export async function vectorsOf(texts, given) {
  const documents = texts.map((text, at) => ({
    ...(typeof text === 'string' ? { text } : text),
    labels: [[`${at}`]],
  }));
  const { settings, reading, termWeights } = await featuresOf(documents, given);
  const { corpus } = reading;
  const spellings = spellTerms(await reading.termTable);
  const matrix = new Weigher(termWeights, settings).weigh(corpus.texts, Int32Array.from(texts.keys()));
  const name = (term) => `${TERM_KINDS[corpus.termKinds[term]]}:${spellings[term]}`;
  return texts.map((_, row) =>
    Object.fromEntries([...rowOf(matrix, row)].map(([term, value]) => [name(term), value])),
  );
}
