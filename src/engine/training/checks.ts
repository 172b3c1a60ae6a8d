import { EngineError } from '../errors.js';
import type { Settings } from '../settings.js';
import type { Corpus } from './corpus.js';

export function checkFeaturesRemain({ termKinds, documentFrequencies }: Corpus, settings: Settings): void {
  const { words, phrases, letters } = settings.blockWeights;
  const blockWeights = [words, phrases, letters];
  const occurring = termKinds.filter((_, term) => documentFrequencies[term] > 0);
  if (occurring.some((kind) => blockWeights[kind] > 0)) return;
  if (occurring.length > 0) {
    throw new EngineError(
      'INVALID_SETTINGS',
      'The setting "blockWeights" leaves no features: every kind of term in these documents has weight 0.',
      'blockWeights',
    );
  }
  throw new EngineError(
    'INVALID_SETTINGS',
    'The settings "wordNgrams" and "letterNgrams" leave no features: no such n-gram recurs in these documents. Lower their min.',
    'wordNgrams',
  );
}
