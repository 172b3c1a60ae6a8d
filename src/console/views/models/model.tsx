import type { ResultOf } from 'gql.tada';
import { Link, useParams } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useApi, useOne } from '../../client/hooks.js';
import { referenceTo } from '../../client/lists.js';
import { useMay } from '../../client/viewer.js';
import { MeasuredOnSelect } from '../../parts/choosers.js';
import { counted, moment, percent, settingText } from '../../parts/format.js';
import { Card, NotFound, Page, PageOf, Tabs } from '../../parts/page.js';
import { Empty, Loaded, Warnings } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { urlOf, useParameter } from '../../parts/url-state.js';
import { Aliases, Promote } from './aliases.js';
import { CategoryTable } from './category-table.js';
import { Deletion } from './deletion.js';
import { EVALUATION, type EvaluationTarget } from './evaluation.js';
import { Mistakes } from './mistakes.js';
import { Overview } from './overview.js';
import { Topics } from './topics.js';
import { Vocabulary } from './vocabulary.js';

const MODEL = graphql(`
  query Model($id: ID!) {
    node(id: $id) {
      __typename
      ... on Model {
        id
        name
        version
        aliases
        createdAt
        documentCount
        settings
        warnings
        encoder {
          name
          heldOut {
            scoreWithout
            scoreWith
          }
        }
        retrainingReasons {
          message
        }
        taxonomy {
          name
        }
      }
    }
  }
`);

type Model = Extract<ResultOf<typeof MODEL>['node'], { __typename: 'Model' }>;

const REPORTS = ['', 'mistakes', 'categories'];
const TABS = [...REPORTS, 'vocabulary', 'topics', 'settings'];

function Report({ id, tab, target }: { id: string; tab: string; target: EvaluationTarget }) {
  return (
    <Loaded query={useApi(EVALUATION, target)}>
      {({ model }) =>
        model?.evaluation ? (
          <>
            <Warnings messages={model.evaluation.warnings} />
            {tab === '' && <Overview target={target} evaluation={model.evaluation} />}
            {tab === 'mistakes' && (
              <Mistakes target={target} hasTopics={model.settings.multiLabel === true} />
            )}
            {tab === 'categories' && <CategoryTable target={target} mistakesUrl={`/models/${id}/mistakes`} />}
          </>
        ) : (
          <Empty>This version has no held-out documents. Choose a corpus to measure it on.</Empty>
        )
      }
    </Loaded>
  );
}

function Settings({ settings }: Pick<Model, 'settings'>) {
  return (
    <Card
      title="Settings"
      lead="What training really used. The same settings and documents give the same model."
    >
      <Table
        label="Settings"
        rows={Object.entries(settings).sort(([a], [b]) => a.localeCompare(b))}
        columns={[
          { title: 'Setting', cell: ([name]) => name },
          { title: 'Value', kind: 'text', cell: ([, value]) => <code>{settingText(value)}</code> },
        ]}
      />
    </Card>
  );
}

function Version({ model, tab }: { model: Model; tab: string }) {
  const [corpus, setCorpus] = useParameter('corpus');
  const reference = referenceTo(model);
  const linkTo = (path: string) => urlOf(`/models/${model.id}${path}`, { corpus });
  return (
    <Page
      title={reference}
      lead={
        <>
          <Aliases aliases={model.aliases} /> Trained on {counted(model.documentCount, 'document')},{' '}
          {moment(model.createdAt)}.
        </>
      }
      actions={
        <>
          {REPORTS.includes(tab) && <MeasuredOnSelect value={corpus} onChange={setCorpus} />}
          {useMay('CLASSIFY') && (
            <Link className="button" href={urlOf('/try', { model: reference })}>
              Try it
            </Link>
          )}
          {useMay('MANAGE') && (
            <>
              <Promote model={model} />
              <Deletion model={model} />
            </>
          )}
        </>
      }
    >
      <Tabs
        label="Reports"
        links={{
          Overview: linkTo(''),
          Mistakes: linkTo('/mistakes'),
          Categories: linkTo('/categories'),
          Vocabulary: linkTo('/vocabulary'),
          ...(model.settings.multiLabel === true && { Topics: linkTo('/topics') }),
          Settings: linkTo('/settings'),
        }}
      />
      {tab === '' && (
        <Warnings messages={[...model.warnings, ...model.retrainingReasons.map(({ message }) => message)]} />
      )}
      {tab === '' && model.encoder?.heldOut && (
        <p>
          On held-out documents, the model scores {percent(model.encoder.heldOut.scoreWith)} with the encoder{' '}
          {model.encoder.name}, and {percent(model.encoder.heldOut.scoreWithout)} without it.
        </p>
      )}
      {REPORTS.includes(tab) && (
        <Report id={model.id} tab={tab} target={{ model: reference, corpus: corpus || null }} />
      )}
      {tab === 'vocabulary' && <Vocabulary model={reference} taxonomy={model.taxonomy.name} />}
      {tab === 'topics' && <Topics model={reference} beta={model.settings.beta} />}
      {tab === 'settings' && <Settings settings={model.settings} />}
    </Page>
  );
}

export default function Model() {
  const { id, tab = '' } = useParams<{ id: string; tab?: string }>();
  const query = useOne(MODEL, { id }, ({ node }) => node?.__typename === 'Model' && node);
  if (!TABS.includes(tab)) return <NotFound />;
  return (
    <PageOf kind="Model" query={query}>
      {(model) => <Version model={model} tab={tab} />}
    </PageOf>
  );
}
