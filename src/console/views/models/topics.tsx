import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAll } from '../../client/hooks.js';
import { Loaded } from '../../parts/states.js';
import { CURVE_POINT } from '../../plots/precision-recall.js';
import { TopicCurves } from '../../plots/topic-curves.js';
import { useLearntSizes } from './learnt-sizes.js';

const TOPICS = graphql(
  `
    query Topics($model: String!, $after: String) {
      model(ref: $model) {
        topics(first: 1000, after: $after) {
          nodes {
            costRatio
            threshold
            category {
              id
              path
            }
            curve {
              ...CurvePoint
            }
          }
          pageInfo {
            ...NextPage
          }
        }
      }
    }
  `,
  [CURVE_POINT, NEXT_PAGE],
);

export function Topics({ model, beta }: { model: string; beta: unknown }) {
  const sizes = useLearntSizes(model).data;
  return (
    <Loaded
      query={useAll(TOPICS, { model }, (data) => data.model?.topics)}
      empty="Only a multi-label model has topics."
    >
      {(topics) => (
        <TopicCurves
          title="Precision and recall over j"
          lead="j is the cost of a false negative, relative to a false positive. Training chose the j with the best F."
          beta={beta}
          topics={topics.map(({ category, curve, costRatio, threshold }) => ({
            path: category.path,
            curves: [curve],
            chosen: costRatio,
            threshold,
            documentCount: sizes?.get(category.id),
          }))}
        />
      )}
    </Loaded>
  );
}
