// The lists of corpora, taxonomies, accounts and model versions that several views offer as choices.
import type { ResultOf } from 'gql.tada';
import { graphql } from './graphql.js';
import { NEXT_PAGE, useAll } from './hooks.js';

const CORPORA = graphql(
  `
    query CorpusNames($after: String) {
      corpora(first: 1000, after: $after) {
        nodes {
          id
          name
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

const VERSIONS = graphql(
  `
    query VersionNames($after: String) {
      models(first: 1000, after: $after) {
        nodes {
          id
          name
          version
          aliases
          recentListingCount
          taxonomy {
            id
            name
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

const TAXONOMIES = graphql(
  `
    query TaxonomyNames($after: String) {
      taxonomies(first: 1000, after: $after) {
        nodes {
          id
          name
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

const ACCOUNTS = graphql(
  `
    query Accounts($after: String) {
      accounts(first: 1000, after: $after) {
        nodes {
          id
          name
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

export type ListedVersion = ResultOf<typeof VERSIONS>['models']['nodes'][number];
export type Version = Pick<ListedVersion, 'id' | 'name' | 'version' | 'aliases'>;

export interface Named {
  readonly id: string;
  readonly name: string;
}

export const PRODUCTION = 'production';

export const useCorpora = () => useAll(CORPORA, {}, ({ corpora }) => corpora);

export const useTaxonomies = () => useAll(TAXONOMIES, {}, ({ taxonomies }) => taxonomies);

export const useAccounts = () => useAll(ACCOUNTS, {}, ({ accounts }) => accounts);

/** All model versions, newest first. */
export const useVersions = () => useAll(VERSIONS, {}, ({ models }) => models);

export const useVersionsIn = ({ id }: Named): ListedVersion[] =>
  useVersions().data?.filter(({ taxonomy }) => taxonomy.id === id) ?? [];

export const referenceTo = ({ name, version }: Pick<Version, 'name' | 'version'>): string =>
  `${name}@${version}`;

/** The version that a view shows until the user chooses one: in production under the busiest name, or else the oldest. */
export function defaultVersion(versions: readonly ListedVersion[]): ListedVersion {
  const byName = [...Map.groupBy(versions.toReversed(), ({ name }) => name).values()].map((own) => ({
    live: own.find(({ aliases }) => aliases.includes(PRODUCTION)),
    use: own.reduce((sum, { recentListingCount }) => sum + recentListingCount, 0),
  }));
  return byName.sort((a, b) => b.use - a.use).find(({ live }) => live)?.live ?? versions[0];
}
