import { pathKey, type CategoryPath, type TaxonomyCategory } from '../../engine/base.js';
import { placeInTaxonomy } from '../../engine/classify.js';
import type { Model } from '../../engine/model.js';
import { CategoryFinder } from '../../formats/base/category-ids.js';
import type { AnsweringModel } from '../../formats/documents/row-answers.js';
import { classify, type ClassifyOptions } from '../../formats/library.js';

/** The categories that the model can answer, in today's taxonomy where one is given. */
export function categoriesOf(
  model: Model,
  { taxonomy }: Pick<ClassifyOptions, 'taxonomy'>,
): readonly TaxonomyCategory[] {
  return taxonomy ? placeInTaxonomy(model, taxonomy).categories : model.categories;
}

/** A model file, as the writers of classified files see it. */
export function answeringModel(model: Model, options: ClassifyOptions): AnsweringModel {
  const known = new Map(categoriesOf(model, options).map((category) => [pathKey(category.path), category]));
  const withId = (path: CategoryPath) => ({ path, externalId: known.get(pathKey(path))?.externalId ?? null });
  // A model without machines lists every assignable category. Any other cannot tell of a parent.
  const isAssignable = (path: CategoryPath): boolean =>
    known.get(pathKey(path))?.assignable ?? (known.has(pathKey(path)) || model.parameters !== null);
  return {
    hasTopics: model.topics !== null,
    answersByName: model.names !== null,
    ownIds: new Set([...known.values()].flatMap(({ externalId }) => externalId ?? [])),
    knows: new CategoryFinder([...known.values()]).knows,
    async answer(texts) {
      const answers = await classify(model, texts, { ...options, top: 1 });
      return answers.map(
        ({ category: path, probability, abstention, fallback, categories, basis, measured }) => {
          const category = path && withId(path);
          return {
            category,
            categories: categories?.map((each) => withId(each.category)) ?? (category ? [category] : []),
            probability,
            abstention,
            fallback: fallback && {
              ...withId(fallback.category),
              assignable: isAssignable(fallback.category),
            },
            basis,
            measured,
          };
        },
      );
    },
  };
}
