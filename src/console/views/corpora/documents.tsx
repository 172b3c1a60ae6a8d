import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { CategoryFilter } from '../../parts/category-filter.js';
import { Card } from '../../parts/page.js';
import { SearchField } from '../../parts/search-field.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Categories, DOCUMENT_TEXT, Excerpt } from '../../parts/values.js';
import { RefileDocument, useRelabellings } from './relabel.js';

const DOCUMENTS = graphql(
  `
    query CorpusDocuments($corpusId: ID!, $categoryId: ID, $search: String, $after: String) {
      documents(corpusId: $corpusId, categoryId: $categoryId, search: $search, first: 25, after: $after) {
        nodes {
          id
          externalId
          ...DocumentText
          categories {
            id
            path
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

export function Documents({ corpusId, taxonomy }: { corpusId: string; taxonomy: string }) {
  const [[search, setSearch], [categoryId]] = [useParameter('search'), useParameter('category')];
  const variables = { corpusId, categoryId: categoryId || null, search: search || null };
  const query = usePages(DOCUMENTS, variables, ({ documents }) => documents, { keepsPrevious: true });
  const [{ note, notice }, mayManage] = [useRelabellings(), useMay('MANAGE')];
  return (
    <Card title="Documents">
      <div className="fields wide">
        <SearchField label="Search" initial={search} onSearch={setSearch} />
        <CategoryFilter label="In the category" taxonomy={taxonomy} />
      </div>
      {notice}
      <Paged query={query} empty="No document matches.">
        {(documents) => (
          <Table
            label="Documents"
            rows={documents}
            keyOf={byId}
            columns={[
              { title: 'Document', kind: 'text', cell: (document) => <Excerpt of={document} /> },
              { title: 'Label', cell: ({ categories }) => <Categories list={categories} /> },
              documents.some(({ externalId }) => externalId) && {
                title: 'Id',
                cell: ({ externalId }) => externalId,
              },
              mayManage && {
                title: 'Actions',
                kind: 'controls',
                cell: (document) => <RefileDocument document={document} taxonomy={taxonomy} onDone={note} />,
              },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
