import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { ActionDialog, RefileDialog } from '../../parts/action-dialog.js';
import { Failure } from '../../parts/states.js';
import { Excerpt, type Text } from '../../parts/values.js';

const REFILE = graphql(`
  mutation RefileStored($input: RefileListingInput!) {
    refileListing(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const RETURN = graphql(`
  mutation ReturnListingToQueue($input: ReturnListingToQueueInput!) {
    returnListingToQueue(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const WITHDRAW = graphql(`
  mutation WithdrawListing($input: WithdrawListingInput!) {
    withdrawListing(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteListing($input: DeleteListingInput!) {
    deleteListing(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

interface Listing extends Text {
  readonly id: string;
  readonly updatedAt: string;
  readonly published: boolean;
  readonly withdrawn: boolean;
  readonly reviewReason: string | null;
  readonly taxonomy: { readonly name: string };
}

export function ListingActions({ of: listing }: { of: Listing }) {
  const returning = useAction(RETURN);
  const { id } = listing;
  const seen = { id, expectedUpdatedAt: listing.updatedAt };
  return (
    <>
      <RefileDialog
        taxonomy={listing.taxonomy.name}
        mutation={REFILE}
        inputOf={(category) => ({ ...seen, categoryId: category.id })}
      >
        <Excerpt of={listing} />
      </RefileDialog>
      {!listing.withdrawn && !listing.reviewReason && (
        <button disabled={returning.isPending} onClick={() => returning.mutate(seen)}>
          Send to review
        </button>
      )}
      {listing.published ? (
        <ActionDialog
          key="withdraw"
          verb="Withdraw"
          title="Withdraw this listing"
          mutation={WITHDRAW}
          inputOf={() => ({ id })}
        >
          <Excerpt of={listing} />
          <p>
            It leaves the storefronts and the review queue, until its account sends or publishes it again. A
            withdrawn listing can be deleted.
          </p>
        </ActionDialog>
      ) : (
        <ActionDialog
          key="delete"
          verb="Delete"
          title="Delete this listing"
          isDangerous
          mutation={DELETE}
          inputOf={() => ({ id })}
        >
          <Excerpt of={listing} />
          <p>Its predictions, its feedback and its copies in corpora go with it. This cannot be undone.</p>
        </ActionDialog>
      )}
      <Failure error={returning.error} />
    </>
  );
}
