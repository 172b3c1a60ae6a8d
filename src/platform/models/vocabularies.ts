import { listTerms, type Term, type TermQuery } from '../../engine/features/term-list.js';
import { type Collection, rowsOf } from '../database/collection.js';
import type { Database } from '../database/database.js';
import type { Vocabulary } from '../database/generated/client.js';
import type { Platform } from '../platform.js';

export function listVocabularies(database: Database) {
  return rowsOf<Vocabulary, object>(database.read.vocabulary, {}, 'desc');
}

/** The terms come from the model's file, most frequent first. */
export async function termsOf(
  { models }: Platform,
  vocabulary: Vocabulary,
  filter: Pick<TermQuery, 'search' | 'kind'>,
): Promise<Collection<Term>> {
  const { classifier } = await models.load(vocabulary.id);
  return {
    slice: ({ after = -1, limit }) => {
      const offset = after + 1;
      const { terms } = listTerms(classifier, { ...filter, offset, limit });
      return terms.map((item, index) => ({ key: offset + index, item }));
    },
    count: () => listTerms(classifier, { ...filter, offset: 0, limit: 0 }).totalCount,
  };
}
