import type { Model } from '../model.js';
import { TERM_KINDS, type TermKind } from '../text/terms.js';
import { normalizeText } from '../text/tokenizer.js';
import { spellTerms, type Vocabulary } from './vocabulary.js';

export interface Term {
  readonly text: string;
  readonly kind: TermKind;
  readonly documentFrequency: number;
}

export interface TermQuery {
  /** Keeps the terms that contain this, whatever its case. */
  readonly search?: string;
  readonly kind?: TermKind;
  readonly offset: number;
  readonly limit: number;
}

const spellingsOf = new WeakMap<Vocabulary, readonly string[]>();

export function vocabularySize(model: Model): number {
  return model.vocabulary.kinds.length;
}

/** A page of the model's terms, most frequent first. */
export function listTerms({ vocabulary }: Model, query: TermQuery): { totalCount: number; terms: Term[] } {
  const spellings = spellingsOf.get(vocabulary) ?? spellTerms(vocabulary);
  spellingsOf.set(vocabulary, spellings);
  const search = normalizeText(query.search ?? '');
  const terms: Term[] = [];
  let totalCount = 0;
  spellings.forEach((text, term) => {
    const kind = TERM_KINDS[vocabulary.kinds[term]];
    if ((query.kind && kind !== query.kind) || !text.includes(search)) return;
    if (totalCount++ >= query.offset && terms.length < query.limit) {
      terms.push({ text, kind, documentFrequency: vocabulary.documentFrequencies[term] });
    }
  });
  return { totalCount, terms };
}
