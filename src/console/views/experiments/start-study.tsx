import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { useCorpora } from '../../client/lists.js';
import { Field, Collapsible, Form, Select, type FormValues } from '../../parts/form.js';
import { Card } from '../../parts/page.js';
import { Failure, Loaded } from '../../parts/states.js';
import { SettingsJson, settingsOf } from '../../parts/training-settings.js';
import { STUDIES, type Study } from '../../parts/studies.js';

const START = graphql(`
  mutation StartExperiment($input: StartExperimentInput!) {
    startExperiment(input: $input) {
      experiment {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

export function StartStudy() {
  const [, navigate] = useLocation();
  const [study, setStudy] = useState<Study>('LEARNING_CURVE');
  const start = useAction(START, ({ experiment }) => navigate(`/experiments/${experiment?.id}`));
  const submit = (values: FormValues) =>
    start.mutate({
      study,
      corpusId: values.text('corpus'),
      name: values.text('name') || undefined,
      validation: { folds: values.number('folds'), sampleSize: values.number('sample') },
      settings: settingsOf(values),
    });
  return (
    <Card title="Start a study">
      <Loaded
        query={useCorpora()}
        empty={
          <>
            A study needs a corpus. <Link href="/corpora">Import a file.</Link>
          </>
        }
      >
        {(corpora) => (
          <Form onSubmit={submit}>
            <div className="fields wide">
              <Select label="Corpus" name="corpus" options={corpora.map(({ id, name }) => [id, name])} />
              <Select
                label="Study"
                hint={STUDIES[study][1]}
                options={Object.entries(STUDIES).map(([key, [name]]) => [key, name])}
                value={study}
                onChange={(value) => setStudy(value as Study)}
              />
            </div>
            <Collapsible title="Other settings">
              <div className="fields">
                <Field label="Name">
                  <input name="name" maxLength={255} />
                </Field>
                {study !== 'STABILITY' && (
                  <Field label="Folds" hint="From 2 to 20.">
                    <input name="folds" type="number" min={2} max={20} placeholder="5" />
                  </Field>
                )}
                <Field label="Documents to sample" hint="At least 2.">
                  <input name="sample" type="number" min={2} placeholder="All" />
                </Field>
              </div>
              <SettingsJson />
            </Collapsible>
            <Failure error={start.error} />
            <button className="primary" disabled={start.isPending}>
              Start
            </button>
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
