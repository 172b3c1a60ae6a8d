import { graphql } from '../../client/graphql.js';
import { useAction, useApi } from '../../client/hooks.js';
import { useCorpora } from '../../client/lists.js';
import { ActionDialog } from '../../parts/action-dialog.js';
import { Field, Select, type FormValues } from '../../parts/form.js';
import { moment } from '../../parts/format.js';
import { JobProgress } from '../../parts/jobs.js';
import { Failure, Warnings } from '../../parts/states.js';
import { useParameter } from '../../parts/url-state.js';

const SCHEDULE = graphql(`
  query Schedule($name: String!) {
    model(ref: $name) {
      retrainingSchedule {
        cron
        timeZone
        nextRunAt
        testCorpus {
          id
        }
      }
    }
  }
`);

const RETRAIN = graphql(`
  mutation RetrainModel($input: RetrainModelInput!) {
    retrainModel(input: $input) {
      job {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

const SET_SCHEDULE = graphql(`
  mutation ScheduleRetraining($input: ScheduleRetrainingInput!) {
    scheduleRetraining(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const UNSCHEDULE = graphql(`
  mutation UnscheduleRetraining($input: UnscheduleRetrainingInput!) {
    unscheduleRetraining(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

function TestFields({ chosen }: { chosen?: string }) {
  const corpora = (useCorpora().data ?? []).map(({ id, name }) => [id, `The corpus ${name}`] as const);
  return (
    <>
      <p>
        A new version learns with the settings of the one in production, and replaces it unless it does worse.
      </p>
      <Select
        key={corpora.length}
        label="Compare them on"
        name="test"
        defaultValue={chosen}
        options={[['', 'Half of the new documents'], ...corpora]}
      />
    </>
  );
}

/** Renders nothing for a name that has no version in production. */
export function Retraining({ name }: { name: string }) {
  const [jobId, setJobId] = useParameter(`retraining ${name}`);
  const production = useApi(SCHEDULE, { name }).data?.model;
  const unschedule = useAction(UNSCHEDULE);
  if (!production) return null;
  const schedule = production.retrainingSchedule;
  const inputOf = (values: FormValues) => ({ name, testCorpusId: values.text('test') || null });
  return (
    <>
      <div className="actions">
        <ActionDialog
          verb="Retrain"
          title={`Retrain ${name}`}
          mutation={RETRAIN}
          inputOf={inputOf}
          onDone={({ job }) => setJobId(job?.id ?? '')}
        >
          <TestFields />
        </ActionDialog>
        <ActionDialog
          verb="Schedule"
          title={`Retrain ${name} regularly`}
          mutation={SET_SCHEDULE}
          inputOf={(values) => ({
            ...inputOf(values),
            cron: values.text('cron'),
            timeZone: values.text('zone'),
          })}
        >
          <TestFields chosen={schedule?.testCorpus?.id} />
          <Field
            label="When"
            hint="A cron expression: minute, hour, day, month and weekday. “0 3 * * *” is every night at three."
          >
            <input name="cron" className="code" defaultValue={schedule?.cron ?? '0 3 * * *'} required />
          </Field>
          <Field label="Time zone">
            <input
              name="zone"
              defaultValue={schedule?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone}
              required
            />
          </Field>
        </ActionDialog>
        {schedule && (
          <button disabled={unschedule.isPending} onClick={() => unschedule.mutate({ name })}>
            Stop the schedule
          </button>
        )}
      </div>
      {schedule && <small>The next retraining is on {moment(schedule.nextRunAt)}.</small>}
      <Failure error={unschedule.error} />
      {jobId && (
        <JobProgress id={jobId}>
          {({ retraining, warnings }) => (
            <>
              <p
                className={`notice ${retraining?.outcome === 'PROMOTED' ? 'success' : 'warning'}`}
                role="status"
              >
                {retraining?.message}
              </p>
              <Warnings messages={warnings} />
            </>
          )}
        </JobProgress>
      )}
    </>
  );
}
