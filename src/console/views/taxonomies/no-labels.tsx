// The way from a taxonomy to a model, for someone who has no labels.
import { useLocation } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import type { Named } from '../../client/lists.js';
import { Field, Form } from '../../parts/form.js';
import { Card } from '../../parts/page.js';
import { Failure } from '../../parts/states.js';
import { Training } from '../../parts/training.js';
import { urlOf } from '../../parts/url-state.js';

const CREATE = graphql(`
  mutation CreateCorpus($input: CreateCorpusInput!) {
    createCorpus(input: $input) {
      corpus {
        name
      }
      userErrors {
        message
      }
    }
  }
`);

export function NoLabels({ taxonomy }: { taxonomy: Named }) {
  const [, navigate] = useLocation();
  const create = useAction(CREATE, ({ corpus }) => navigate(urlOf('/corpora', { corpus: corpus?.name })));
  return (
    <div className="columns browser">
      <Card
        title="Start from your own products"
        lead="Import them into a new corpus, with labels or without. Even unlabelled texts make a model better, and you can label the few that teach the most."
      >
        <Form onSubmit={(values) => create.mutate({ name: values.text('name'), taxonomyId: taxonomy.id })}>
          <Field label="Corpus name">
            <input name="name" defaultValue="products" required />
          </Field>
          <button className="primary" disabled={create.isPending}>
            Start a corpus
          </button>
        </Form>
        <Failure error={create.error} />
      </Card>
      <Training from="taxonomy" source={taxonomy} />
    </div>
  );
}
