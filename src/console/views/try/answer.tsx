import type { ResultOf, VariablesOf } from 'gql.tada';
import { useDebounce } from 'use-debounce';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useAction, useApi } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { sentenceCase } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Failure, Loaded } from '../../parts/states.js';
import { Breadcrumb, Probability } from '../../parts/values.js';
import { EXPLANATION, Route, Words } from './explanation.js';

const CLASSIFY = graphql(
  `
    query Classify($model: String!, $title: String!, $description: String!, $attributes: JSONObject) {
      classify(model: $model, title: $title, description: $description, attributes: $attributes, top: 5) {
        abstention
        basis
        measured
        rule {
          name
          action
        }
        category {
          path
        }
        categories {
          category {
            id
          }
        }
        suggestions {
          probability
          category {
            id
            name
            path
          }
        }
        explanation {
          ...Explanation
        }
      }
    }
  `,
  [EXPLANATION],
);

const STORE = graphql(`
  mutation Store($input: CreatePredictionsInput!) {
    createPredictions(input: $input) {
      predictions {
        externalId
      }
      userErrors {
        message
      }
    }
  }
`);

type Listing = VariablesOf<typeof CLASSIFY>;
type Classification = ResultOf<typeof CLASSIFY>['classify'];

const PATIENCE_MS = 250;

const ABSTENTIONS: Partial<Record<NonNullable<Classification['abstention']>, string>> = {
  EMPTY_TEXT: 'The text has no words.',
  NO_KNOWN_TERMS: 'The model knows none of these words.',
  NO_TOPIC: 'None of the model’s topics applies.',
  EXCLUDED_CATEGORY: 'Every category that the model could choose is retired.',
  CLOSED_CATEGORY: 'The category that fits is retired or closed, so the listing would wait for review.',
  HELD_BY_RULE: 'A rule would hold this listing for review.',
};

function Suggestions({
  answer: { abstention, categories, suggestions, rule, category, basis, measured },
}: {
  answer: Classification;
}) {
  const assigned = new Set(categories.map(({ category }) => category.id));
  return (
    <>
      {abstention && <p className="notice warning">{ABSTENTIONS[abstention] ?? sentenceCase(abstention)}</p>}
      {rule && (
        <p className="notice accent">
          The rule “{rule.name}”{' '}
          {rule.action === 'FILE' && category ? (
            <>
              files it under <Breadcrumb path={category.path} />. The model’s own suggestions follow
            </>
          ) : (
            'applies'
          )}
          .
        </p>
      )}
      <ol className="ranking" aria-label="Suggestions">
        {suggestions.map(({ category, probability }) => (
          <li key={category.id} className={assigned.has(category.id) ? 'chosen' : undefined}>
            <Breadcrumb path={category.path} />
            <Probability value={probability} />
          </li>
        ))}
      </ol>
      {suggestions.length > 0 && !rule && !measured && (
        <small>
          {basis === 'NAME' && 'This answer rests on the category’s name, with no example. '}No labels have
          tested these percentages, so they only rank the answers.
        </small>
      )}
    </>
  );
}

function Store({ listing: { model, ...text }, isSettled }: { listing: Listing; isSettled: boolean }) {
  const store = useAction(STORE);
  const mayReview = useMay('MANAGE');
  const stored = store.data?.predictions?.at(0);
  if (stored) {
    return (
      <p role="status">
        Stored as <code>{stored.externalId}</code>. {mayReview && <Link href="/review">Review it.</Link>}
      </p>
    );
  }
  return (
    <>
      <button
        disabled={store.isPending || !isSettled}
        onClick={() => store.mutate({ model, listings: [{ ...text, externalId: `console-${Date.now()}` }] })}
      >
        Store as an unpublished listing
      </button>
      <Failure error={store.error} />
    </>
  );
}

/** `isSettled` is false while `listing`, which is debounced, lags behind what the user has typed. */
export function Answer({ listing, isSettled }: { listing: Listing; isSettled: boolean }) {
  const latest = useApi(CLASSIFY, listing, { keepsPrevious: true });
  // The last answer stays for a moment, against flicker. After that it would pass for the new text's.
  const [hasWaited] = useDebounce(latest.isPlaceholderData, PATIENCE_MS);
  const query = latest.isPlaceholderData && hasWaited ? { ...latest, data: undefined } : latest;
  const maySubmit = useMay('SUBMIT');
  const { explanation, suggestions } = query.data?.classify ?? {};
  const first = suggestions?.at(0)?.category;
  return (
    <>
      <Card title="Suggestions">
        <p className="unseen" role="status">
          {first && `The first suggestion is ${first.name}.`}
        </p>
        <Loaded query={query}>{({ classify }) => <Suggestions answer={classify} />}</Loaded>
        {maySubmit && query.data && (
          <Store
            key={JSON.stringify(listing)}
            listing={listing}
            isSettled={isSettled && !latest.isPlaceholderData}
          />
        )}
      </Card>
      {explanation && first && (
        <>
          <Route groups={explanation.groups} />
          <Words explanation={explanation} category={first.name} />
        </>
      )}
    </>
  );
}
