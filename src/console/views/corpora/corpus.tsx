import { Link, useLocation, useParams } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useOne } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { ActionDialog } from '../../parts/action-dialog.js';
import { counted } from '../../parts/format.js';
import { NotFound, Page, PageOf, Tabs } from '../../parts/page.js';
import { Training } from '../../parts/training.js';
import { urlOf } from '../../parts/url-state.js';
import { ClassSizes } from './class-sizes.js';
import { Documents } from './documents.js';
import { LabelCheck } from './label-check.js';
import { Labelling } from './labelling.js';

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

const DELETE = graphql(`
  mutation DeleteCorpus($input: DeleteCorpusInput!) {
    deleteCorpus(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

export default function Corpus() {
  const [{ id, tab = '' }, [, navigate]] = [useParams<{ id: string; tab?: string }>(), useLocation()];
  const query = useOne(CORPUS, { id }, ({ node }) => node?.__typename === 'Corpus' && node);
  const [mayManage, mayAnalyze] = [useMay('MANAGE'), useMay('ANALYZE')];
  const url = `/corpora/${id}`;
  const links = {
    Overview: url,
    ...(mayAnalyze && { Documents: `${url}/documents` }),
    ...(mayManage && { Label: `${url}/label` }),
  };
  if (tab && !Object.values(links).includes(`${url}/${tab}`)) return <NotFound />;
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
          actions={
            mayManage && (
              <>
                <Link className="button" href={urlOf('/corpora', { corpus: name })}>
                  Add a file
                </Link>
                <ActionDialog
                  verb="Delete"
                  title={`Delete ${name}`}
                  isDangerous
                  mutation={DELETE}
                  inputOf={() => ({ id })}
                  onDone={() => navigate('/corpora')}
                >
                  <p>
                    Its {counted(documentCount, 'document')} go with it. Models that learnt from it keep
                    working. This cannot be undone.
                  </p>
                </ActionDialog>
              </>
            )
          }
        >
          {mayAnalyze && <Tabs label="Corpus" links={links} />}
          {tab === '' && (
            <>
              {mayManage && <Training from="corpus" source={{ id, name }} />}
              <ClassSizes corpus={name} taxonomy={taxonomy.name} />
              {mayAnalyze && <LabelCheck corpus={{ id, name }} taxonomy={taxonomy.name} />}
            </>
          )}
          {tab === 'documents' && <Documents corpusId={id} taxonomy={taxonomy.name} />}
          {tab === 'label' && <Labelling corpusId={id} taxonomy={taxonomy.name} />}
        </Page>
      )}
    </PageOf>
  );
}
