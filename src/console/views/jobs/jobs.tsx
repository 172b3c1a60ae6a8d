import type { ResultOf, VariablesOf } from 'gql.tada';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { referenceTo } from '../../client/lists.js';
import { useMay } from '../../client/viewer.js';
import { Collapsible, Select } from '../../parts/form.js';
import { count, counted, decimal, moment, sentenceCase } from '../../parts/format.js';
import { Download, isUnfinished, JOB_STATE, JobStatus } from '../../parts/jobs.js';
import { Card, Page } from '../../parts/page.js';
import { Paged, Warnings } from '../../parts/states.js';
import { STATUS_TONES, StatusBadge } from '../../parts/status-badge.js';
import { byId, Table } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Badge } from '../../parts/values.js';
import { experimentTitle } from '../../parts/studies.js';

const JOBS = graphql(
  `
    query Jobs($status: JobStatus, $mayAnalyze: Boolean!, $after: String) {
      jobs(status: $status, first: 25, after: $after) {
        totalCount
        nodes {
          ...JobState
          kind
          createdAt
          startedAt
          finishedAt
          resultUrl
          fileName
          retraining @include(if: $mayAnalyze) {
            message
          }
          corpus @include(if: $mayAnalyze) {
            id
            name
          }
          experiment @include(if: $mayAnalyze) {
            id
            name
            study
          }
          report {
            rowCount
            skippedCount
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [JOB_STATE, NEXT_PAGE],
);

type Job = ResultOf<typeof JOBS>['jobs']['nodes'][number];

const STATUSES = [
  ['', 'Any'] as const,
  ...Object.keys(STATUS_TONES).map((status) => [status, sentenceCase(status)] as const),
];

function Subject({ job: { model, corpus, experiment } }: { job: Job }) {
  const mayAnalyze = useMay('ANALYZE');
  if (model)
    return mayAnalyze ? <Link href={`/models/${model.id}`}>{referenceTo(model)}</Link> : referenceTo(model);
  if (!corpus) return null;
  if (!experiment) return <Link href={`/corpora/${corpus.id}`}>{corpus.name}</Link>;
  return (
    <Link href={`/experiments/${experiment.id}`}>
      {experimentTitle(experiment)}, on {corpus.name}
    </Link>
  );
}

function Details({ job }: { job: Job }) {
  const { warnings, status, report } = job;
  const skippedCount = status === 'SUCCEEDED' ? (report?.skippedCount ?? 0) : 0;
  return (
    <>
      {skippedCount > 0 ? (
        <Badge tone="warn">Done, but {count(skippedCount)} skipped</Badge>
      ) : (
        <StatusBadge status={status} />
      )}{' '}
      {report && status === 'SUCCEEDED' && <span className="muted">{counted(report.rowCount, 'row')} </span>}
      {status !== 'CANCELLED' && <JobStatus job={job} />}
      {warnings.length > 0 && (
        <Collapsible title={counted(warnings.length, 'warning')}>
          <Warnings messages={warnings} />
        </Collapsible>
      )}
      {job.retraining && <small>{job.retraining.message}</small>}
    </>
  );
}

function duration({ startedAt, finishedAt }: Job): string {
  return startedAt && finishedAt
    ? `${decimal(Math.round((Date.parse(finishedAt) - Date.parse(startedAt)) / 100) / 10)} s`
    : '';
}

export default function Jobs() {
  const [status, setStatus] = useParameter('status');
  const variables = {
    status: (status || null) as VariablesOf<typeof JOBS>['status'],
    mayAnalyze: useMay('ANALYZE'),
  };
  const query = usePages(JOBS, variables, ({ jobs }) => jobs, {
    isChanging: (jobs) => jobs.some(isUnfinished),
    isShared: true,
  });
  return (
    <Page title="Jobs" lead="Imports, training and other long work run in the background.">
      <Card
        title="Newest first"
        actions={<Select label="Status" options={STATUSES} value={status} onChange={setStatus} />}
      >
        <Paged query={query} empty={status ? 'No job has this status.' : 'There are no jobs yet.'}>
          {(jobs) => (
            <Table
              label="Jobs"
              rows={jobs}
              keyOf={byId}
              columns={[
                {
                  title: 'Job',
                  kind: 'text',
                  cell: (job) => (
                    <>
                      {sentenceCase(job.kind)} <Subject job={job} />
                      {job.fileName && (
                        <small>
                          <bdi>{job.fileName}</bdi>
                        </small>
                      )}
                    </>
                  ),
                },
                { title: 'Status', kind: 'text', cell: (job) => <Details job={job} /> },
                { title: 'Took', kind: 'number', cell: duration },
                { title: 'Queued', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
                {
                  title: 'Result',
                  kind: 'controls',
                  cell: ({ resultUrl }) => resultUrl && <Download path={resultUrl} />,
                },
              ]}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
