import { categoryKey, type CategoryPath, type TextInput } from '../document.js';
import type { Model } from '../model.js';
import { ownPlacement } from '../placement.js';
import { localClassifier } from '../serving/batches.js';
import type { Explanation } from './explainer.js';

/** Why the model takes the text for a category that it has suggested. Null where it has no such category. */
export function explain(
  model: Model,
  text: TextInput,
  category: CategoryPath,
  { paths } = ownPlacement(model),
): Explanation | null {
  const key = categoryKey(category);
  const members = paths.flatMap((path, at) =>
    path.at(-1) === category.at(-1) && categoryKey(path) === key ? [at] : [],
  );
  return members.length > 0 ? localClassifier(model).explain(text, members) : null;
}
