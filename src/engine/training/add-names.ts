// Lets a model with machines answer the categories of its taxonomy that have no documents, now or when they are added.
import type { Encoder } from '../base/encoder.js';
import { pathKey } from '../base/paths.js';
import type { TaxonomyCategory } from '../base/taxonomy.js';
import { packEvidence } from '../evaluation/evidence.js';
import { measure } from '../evaluation/metrics.js';
import { oncePerProduct } from '../evaluation/outcome.js';
import { ownPlacement } from '../evaluation/placement.js';
import { nameGroupOf, type Model } from '../model/model.js';
import { learnMatching } from '../names/matching.js';
import { passageOf } from '../names/passage.js';
import { namedCategoryOf, unlearntAmong } from '../names/wordings.js';
import { judgeWithNames } from '../serving/name-outcomes.js';
import type { TrainingInput } from '../training-set/training-set.js';
import type { TrainingResult } from './build-model.js';

/** Enough for the texts' mean vector and the rarity of their letters. The first are a random sample. */
const SAMPLE_SIZE = 500;

export async function addNames(
  { model: trained, heldOut, statistics }: TrainingResult,
  { encoderTexts, positions }: TrainingInput,
  taxonomy: readonly TaxonomyCategory[],
  encoder: Encoder,
  signal?: AbortSignal,
): Promise<TrainingResult> {
  const byPath = new Map(taxonomy.map((category) => [pathKey(category.path), category]));
  const added = unlearntAmong(
    taxonomy,
    trained.categories.map(({ path }) => path),
  );
  const named = [
    ...trained.categories.map(({ path }) => ({ ...byPath.get(pathKey(path)), path })),
    ...added,
  ].map((category) => namedCategoryOf(category, trained.settings.language));
  const passages = encoderTexts.slice(0, SAMPLE_SIZE).map((text) => passageOf(text, false));
  const { matching } = await learnMatching(passages, named, encoder, { signal });
  const group = nameGroupOf(trained);
  const categories = [
    ...trained.categories,
    ...added.map(({ path }) => ({ path, externalId: null, documentCount: 0, group })),
  ];
  const zeros = added.map(() => 0);
  const padded = <Counts extends { readonly categorySizes: readonly number[] }>(counts: Counts): Counts => ({
    ...counts,
    categorySizes: [...counts.categorySizes, ...zeros],
  });
  const model: Model = {
    ...trained,
    categories,
    sampledFrom: trained.sampledFrom && padded(trained.sampledFrom),
    names: { matching, otherWords: named.map(({ otherWords }) => otherWords), memory: null },
  };
  if (added.length === 0) return { model, heldOut, statistics };

  // The new categories take a little from the others, and the report has to show that.
  const textAt = new Map(Array.from(positions, (position, at) => [position, encoderTexts[at]]));
  const texts = heldOut.outcomes.map(({ document }) => textAt.get(document) as string);
  const outcomes = await judgeWithNames(model, ownPlacement(model), texts, heldOut.outcomes, () =>
    Promise.resolve(encoder),
  );
  const judged = { ...heldOut, categories, outcomes };
  const warning = `Categories with no documents, which the model knows only by name: ${added.length.toLocaleString('en')}. Its figures do not measure those.`;
  return {
    model: {
      ...model,
      warnings: [...model.warnings, warning],
      evaluation: outcomes.length > 0 ? measure(judged) : null,
      evidence: packEvidence(model.supportsProbabilities ? oncePerProduct(outcomes) : [], categories.length),
    },
    heldOut: judged,
    statistics: () => {
      const { byCategory, ...counts } = statistics();
      const start = Int32Array.from([...byCategory.start, ...zeros.map(() => byCategory.index.length)]);
      return padded({ ...counts, byCategory: { ...byCategory, start } });
    },
  };
}
