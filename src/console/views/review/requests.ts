import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE } from '../../client/hooks.js';

export const QUEUE = graphql(
  `
    query ReviewQueue($maxProbability: Float, $session: String, $after: String) {
      reviewQueue(maxProbability: $maxProbability, session: $session, first: 20, after: $after) {
        totalCount
        nodes {
          id
          externalId
          title
          text
          description
          account {
            name
          }
          taxonomy {
            name
          }
          category {
            path
            retired
          }
          prediction {
            id
            categories {
              category {
                path
              }
            }
            suggestions {
              probability
              category {
                id
                path
                retired
              }
            }
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

export type QueuedListing = ResultOf<typeof QUEUE>['reviewQueue']['nodes'][number];

export const CONFIRM = graphql(`
  mutation Confirm($input: ConfirmPredictionsInput!) {
    confirmPredictions(input: $input) {
      feedback {
        categories {
          path
        }
      }
      userErrors {
        message
      }
    }
  }
`);

export const CORRECT = graphql(`
  mutation Correct($input: CorrectPredictionsInput!) {
    correctPredictions(input: $input) {
      feedback {
        categories {
          path
        }
      }
      userErrors {
        message
      }
    }
  }
`);
