import { Link, useParams } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useOne } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { counted } from '../../parts/format.js';
import { Page, PageOf } from '../../parts/page.js';
import { ClassSizes } from './class-sizes.js';
import { LabelCheck } from './label-check.js';
import { Training } from './training.js';

const CORPUS = graphql(`
  query Corpus($id: ID!) {
    node(id: $id) {
      __typename
      ... on Corpus {
        id
        name
        documentCount
        taxonomy {
          id
          name
        }
      }
    }
  }
`);

export default function Corpus() {
  const { id } = useParams<{ id: string }>();
  const query = useOne(CORPUS, { id }, ({ node }) => node?.__typename === 'Corpus' && node);
  const [mayManage, mayAnalyze] = [useMay('MANAGE'), useMay('ANALYZE')];
  return (
    <PageOf kind="Corpus" query={query}>
      {({ name, documentCount, taxonomy }) => (
        <Page
          title={name}
          lead={
            <>
              A corpus of {counted(documentCount, 'document')}, in the taxonomy{' '}
              <Link href={`/taxonomies/${taxonomy.id}`}>{taxonomy.name}</Link>.
            </>
          }
        >
          {mayManage && <Training corpus={{ id, name }} />}
          <ClassSizes corpus={name} taxonomy={taxonomy.name} />
          {mayAnalyze && <LabelCheck corpus={{ id, name }} />}
        </Page>
      )}
    </PageOf>
  );
}
