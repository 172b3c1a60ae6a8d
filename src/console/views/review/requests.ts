import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE } from '../../client/hooks.js';

export const QUEUE = graphql(
  `
    query ReviewQueue($maxProbability: Float, $taxonomyId: ID, $session: String, $after: String) {
      reviewQueue(
        maxProbability: $maxProbability
        taxonomyId: $taxonomyId
        session: $session
        first: 20
        after: $after
      ) {
        totalCount
        nodes {
          id
          externalId
          title
          text
          description
          attributes
          updatedAt
          reviewReason
          rule {
            name
          }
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
            categories {
              category {
                id
                path
              }
            }
            suggestions {
              probability
              category {
                id
                path
                retired
                assignable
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

export const REFILE = graphql(`
  mutation RefileListing($input: RefileListingInput!) {
    refileListing(input: $input) {
      feedback {
        id
      }
      listing {
        updatedAt
      }
      warnings
      userErrors {
        message
      }
    }
  }
`);

export const UNDO = graphql(`
  mutation UndoFeedback($input: UndoFeedbackInput!) {
    undoFeedback(input: $input) {
      listing {
        updatedAt
      }
      userErrors {
        message
      }
    }
  }
`);
