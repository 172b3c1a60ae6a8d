import { graphql } from '../../client/graphql.js';
import { useAction, useOne } from '../../client/hooks.js';
import { referenceTo } from '../../client/lists.js';
import { WithModel } from '../../parts/choosers.js';
import { Field, Form } from '../../parts/form.js';
import { JobProgress } from '../../parts/jobs.js';
import { Moves } from '../../parts/moves.js';
import { Card } from '../../parts/page.js';
import { Failure, Loaded } from '../../parts/states.js';
import { useParameter } from '../../parts/url-state.js';

const RECLASSIFICATION = graphql(`
  query Reclassification($id: ID!) {
    node(id: $id) {
      __typename
      ... on Reclassification {
        stage
        job {
          id
        }
        model {
          name
          version
        }
      }
    }
  }
`);

const START = graphql(`
  mutation StartReclassification($input: StartReclassificationInput!) {
    startReclassification(input: $input) {
      reclassification {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

const APPLY = graphql(`
  mutation ApplyReclassification($input: ApplyReclassificationInput!) {
    applyReclassification(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

function Result({ id }: { id: string }) {
  const query = useOne(
    RECLASSIFICATION,
    { id },
    ({ node }) => node?.__typename === 'Reclassification' && node,
  );
  const apply = useAction(APPLY);
  return (
    <Loaded query={query}>
      {({ stage, job, model }) =>
        job && (
          <JobProgress key={job.id} id={job.id}>
            {() => (
              <Moves id={id} isApplied={stage === 'APPLIED'}>
                {stage === 'PREVIEWED' && (
                  <button className="primary" disabled={apply.isPending} onClick={() => apply.mutate({ id })}>
                    Move them as {model && referenceTo(model)} says
                  </button>
                )}
                <Failure error={apply.error} />
              </Moves>
            )}
          </JobProgress>
        )
      }
    </Loaded>
  );
}

export function Reclassify() {
  const [id, setId] = useParameter('preview');
  const start = useAction(START, ({ reclassification }) => setId(reclassification?.id ?? ''));
  return (
    <WithModel>
      {(model, chooser) => (
        <Card
          title="File the stored listings again"
          lead="By a model version and today’s rules. A reviewer’s choice stays, and only a rule overrides a partner’s. Nothing moves before you have seen the preview."
        >
          <Form
            onSubmit={(values) =>
              start.mutate({ model, minProbability: (values.number('least') ?? 0) / 100 || null })
            }
          >
            <div className="fields wide">
              {chooser}
              <Field label="Lowest probability for a move, %">
                <input name="least" type="number" min={0} max={100} placeholder="0" />
              </Field>
            </div>
            <button className={id ? undefined : 'primary'} disabled={start.isPending}>
              Preview
            </button>
          </Form>
          <Failure error={start.error} />
          {id && <Result key={id} id={id} />}
        </Card>
      )}
    </WithModel>
  );
}
