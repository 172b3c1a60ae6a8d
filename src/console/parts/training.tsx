import { Link } from 'wouter';
import { graphql } from '../client/graphql.js';
import { useAction } from '../client/hooks.js';
import { referenceTo, type Named } from '../client/lists.js';
import { Collapsible, Field, Form } from './form.js';
import { JobProgress, useRememberedJob, type Job } from './jobs.js';
import { Card } from './page.js';
import { Failure, Warnings } from './states.js';
import { EncoderSelect, SettingsFields, settingsOf } from './training-settings.js';
import { urlOf } from './url-state.js';

const TRAIN = graphql(`
  mutation TrainModel($input: TrainModelInput!) {
    trainModel(input: $input) {
      job {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

function Trained({ job: { model, warnings } }: { job: Job }) {
  if (!model) return null;
  const reference = referenceTo(model);
  return (
    <>
      <p className="notice success" role="status">
        {reference} is ready. <Link href={`/models/${model.id}`}>See how good it is</Link>,{' '}
        <Link href={urlOf('/try', { model: reference })}>try it</Link>, or{' '}
        <Link href={urlOf('/fill', { model: reference })}>fill in a file</Link>.
      </p>
      <Warnings messages={warnings} />
    </>
  );
}

const LEADS = {
  corpus: 'The first version of a model goes into production. A later one waits until you promote it.',
  taxonomy:
    'No labels are needed. The model goes by the categories’ names, and by any listings that are stored in this taxonomy.',
};

export function Training({ from, source }: { from: 'corpus' | 'taxonomy'; source: Named }) {
  const job = useRememberedJob(
    'training',
    from === 'corpus' ? { kind: 'TRAIN', corpusId: source.id } : undefined,
  );
  const train = useAction(TRAIN, (payload) => job.setId(payload.job?.id ?? ''));
  const origin = from === 'corpus' ? { corpusId: source.id } : { taxonomyId: source.id };
  return (
    <Card title={from === 'corpus' ? 'Train' : 'Train from the names'} lead={LEADS[from]}>
      <Form
        onSubmit={(values) =>
          train.mutate({ ...origin, name: values.text('name'), settings: settingsOf(values) })
        }
      >
        <EncoderSelect />
        <button className="primary" disabled={train.isPending || job.isRunning}>
          Train a model
        </button>
        <Collapsible title="Other settings">
          <Field label="Model name" hint="Without “@”, which marks a version.">
            <input name="name" defaultValue={source.name.replaceAll('@', '-')} pattern="[^@]+" required />
          </Field>
          <SettingsFields />
        </Collapsible>
      </Form>
      <Failure error={train.error} />
      {job.id && <JobProgress id={job.id}>{(finished) => <Trained job={finished} />}</JobProgress>}
    </Card>
  );
}
