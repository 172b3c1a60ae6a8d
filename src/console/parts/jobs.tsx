// Polls a job, and shows its progress or its error.
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import { useEffect, type ReactNode } from 'react';
import { graphql } from '../client/graphql.js';
import { useAction, useApi, useOne } from '../client/hooks.js';
import { download } from '../client/http.js';
import { useMay } from '../client/viewer.js';
import { Failure, Loaded } from './states.js';
import { useParameter } from './url-state.js';

export const JOB_STATE = graphql(`
  fragment JobState on Job {
    id
    status
    progress
    stage
    error
    warnings
    model {
      id
      name
      version
    }
  }
`);

const JOB = graphql(
  `
    query Job($id: ID!, $mayAnalyze: Boolean!) {
      job(id: $id) {
        ...JobState
        corpus @include(if: $mayAnalyze) {
          id
        }
        retraining @include(if: $mayAnalyze) {
          outcome
          message
        }
        resultUrl
        fileName
        report {
          rowCount
          skippedCount
          skipped {
            line
            reason
          }
          fill {
            filledCount
            keptCount
            unansweredCount
            unmeasuredCount
            doubtfulCount
            doubtful {
              line
              text
              category
              probability
            }
          }
          variantCount
          repeatedCount
          export
          plan {
            addedCount
            replacedCount
            newCategoryCount
          }
          addedCount
          replacedCount
          columns {
            number
            name
            role
            example
          }
          sample {
            title
            text
            description
            labels
            itemGroup
            attributes
          }
        }
      }
    }
  `,
  [JOB_STATE],
);

const RECENT_JOBS = graphql(`
  query RecentJobs {
    jobs(first: 100) {
      nodes {
        id
        kind
        status
        corpus {
          id
        }
      }
    }
  }
`);

const CANCEL = graphql(`
  mutation CancelJob($input: CancelJobInput!) {
    cancelJob(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

type JobState = ResultOf<typeof JOB_STATE>;
export type Job = NonNullable<ResultOf<typeof JOB>['job']>;

export const isUnfinished = (job?: Pick<JobState, 'status'> | null): boolean =>
  job?.status === 'QUEUED' || job?.status === 'RUNNING';

export function Progress({ label, share, children }: { label: string; share: number; children?: ReactNode }) {
  return (
    <div className="progress">
      <label>
        {label}
        <progress value={share} />
      </label>
      {children}
    </div>
  );
}

/** Renders nothing once the job has succeeded. */
export function JobStatus({ job }: { job: JobState }) {
  const cancel = useAction(CANCEL);
  if (job.status === 'CANCELLED') return <p className="muted">The job was cancelled.</p>;
  if (!isUnfinished(job)) return <Failure error={job.error === null ? null : { message: job.error }} />;
  return (
    <>
      <Progress
        label={job.stage ?? (job.status === 'QUEUED' ? 'Waiting its turn' : 'Starting')}
        share={job.progress}
      >
        <button type="button" onClick={() => cancel.mutate({ id: job.id })}>
          Cancel
        </button>
      </Progress>
      <Failure error={cancel.error} />
    </>
  );
}

interface JobProgressProps {
  readonly id: string;
  /** Rendered once the job has succeeded. */
  readonly children?: (job: Job) => ReactNode;
}

export function useJob(id: string | undefined) {
  const mayAnalyze = useMay('ANALYZE');
  return useOne(JOB, id ? { id, mayAnalyze } : null, ({ job }) => job, { isChanging: isUnfinished });
}

/** The job that a URL parameter names or, on coming back without it, one of this kind that is under way on the corpus. */
export function useRememberedJob(parameter: string, wanted?: { kind: string; corpusId: string }) {
  const [id, setId] = useParameter(parameter);
  const underWay = useApi(RECENT_JOBS, wanted && !id ? {} : null).data?.jobs.nodes.find(
    (job) => job.kind === wanted?.kind && job.corpus?.id === wanted.corpusId && isUnfinished(job),
  );
  useEffect(() => {
    if (underWay) setId(underWay.id);
  });
  return { id, setId, isRunning: isUnfinished(useJob(id).data) };
}

export function Download({
  path,
  name,
  isPrimary,
}: {
  path: string;
  name?: string | null;
  isPrimary?: boolean;
}) {
  const fetching = useMutation({ mutationFn: () => download(path, name) });
  return (
    <>
      <button
        className={isPrimary ? 'primary' : undefined}
        disabled={fetching.isPending}
        onClick={() => fetching.mutate()}
      >
        Download
      </button>
      <Failure error={fetching.error} />
    </>
  );
}

export function JobProgress({ id, children }: JobProgressProps) {
  const cache = useQueryClient();
  const query = useJob(id);
  const hasSucceeded = query.data?.status === 'SUCCEEDED';
  useEffect(() => {
    if (hasSucceeded) void cache.invalidateQueries();
  }, [cache, hasSucceeded]);
  return (
    <Loaded query={query}>
      {(job) => (
        <>
          <JobStatus job={job} />
          {hasSucceeded && children?.(job)}
        </>
      )}
    </Loaded>
  );
}
