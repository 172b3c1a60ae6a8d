// What a reclassification, or a rule that is being previewed, would do to the stored listings.
import type { ReactNode } from 'react';
import { graphql } from '../client/graphql.js';
import { NEXT_PAGE, usePages } from '../client/hooks.js';
import { counted } from './format.js';
import { Paged } from './states.js';
import { Table } from './table.js';
import { Badge, Categories, Excerpt } from './values.js';

const MOVES = graphql(
  `
    query Moves($id: ID!, $after: String) {
      node(id: $id) {
        __typename
        ... on Reclassification {
          moves(first: 10, after: $after) {
            totalCount
            nodes {
              holds
              applied
              from {
                path
              }
              to {
                path
              }
              listing {
                title
                text
                description
              }
            }
            pageInfo {
              ...NextPage
            }
          }
        }
      }
    }
  `,
  [NEXT_PAGE],
);

/** `children` are shown only where there is something to move. */
export function Moves({
  id,
  isApplied,
  children,
}: {
  id: string;
  isApplied?: boolean;
  children?: ReactNode;
}) {
  const query = usePages(MOVES, { id }, ({ node }) => node?.__typename === 'Reclassification' && node.moves);
  return (
    <Paged query={query} empty="No stored listing would move.">
      {(moves) => (
        <>
          {isApplied ? (
            <p className="notice success" role="status">
              The listings have been moved.
            </p>
          ) : (
            <p role="status">{counted(query.totalCount ?? 0, 'stored listing')} would move.</p>
          )}
          {children}
          <Table
            label="Moves"
            rows={moves}
            columns={[
              { title: 'Listing', kind: 'text', cell: ({ listing }) => <Excerpt of={listing} /> },
              { title: 'From', cell: ({ from }) => <Categories list={from ? [from] : []} /> },
              {
                title: 'To',
                cell: ({ to, holds }) =>
                  holds ? <Badge tone="warn">Held for review</Badge> : <Categories list={[to]} />,
              },
              isApplied === true && {
                title: 'Note',
                cell: ({ applied }) => !applied && 'Left alone: it has changed since the preview.',
              },
            ]}
          />
        </>
      )}
    </Paged>
  );
}
