// Whether a day's predictions differ from what the model's training data predicts.
import { expectedProfile, findDrift, type TrafficProfile } from '../../../engine/inspect.js';
import { groupBy } from '../../base/group-by.js';
import type { LoadedModel } from '../../caches/loaded-model.js';
import type { Tree, TreeCategory } from '../../caches/tree.js';
import type { Transaction } from '../../database/database.js';
import type { Model, ModelDay } from '../../database/generated/client.js';
import { announce, modelInEvent } from '../../webhooks/events.js';
import { startOf } from './day-totals.js';
import { CATEGORY_COUNTS, WARNED_SIGNS } from './stored-json.js';

type Day = ModelDay & { readonly model: Model };

export const sharesOf = (day: Day) => ({
  meanConfidence: day.model.supportsProbabilities ? day.confidenceSum / day.volume : null,
  unknownWordShare: day.wordCount > 0 ? day.unknownWordCount / day.wordCount : null,
});

/** Most frequent first. With a `depth`, categories below it count as their ancestor at that depth. */
export function categoryMix(day: ModelDay, tree: Tree, depth = Infinity) {
  const lifted = Object.entries(CATEGORY_COUNTS.read(day.categoryCounts)).flatMap(([id, count]) => {
    let category = tree.byId.get(Number(id));
    while (category?.parent && category.path.length > depth) category = category.parent;
    return category ? { category, count } : [];
  });
  return [...groupBy(lifted, (each): TreeCategory => each.category)]
    .map(([category, parts]) => ({ category, count: parts.reduce((sum, { count }) => sum + count, 0) }))
    .map((each) => ({ ...each, share: each.count / day.volume }))
    .sort((a, b) => b.count - a.count || a.category.id - b.category.id);
}

const profiles = new WeakMap<object, TrafficProfile>();

/** The traffic that the version's training data predicts, against which each day is checked for drift. */
export function expectedOf({ trained, placedIn }: LoadedModel, tree: Tree): TrafficProfile {
  const { placement } = placedIn(tree);
  const profile = profiles.get(placement) ?? expectedProfile(trained, placement);
  profiles.set(placement, profile);
  return profile;
}

export function driftOf(day: Day, loaded: LoadedModel, tree: Tree) {
  const mix = new Map(categoryMix(day, tree, 1).map(({ category, count }) => [category.name, count]));
  return findDrift({ ...sharesOf(day), mix }, day.volume, expectedOf(loaded, tree));
}

/** Each sign is announced once a day, when it first shows. */
export function announceDrift(
  transaction: Transaction,
  day: Day,
  loaded: LoadedModel,
  tree: Tree,
): Promise<void> {
  return announce(transaction, 'DRIFT_WARNING', async () => {
    const warned = day.warnedSigns === null ? [] : WARNED_SIGNS.read(day.warnedSigns);
    const fresh = driftOf(day, loaded, tree).filter(({ sign }) => !warned.includes(sign));
    if (fresh.length > 0)
      await transaction.modelDay.update({
        where: { modelId_day: { modelId: day.modelId, day: day.day } },
        data: { warnedSigns: WARNED_SIGNS.write([...warned, ...fresh.map(({ sign }) => sign)]) },
      });
    const date = startOf(day.day).toISOString().split('T')[0];
    return fresh.map(({ sign, message }) => ({
      accountId: null,
      subject: ['model', day.modelId],
      data: { ...modelInEvent(day.model), date, sign, message },
    }));
  });
}
