import { useParams } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useOne } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { Checkbox } from '../../parts/form.js';
import { counted } from '../../parts/format.js';
import { Card, Page, PageOf, Tabs } from '../../parts/page.js';
import { SearchField } from '../../parts/search-field.js';
import { Empty, Loaded } from '../../parts/states.js';
import { byId } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Category } from './category.js';
import { useCategory } from './chosen-category.js';
import { NoLabels } from './no-labels.js';
import { Rules } from './rules.js';
import { Matches, Roots } from './tree.js';

const TAXONOMY = graphql(`
  query Taxonomy($id: ID!) {
    node(id: $id) {
      __typename
      ... on Taxonomy {
        id
        name
        categories(first: 0) {
          totalCount
        }
      }
    }
  }
`);

function Browser({ taxonomy }: { taxonomy: { id: string; name: string } }) {
  const { categoryId } = useParams<{ categoryId?: string }>();
  const chosen = useCategory(taxonomy.name, categoryId);
  const [[search, setSearch], [retired, setRetired]] = [useParameter('search'), useParameter('retired')];
  const includeRetired = retired !== '';
  const lineage = chosen.data ? [...chosen.data.ancestors, chosen.data].map(byId) : [];
  const tree = { taxonomy, lineage, includeRetired };
  return (
    <div className="columns browser">
      <Card title="Categories">
        <SearchField label="Search the categories, by name or id" initial={search} onSearch={setSearch} />
        {!search && (
          <Checkbox
            label="Show retired ones"
            checked={includeRetired}
            onChange={({ target }) => setRetired(target.checked ? 'true' : '')}
          />
        )}
        <div className="tree">
          <div className="tree-row tree-head" aria-hidden>
            <span>Documents</span>
            <span>Published</span>
          </div>
          {search ? <Matches tree={tree} search={search} /> : <Roots tree={tree} />}
        </div>
      </Card>
      <div className="stack">
        {categoryId ? (
          <Loaded query={chosen}>
            {(category) => <Category key={category.id} taxonomy={taxonomy} category={category} />}
          </Loaded>
        ) : (
          <Empty>Choose a category to see what it holds.</Empty>
        )}
      </div>
    </div>
  );
}

export default function Taxonomy() {
  const { id, categoryId } = useParams<{ id: string; categoryId?: string }>();
  const mayManage = useMay('MANAGE');
  const url = `/taxonomies/${id}`;
  const query = useOne(TAXONOMY, { id }, ({ node }) => node?.__typename === 'Taxonomy' && node);
  return (
    <PageOf kind="Taxonomy" query={query}>
      {(taxonomy) => (
        <Page
          title={taxonomy.name}
          lead={`A taxonomy of ${counted(taxonomy.categories.totalCount, 'category', 'categories')}. Counts include all that lies below.`}
        >
          {mayManage && (
            <Tabs
              label="Taxonomy"
              links={{
                Categories: categoryId?.includes(':') ? `${url}/${categoryId}` : url,
                Rules: `${url}/rules`,
                'Start a model': `${url}/start`,
              }}
            />
          )}
          {mayManage && categoryId === 'rules' ? (
            <Rules taxonomy={taxonomy} />
          ) : mayManage && categoryId === 'start' ? (
            <NoLabels taxonomy={taxonomy} />
          ) : (
            <Browser taxonomy={taxonomy} />
          )}
        </Page>
      )}
    </PageOf>
  );
}
