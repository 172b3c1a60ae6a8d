import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAll } from '../../client/hooks.js';

const TRAINING_SIZES = graphql(
  `
    query TrainingSizes($model: String!, $after: String) {
      model(ref: $model) {
        categories(first: 1000, after: $after) {
          nodes {
            mergedDocumentCount
            category {
              id
            }
          }
          pageInfo {
            ...NextPage
          }
        }
      }
    }
  `,
  [NEXT_PAGE],
);

/** By the id of each category that the model answers: how many documents it learnt from. */
export function useLearntSizes(model: string) {
  const query = useAll(TRAINING_SIZES, { model }, (data) => data.model?.categories);
  return {
    ...query,
    data:
      query.data &&
      new Map(query.data.map(({ category, mergedDocumentCount }) => [category.id, mergedDocumentCount])),
  };
}
