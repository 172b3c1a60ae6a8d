import { useQueryClient } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import { useEffect } from 'react';
import { useParams } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useAction, useAll, useOne } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { count, moment } from '../../parts/format.js';
import { JOB_STATE, JobStatus } from '../../parts/jobs.js';
import { Page, PageOf } from '../../parts/page.js';
import { Failure, Loaded, Warnings } from '../../parts/states.js';
import { StatusBadge } from '../../parts/status-badge.js';
import { CostRatios } from './cost-ratios.js';
import { ScorePlot } from './score-plot.js';
import { Stability } from './stability.js';
import { STUDIES, experimentTitle } from '../../parts/studies.js';
import { TrialTable } from './trial-table.js';
import { TRIALS } from './trials.js';

const EXPERIMENT = graphql(
  `
    query Experiment($id: ID!, $mayManage: Boolean!) {
      experiment(id: $id) {
        id
        name
        study
        createdAt
        running
        status
        error
        warnings
        finishedCount
        corpus {
          name
        }
        trials(first: 0) {
          totalCount
        }
        job @include(if: $mayManage) {
          ...JobState
        }
      }
    }
  `,
  [JOB_STATE],
);

const RESUME = graphql(`
  mutation Resume($input: ResumeExperimentInput!) {
    resumeExperiment(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

type Experiment = NonNullable<ResultOf<typeof EXPERIMENT>['experiment']>;

const lacksTrials = ({ finishedCount, trials }: Experiment): boolean =>
  finishedCount < Math.max(trials.totalCount, 1);

function Results({ experiment }: { experiment: Experiment }) {
  const { id, study, corpus, finishedCount, trials } = experiment;
  const cache = useQueryClient();
  const query = useAll(TRIALS, { id }, (data) => data.experiment?.trials);
  useEffect(() => {
    void cache.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== EXPERIMENT });
  }, [cache, finishedCount, trials.totalCount]);
  return (
    <Loaded
      query={query}
      empty={experiment.running ? 'Its trials appear once it has started.' : 'No trial has run.'}
    >
      {(all) =>
        study === 'STABILITY' ? (
          <Stability id={id} beta={all[0].settings.beta} />
        ) : (
          <>
            {study === 'COST_RATIOS' && <CostRatios id={id} beta={all[0].settings.beta} />}
            <ScorePlot study={study} trials={all} />
            <TrialTable study={study} trials={all} modelName={corpus?.name} />
          </>
        )
      }
    </Loaded>
  );
}

function Details({ experiment }: { experiment: Experiment }) {
  const { id, study, corpus, createdAt, finishedCount, trials, job } = experiment;
  const resume = useAction(RESUME);
  const mayResume = useMay('MANAGE') && lacksTrials(experiment) && !experiment.running;
  const progress = `; ${count(finishedCount)} of ${count(trials.totalCount)} trials have run`;
  const started = `Started ${moment(createdAt)}${corpus ? ` on ${corpus.name}` : ''}`;
  return (
    <Page
      title={experimentTitle(experiment)}
      lead={`${study ? STUDIES[study][1] : ''} ${started}${trials.totalCount > 0 ? progress : ''}.`}
      actions={
        mayResume && (
          <button disabled={resume.isPending} onClick={() => resume.mutate({ id })}>
            Resume
          </button>
        )
      }
    >
      <Failure error={resume.error} />
      {job ? (
        <JobStatus job={job} />
      ) : (
        <>
          {experiment.status && (
            <p>
              <StatusBadge status={experiment.status} />
            </p>
          )}
          <Failure error={experiment.error ? { message: experiment.error } : null} />
        </>
      )}
      <Warnings messages={experiment.warnings} />
      <Results experiment={experiment} />
    </Page>
  );
}

export default function Experiment() {
  const { id } = useParams<{ id: string }>();
  const query = useOne(EXPERIMENT, { id, mayManage: useMay('MANAGE') }, ({ experiment }) => experiment, {
    isChanging: ({ running }) => running,
  });
  return (
    <PageOf kind="Experiment" query={query}>
      {(experiment) => <Details experiment={experiment} />}
    </PageOf>
  );
}
