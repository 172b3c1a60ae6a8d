import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useTaxonomies } from '../../client/lists.js';
import { CategoryFilter } from '../../parts/category-filter.js';
import { TaxonomySelect } from '../../parts/choosers.js';
import { Card } from '../../parts/page.js';
import { SearchField } from '../../parts/search-field.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Badge, Categories, Excerpt } from '../../parts/values.js';
import { ListingActions } from './listing-actions.js';

const LISTINGS = graphql(
  `
    query StoredListings($taxonomyId: ID, $categoryId: ID, $search: String, $after: String) {
      listings(taxonomyId: $taxonomyId, categoryId: $categoryId, search: $search, first: 25, after: $after) {
        nodes {
          id
          externalId
          title
          text
          description
          published
          withdrawn
          held
          filer
          reviewReason
          updatedAt
          rule {
            name
          }
          category {
            path
          }
          account {
            name
          }
          taxonomy {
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

type Listing = ResultOf<typeof LISTINGS>['listings']['nodes'][number];

function State({ of: { published, withdrawn, held, reviewReason } }: { of: Listing }) {
  const visibility = published ? 'Published' : withdrawn ? 'Withdrawn' : held ? 'Held' : 'Private';
  return (
    <>
      <Badge tone={published ? 'good' : undefined}>{visibility}</Badge>
      {reviewReason && <Badge tone="warn">To review</Badge>}
    </>
  );
}

function Place({ of: { category, filer, rule } }: { of: Listing }) {
  return (
    <>
      <Categories list={category ? [category] : []} />
      {filer && (
        <small>
          {filer === 'RULE' && rule ? `By the rule “${rule.name}”` : `By a ${filer.toLowerCase()}`}
        </small>
      )}
    </>
  );
}

export function StoredListings() {
  const [[search, setSearch], [taxonomyId, setTaxonomyId], [categoryId, setCategoryId]] = [
    useParameter('search'),
    useParameter('taxonomy'),
    useParameter('category'),
  ];
  const variables = {
    search: search || null,
    taxonomyId: taxonomyId || null,
    categoryId: categoryId || null,
  };
  const query = usePages(LISTINGS, variables, ({ listings }) => listings, { keepsPrevious: true });
  const taxonomies = useTaxonomies().data ?? [];
  const taxonomy = taxonomies.find(({ id }) => id === taxonomyId || taxonomies.length === 1);
  function chooseTaxonomy(id: string): void {
    setCategoryId('');
    setTaxonomyId(id);
  }
  return (
    <Card title="Newest first">
      <div className="fields">
        <SearchField label="Search" initial={search} onSearch={setSearch} />
        <TaxonomySelect value={taxonomyId} onChange={chooseTaxonomy} />
        {taxonomy && <CategoryFilter key={taxonomy.id} label="In the category" taxonomy={taxonomy.name} />}
      </div>
      <Paged
        query={query}
        empty={
          search || taxonomyId || categoryId
            ? 'No listing matches.'
            : 'No listing is stored yet. Import a file, or let a partner send some.'
        }
      >
        {(listings) => (
          <Table
            label="Listings"
            rows={listings}
            keyOf={byId}
            columns={[
              {
                title: 'Listing',
                kind: 'text',
                cell: (listing) => (
                  <>
                    <Excerpt of={listing} />
                    <small>
                      {listing.externalId}, from {listing.account.name}
                    </small>
                  </>
                ),
              },
              { title: 'Filed under', cell: (listing) => <Place of={listing} /> },
              { title: 'State', cell: (listing) => <State of={listing} /> },
              { title: 'Actions', kind: 'controls', cell: (listing) => <ListingActions of={listing} /> },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
