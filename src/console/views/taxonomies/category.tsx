import { Fragment, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { count, moment } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Badge, DOCUMENT_TEXT, Excerpt, Stat, Stats } from '../../parts/values.js';
import { Changes } from './changes.js';
import { categoryUrl, type ChosenCategory } from './chosen-category.js';

const LISTINGS = graphql(
  `
    query Listings($id: ID!, $after: String) {
      node(id: $id) {
        __typename
        ... on Category {
          listings(first: 10, after: $after) {
            nodes {
              id
              title
              text
              description
              createdAt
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

const DOCUMENTS = graphql(
  `
    query Documents($id: ID!, $after: String) {
      documents(categoryId: $id, first: 10, after: $after) {
        nodes {
          id
          ...DocumentText
          corpus {
            name
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [DOCUMENT_TEXT, NEXT_PAGE],
);

function Listings({ id }: { id: string }) {
  const query = usePages(LISTINGS, { id }, ({ node }) => node?.__typename === 'Category' && node.listings);
  return (
    <Card title="Published listings">
      <Paged query={query} empty="No listing is published here.">
        {(listings) => (
          <Table
            label="Published listings"
            rows={listings}
            keyOf={byId}
            columns={[
              { title: 'Listing', kind: 'text', cell: (listing) => <Excerpt of={listing} /> },
              { title: 'Created', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}

function Documents({ id }: { id: string }) {
  const query = usePages(DOCUMENTS, { id }, ({ documents }) => documents);
  return (
    <Card title="Training documents">
      <Paged query={query} empty="No document has this label.">
        {(documents) => (
          <Table
            label="Training documents"
            rows={documents}
            keyOf={byId}
            columns={[
              { title: 'Document', kind: 'text', cell: (document) => <Excerpt of={document} /> },
              { title: 'Corpus', cell: ({ corpus }) => corpus.name },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}

export function Category({ taxonomy, category }: ChosenCategory) {
  const { id, name, slug, externalId, ancestors, retired, assignable } = category;
  const top = useRef<HTMLDivElement>(null);
  // On a phone this panel is below the tree, so scroll to it.
  useEffect(() => {
    top.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const trail = ancestors.map((ancestor) => (
    <Fragment key={ancestor.id}>
      <Link href={categoryUrl(taxonomy, ancestor)}>{ancestor.name}</Link> ›{' '}
    </Fragment>
  ));
  return (
    <>
      <div ref={top}>
        <Card
          title={name}
          lead={ancestors.length > 0 ? [trail, name] : 'At the top level'}
          actions={
            (retired || !assignable) && <Badge tone="warn">{retired ? 'Retired' : 'Not assignable'}</Badge>
          }
        >
          <Stats>
            <Stat label="Documents" value={count(category.documentCount)} />
            <Stat label="Published listings" value={count(category.listingCount)} />
          </Stats>
          <small>
            Its slug is <code>{slug}</code>
            {externalId && (
              <>
                , and its external id <code>{externalId}</code>
              </>
            )}
            .
          </small>
          {useMay('MANAGE') && <Changes taxonomy={taxonomy} category={category} />}
        </Card>
      </div>
      {useMay('BROWSE') && <Listings id={id} />}
      {useMay('ANALYZE') && <Documents id={id} />}
    </>
  );
}
