import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, useApi, usePages } from '../../client/hooks.js';
import type { Named } from '../../client/lists.js';
import { useMay } from '../../client/viewer.js';
import { counted, moment, chance } from '../../parts/format.js';
import { JobProgress, useRememberedJob } from '../../parts/jobs.js';
import { Card } from '../../parts/page.js';
import { Empty, Failure, Loaded, Paged, Warnings } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Categories, DOCUMENT_TEXT, Excerpt } from '../../parts/values.js';
import { RefileDocument, RELABEL, useRelabellings, withFirstLabel, type OnRelabelled } from './relabel.js';

const LAST_CHECK = graphql(`
  query LastLabelCheck($name: String!) {
    corpus(name: $name) {
      labelCheck {
        createdAt
        documentCount
        isOutdated
      }
    }
  }
`);

const SUSPECT = graphql(
  `
    fragment Suspect on SuspectLabel {
      labelProbability
      probability
      likelier {
        id
        path
      }
      document {
        id
        ...DocumentText
        categories {
          id
          path
        }
      }
    }
  `,
  [DOCUMENT_TEXT],
);

const SUSPECTS = graphql(
  `
    query Suspects($name: String!, $after: String) {
      corpus(name: $name) {
        labelCheck {
          suspects(first: 10, after: $after) {
            totalCount
            nodes {
              ...Suspect
            }
            pageInfo {
              ...NextPage
            }
          }
        }
      }
    }
  `,
  [SUSPECT, NEXT_PAGE],
);

const CHECK = graphql(`
  mutation CheckLabels($input: CheckLabelsInput!) {
    checkLabels(input: $input) {
      job {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

function Settle({
  suspect: { document, likelier },
  taxonomy,
  onDone,
}: {
  suspect: ResultOf<typeof SUSPECT>;
  taxonomy: string;
  onDone: OnRelabelled;
}) {
  const [keep, change] = [
    useAction(RELABEL),
    useAction(RELABEL, (payload) => onDone(document, payload.document)),
  ];
  const isBusy = keep.isPending || change.isPending;
  return (
    <>
      <button
        disabled={isBusy}
        onClick={() => keep.mutate({ id: document.id, categoryIds: document.categories.map(byId) })}
      >
        Keep
      </button>
      {likelier && (
        <button disabled={isBusy} onClick={() => change.mutate(withFirstLabel(document, likelier.id))}>
          Change
        </button>
      )}
      <RefileDocument document={document} taxonomy={taxonomy} onDone={onDone} />
      <Failure error={keep.error ?? change.error} />
    </>
  );
}

function CategoriesWithProbability({
  list,
  probability,
}: Parameters<typeof Categories>[0] & { probability: number }) {
  return (
    <>
      <Categories list={list} />
      <small>{chance(probability)}</small>
    </>
  );
}

const OUTDATED =
  'This check is out of date: documents may have been added or changed since. Check the labels again to include them.';

function Suspects({
  name,
  taxonomy,
  isOutdated,
  onDone,
}: {
  name: string;
  taxonomy: string;
  isOutdated: boolean;
  onDone: OnRelabelled;
}) {
  const query = usePages(SUSPECTS, { name }, ({ corpus }) => corpus?.labelCheck?.suspects);
  const mayManage = useMay('MANAGE');
  return (
    <Paged query={query} empty={isOutdated ? 'No suspect is left from this check.' : 'No label looks wrong.'}>
      {(suspects) => (
        <Table
          label="Suspected wrong labels"
          rows={suspects}
          keyOf={({ document }) => document.id}
          columns={[
            { title: 'Document', kind: 'text', cell: ({ document }) => <Excerpt of={document} /> },
            {
              title: 'Its label',
              cell: (each) => (
                <CategoriesWithProbability
                  list={each.document.categories}
                  probability={each.labelProbability}
                />
              ),
            },
            {
              title: 'Likelier',
              cell: (each) => (
                <CategoriesWithProbability
                  list={each.likelier ? [each.likelier] : []}
                  probability={each.probability}
                />
              ),
            },
            mayManage && {
              title: 'Decide',
              kind: 'controls',
              cell: (suspect) => <Settle suspect={suspect} taxonomy={taxonomy} onDone={onDone} />,
            },
          ]}
        />
      )}
    </Paged>
  );
}

export function LabelCheck({ corpus: { id, name }, taxonomy }: { corpus: Named; taxonomy: string }) {
  const mayManage = useMay('MANAGE');
  const {
    id: jobId,
    setId,
    isRunning,
  } = useRememberedJob('check', mayManage ? { kind: 'CHECK_LABELS', corpusId: id } : undefined);
  const check = useAction(CHECK, ({ job }) => setId(job?.id ?? ''));
  const { note, notice } = useRelabellings();
  return (
    <Card
      title="Suspected wrong labels"
      lead="Documents that a model, trained without them, would file elsewhere. A label that you keep is not suspected again."
      actions={
        mayManage && (
          <button disabled={check.isPending || isRunning} onClick={() => check.mutate({ corpusId: id })}>
            Check the labels
          </button>
        )
      }
    >
      <Failure error={check.error} />
      {notice}
      {mayManage && jobId && <JobProgress id={jobId} />}
      <Loaded query={useApi(LAST_CHECK, { name })}>
        {({ corpus }) =>
          corpus?.labelCheck ? (
            <>
              {corpus.labelCheck.isOutdated && <Warnings messages={[OUTDATED]} />}
              <Suspects
                name={name}
                taxonomy={taxonomy}
                onDone={note}
                isOutdated={corpus.labelCheck.isOutdated}
              />
              <small>
                Checked on {moment(corpus.labelCheck.createdAt)}, when the corpus had{' '}
                {counted(corpus.labelCheck.documentCount, 'document')}.
              </small>
            </>
          ) : (
            <Empty>The labels have not been checked. A check trains five models.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}
