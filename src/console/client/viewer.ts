import type { ResultOf } from 'gql.tada';
import { createContext, use } from 'react';
import { graphql, type Scope } from './graphql.js';

export const VIEWER = graphql(`
  query Viewer {
    viewer {
      keyName
      scopes
      limits {
        corpora
        models
      }
    }
  }
`);

export const ViewerContext = createContext<ResultOf<typeof VIEWER>['viewer']>({
  keyName: '',
  scopes: [],
  limits: null,
});

/** Whether the key has any of these scopes. */
export function useMay(...wanted: Scope[]): boolean {
  return use(ViewerContext).scopes.some((scope) => wanted.includes(scope));
}
