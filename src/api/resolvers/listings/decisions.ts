// The fields that say who filed a listing, and why it waits.
import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { actsFor } from '../../../platform/access/scopes.js';
import type { Listing } from '../../../platform/database/generated/client.js';
import { isHeld } from '../../../platform/use-cases/listings/listing-state.js';
import { loadOptional } from '../../context/batches.js';
import type { Context } from '../../context/context.js';
import { Requires } from '../../conventions/requires.js';
import { FilerEnum, ListingType, ReviewReasonEnum } from '../../types/listings.js';
import { RuleType } from '../../types/rules.js';

const IF_OWN = 'It is also null for another account’s listing.';

const ownOnly = <Value>({ viewer }: Context, { accountId }: Listing, value: Value): Value | null =>
  actsFor(viewer, accountId) ? value : null;

@Resolver(() => ListingType)
export class ListingDecisionQueries {
  @FieldResolver(() => FilerEnum, {
    nullable: true,
    description: 'Who chose the listing’s category. Null while the listing has no category.',
  })
  filer(@Root() { filer }: Listing) {
    return filer;
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether the listing is kept unpublished until a reviewer files it. It is then published, if its owner has asked for that.',
  })
  held(@Root() listing: Listing) {
    return isHeld(listing);
  }

  @Requires('SUBMIT')
  @FieldResolver(() => ReviewReasonEnum, {
    nullable: true,
    description: `Why the listing leads the review queue. Null if only its probability decides its place there. ${IF_OWN}`,
  })
  reviewReason(@Root() listing: Listing, @Ctx() context: Context) {
    return ownOnly(context, listing, listing.reviewReason);
  }

  @Requires('SUBMIT')
  @FieldResolver(() => RuleType, {
    nullable: true,
    description: `The rule that filed, limited or holds the listing. Null if none did, or the rule has been deleted. ${IF_OWN}`,
  })
  rule(@Root() listing: Listing, @Ctx() context: Context) {
    return loadOptional(context.loaders.rule, ownOnly(context, listing, listing.ruleId));
  }

  @Requires('MANAGE')
  @FieldResolver(() => String, {
    nullable: true,
    description:
      'The name of the key with which a reviewer filed the listing. Null if no reviewer did, or it is not known.',
  })
  reviewerName(@Root() { reviewerName }: Listing) {
    return reviewerName;
  }
}
