import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { count, moment } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Importer } from './importer.js';

const TAXONOMIES = graphql(
  `
    query Taxonomies($after: String) {
      taxonomies(after: $after) {
        totalCount
        nodes {
          id
          name
          createdAt
          categories(first: 0) {
            totalCount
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

export default function Taxonomies() {
  const query = usePages(TAXONOMIES, {}, ({ taxonomies }) => taxonomies);
  return (
    <Page title="Taxonomies" lead="A taxonomy is the tree of categories that listings are filed into.">
      {useMay('MANAGE') && <Importer />}
      <Card title="Stored taxonomies">
        <Paged
          query={query}
          empty={
            <>
              There is no taxonomy yet. One also grows from the labels of{' '}
              <Link href="/corpora">a corpus</Link>.
            </>
          }
        >
          {(taxonomies) => (
            <Table
              label="Taxonomies"
              rows={taxonomies}
              keyOf={byId}
              columns={[
                { title: 'Name', cell: ({ id, name }) => <Link href={`/taxonomies/${id}`}>{name}</Link> },
                {
                  title: 'Categories',
                  kind: 'number',
                  cell: ({ categories }) => count(categories.totalCount),
                },
                { title: 'Created', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
              ]}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
