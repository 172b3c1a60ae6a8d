import type { TextInput } from '../base/document.js';
import type { OpenEncoder, WithEncoders } from '../base/encoder.js';
import { pathKey, type CategoryPath } from '../base/paths.js';
import { ownPlacement, type Placement } from '../evaluation/placement.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import type { Explanation, MeaningWeight } from './classification.js';
import { encodeTexts } from './encode-texts.js';
import { explainByName } from './explain-by-name.js';
import { localClassifier } from './pool.js';

const membersByPlacement = new WeakMap<Placement, ReadonlyMap<string, readonly number[]>>();

/** The model's categories by the key of their place. Merged ones share a key. */
function membersByKey({ paths }: Placement): Map<string, number[]> {
  const members = new Map<string, number[]>();
  paths.map(pathKey).forEach((key, at) => members.get(key)?.push(at) ?? members.set(key, [at]));
  return members;
}

/** Keeps the log odds finite. */
const LEAST_PROBABILITY = 1e-6;

const logOddsOf = (probability: number): number =>
  Math.log((probability + LEAST_PROBABILITY) / (1 - probability + LEAST_PROBABILITY));

async function meaningWeight(
  model: Model,
  text: TextInput,
  category: number,
  open: OpenEncoder,
): Promise<MeaningWeight | null> {
  const classifier = localClassifier(model);
  const isInDoubt = classifier.answer([text], 1, null)[0].doubts?.[0];
  const vector = isInDoubt ? await encodeTexts(model, [text], open) : undefined;
  const part = vector && classifier.meaningPart(text, vector, category);
  if (!part) return null;
  const { fromWords, fused, similarity } = part;
  return {
    // Words that say nothing leave every category as likely as any other.
    weight: logOddsOf(fused) - logOddsOf(fromWords ?? 1 / machineCategoryCount(model)),
    probabilityFromWords: model.supportsProbabilities ? fromWords : null,
    similarity,
  };
}

/** Why the model takes the text for a category that it has suggested. Null where it has no such category. */
export async function explain(
  model: Model,
  text: TextInput,
  path: CategoryPath,
  { openEncoder, placement = ownPlacement(model) }: WithEncoders & { readonly placement?: Placement },
): Promise<Explanation | null> {
  const byKey = membersByPlacement.get(placement) ?? membersByKey(placement);
  membersByPlacement.set(placement, byKey);
  const members = byKey.get(pathKey(path));
  if (!members) return null;
  const learnt = members.filter((member) => member < machineCategoryCount(model));
  if (learnt.length === 0) return explainByName(model, placement, text, members[0], openEncoder);
  const { category, ...fromWords } = localClassifier(model).explain(text, learnt);
  if (!model.parameters?.meaning) return fromWords;
  return { ...fromWords, meaning: await meaningWeight(model, text, category, openEncoder) };
}
