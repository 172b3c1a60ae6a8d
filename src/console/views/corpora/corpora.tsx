import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { count, moment } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Importer } from './importer.js';

const CORPORA = graphql(
  `
    query Corpora($after: String) {
      corpora(after: $after) {
        totalCount
        nodes {
          id
          name
          documentCount
          createdAt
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

export default function Corpora() {
  const query = usePages(CORPORA, {}, ({ corpora }) => corpora);
  return (
    <Page title="Corpora" lead="A corpus holds the labelled examples that a model learns from.">
      {useMay('MANAGE') && <Importer />}
      <Card title="Stored corpora">
        <Paged query={query} empty="There is no corpus yet.">
          {(corpora) => (
            <Table
              label="Corpora"
              rows={corpora}
              keyOf={byId}
              columns={[
                { title: 'Name', cell: ({ id, name }) => <Link href={`/corpora/${id}`}>{name}</Link> },
                {
                  title: 'Taxonomy',
                  cell: ({ taxonomy }) => <Link href={`/taxonomies/${taxonomy.id}`}>{taxonomy.name}</Link>,
                },
                { title: 'Documents', kind: 'number', cell: ({ documentCount }) => count(documentCount) },
                { title: 'Created', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
              ]}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
