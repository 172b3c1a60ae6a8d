import { graphql } from '../../client/graphql.js';
import { useOne } from '../../client/hooks.js';

const CATEGORY = graphql(`
  query Category($taxonomy: String!, $id: ID!) {
    taxonomy(name: $taxonomy) {
      category(id: $id) {
        id
        name
        slug
        externalId
        path
        description
        synonyms
        retired
        assignable
        documentCount
        listingCount
        ancestors {
          id
          name
        }
      }
    }
  }
`);

export function useCategory(taxonomy: string, id: string | undefined) {
  return useOne(CATEGORY, id ? { taxonomy, id } : null, (data) => data.taxonomy?.category);
}

export interface ChosenCategory {
  readonly taxonomy: { readonly id: string; readonly name: string };
  readonly category: NonNullable<ReturnType<typeof useCategory>['data']>;
}

/** Keeps the search, which is in the URL's parameters. */
export const categoryUrl = (taxonomy: { id: string }, { id }: { id: string }): string =>
  `/taxonomies/${taxonomy.id}/${id}${location.search}`;
