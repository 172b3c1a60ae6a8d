import { pathKey, type CategoryPath } from '../base/paths.js';
import type { Placement } from '../evaluation/placement.js';
import type { Model } from '../model/model.js';
import type { AnswerBasis } from './classification.js';

const known = new WeakMap<Placement, ReadonlyMap<CategoryPath, AnswerBasis>>();

/** Keyed by the placement's own path arrays. Merged categories have examples if any of them has. */
export function basesIn({ categories }: Model, placement: Placement): ReadonlyMap<CategoryPath, AnswerBasis> {
  let bases = known.get(placement);
  if (!bases) {
    const { paths } = placement;
    const learnt = new Set(paths.filter((_, at) => categories.at(at)?.documentCount).map(pathKey));
    bases = new Map(paths.map((path) => [path, learnt.has(pathKey(path)) ? 'EXAMPLES' : 'NAME']));
    known.set(placement, bases);
  }
  return bases;
}

/** Whether held-out documents have tested the probability of such an answer. Beside machines, none tests a name. */
export function isMeasured(model: Model, basis: AnswerBasis | null): boolean {
  return model.supportsProbabilities && model.evaluation !== null && !(model.parameters && basis === 'NAME');
}
