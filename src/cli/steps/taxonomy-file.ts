import type { TaxonomyCategory } from '../../engine/base.js';
import { readText } from '../../formats/streams/decode-text.js';
import { readTaxonomy } from '../../formats/taxonomy/read-taxonomy.js';
import { inputBytes, naming } from './input-files.js';

/** Room for Shopify's whole taxonomy as JSON, which lists each category's attributes too. */
const MAX_FILE_LENGTH = 256 * 2 ** 20;

export async function readTaxonomyText(file: string, encoding?: string): Promise<string> {
  return readText((await inputBytes(file)).bytes, MAX_FILE_LENGTH, 'The taxonomy', encoding);
}

export async function readCategories(file?: string): Promise<TaxonomyCategory[] | undefined> {
  if (file === undefined) return undefined;
  const entries = await naming(file, async () => readTaxonomy(await readTaxonomyText(file)));
  return entries.map((entry) => ({ ...entry, externalId: entry.id }));
}
