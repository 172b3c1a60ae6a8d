// Seeded listings for every category of a large taxonomy, for measuring cost. They say nothing about accuracy.
import { readFile } from 'node:fs/promises';
import { seededRandom } from '../../dist/engine/base/random.js';
import { readTaxonomy } from '../../dist/formats/taxonomy/read-taxonomy.js';
import type { LabelledDocument } from '../../dist/index.js';
import { spell, zipf } from './listings.js';

const DOCUMENTS_PER_CATEGORY = 3;
const MADE_UP_WORDS = 4;
const VOCABULARY_SIZE = 20_000;

/** A listing has its category's name, the name of the parent half of the time, and a few made-up words. */
export async function thinCorpus(taxonomyFile: string): Promise<LabelledDocument[]> {
  const categories = readTaxonomy(await readFile(taxonomyFile, 'utf8'));
  const random = seededRandom(1);
  const anyWord = zipf(VOCABULARY_SIZE);
  const listingIn = (path: readonly string[]): LabelledDocument => {
    const madeUp = Array.from({ length: MADE_UP_WORDS }, () => spell(anyWord(random)));
    return { text: [...madeUp, ...path.slice(random() < 0.5 ? -2 : -1)].join(' '), labels: [path] };
  };
  const oneEach = (): LabelledDocument[] => categories.map(({ path }) => listingIn(path));
  return Array.from({ length: DOCUMENTS_PER_CATEGORY }, oneEach).flat();
}
