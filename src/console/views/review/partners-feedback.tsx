import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, usePages } from '../../client/hooks.js';
import { kept, useKept } from '../../client/kept.js';
import { chance } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Failure, Paged, Undoable } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Categories, Excerpt, type Text } from '../../parts/values.js';
import { UNDO } from './requests.js';

const PENDING = graphql(
  `
    query PendingFeedback($after: String) {
      feedback(status: PENDING, first: 25, after: $after) {
        totalCount
        nodes {
          id
          categories {
            path
          }
          author
          prediction {
            suggestions {
              probability
              category {
                path
              }
            }
          }
          listing {
            taxonomy {
              name
            }
            title
            text
            description
            account {
              name
            }
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

const ACCEPT = graphql(`
  mutation Accept($input: AcceptFeedbackInput!) {
    acceptFeedback(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const REJECT = graphql(`
  mutation Reject($input: RejectFeedbackInput!) {
    rejectFeedback(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

interface Settled {
  readonly id: string;
  readonly summary: string;
}

/** The latest first. */
const settled = kept<readonly Settled[]>('settled feedback', []);

function Settle({ id, listing }: { id: string; listing: Text }) {
  const note = (verb: string) => () =>
    settled.set([
      {
        id,
        summary: `${verb}: ${(listing.title ?? listing.text ?? listing.description ?? '').slice(0, 200)}`,
      },
      ...settled.get(),
    ]);
  const [accept, reject] = [useAction(ACCEPT, note('Accepted')), useAction(REJECT, note('Rejected'))];
  const isBusy = accept.isPending || reject.isPending;
  return (
    <>
      <button disabled={isBusy} onClick={() => accept.mutate({ ids: [id] })}>
        Accept
      </button>
      <button disabled={isBusy} onClick={() => reject.mutate({ ids: [id] })}>
        Reject
      </button>
      <Failure error={accept.error ?? reject.error} />
    </>
  );
}

export function PartnersFeedback() {
  const query = usePages(PENDING, {}, ({ feedback }) => feedback, { isShared: true });
  const last = useKept(settled).at(0);
  const undo = useAction(UNDO, () => settled.set(settled.get().slice(1)));
  return (
    <Card
      title="Partners’ feedback"
      lead="A partner’s feedback joins the training data only once you accept it."
    >
      {last && (
        <Undoable undo={undo} onUndo={() => undo.mutate({ id: last.id })}>
          {last.summary}
        </Undoable>
      )}
      <Paged query={query} empty="No feedback is pending.">
        {(feedback) => (
          <Table
            label="Pending feedback"
            rows={feedback}
            keyOf={byId}
            columns={[
              { title: 'Listing', kind: 'text', cell: ({ listing }) => <Excerpt of={listing} /> },
              {
                title: 'From',
                cell: ({ listing, author }) => (
                  <>
                    {author === 'REVIEWER' ? 'A reviewer' : listing.account.name}
                    <small>In {listing.taxonomy.name}</small>
                  </>
                ),
              },
              {
                title: 'The model said',
                cell: ({ prediction }) => {
                  const first = prediction?.suggestions.at(0);
                  return (
                    <>
                      <Categories list={first ? [first.category] : []} />
                      {first && <small>{chance(first.probability)}</small>}
                    </>
                  );
                },
              },
              { title: 'Said to belong in', cell: ({ categories }) => <Categories list={categories} /> },
              {
                title: 'Decide',
                kind: 'controls',
                cell: ({ id, listing }) => <Settle id={id} listing={listing} />,
              },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
