import { GraphQLJSONObject } from 'graphql-scalars';
import { Ctx, Field, ID, InputType, Resolver } from 'type-graphql';
import { deleteListing, submitErasure } from '../../../platform/use-cases/listings/erase-listings.js';
import { withdrawListing } from '../../../platform/use-cases/listings/listings.js';
import { updateListing } from '../../../platform/use-cases/predictions/update-listing.js';
import { AnswerOptionFields, answerOptionsOf } from '../../arguments/answer-options.js';
import type { Context } from '../../context/context.js';
import { Action, Input, payloadOf } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { namedAccount } from '../../arguments/account.js';
import { jobPayloadOf } from '../../types/jobs.js';
import { ListingPayload } from '../../types/listings.js';
import { ATTRIBUTES } from '../../conventions/text-fields.js';
import type { Attributes } from '../../../engine/base.js';

const OWN_LISTING =
  'The id of the listing. A SUBMIT key can change its own account’s listings, and a MANAGE key can change any listing.';

@InputType({
  description:
    'The input of `updateListing`. An omitted field keeps its value. Null clears `text`, `title`, `description`, `attributes` or `metadata`.',
})
class UpdateListingInput extends AnswerOptionFields {
  @Field(() => ID, { description: OWN_LISTING })
  id!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The whole text in one piece, as an alternative to `title` and `description`.',
  })
  text?: string | null;

  @Field(() => String, { nullable: true, description: 'The title of the text, such as a product’s name.' })
  title?: string | null;

  @Field(() => String, { nullable: true, description: 'The body of the text, which follows the title.' })
  description?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'The model to classify the listing again with, such as `name` or `name@3`. Required if the text changes, or a threshold or `within` is given.',
  })
  model?: string | null;

  @Field(() => GraphQLJSONObject, {
    nullable: true,
    description: `${ATTRIBUTES} Replaces all the stored attributes. The listing is classified again only if \`model\` is given, or a rule is concerned.`,
  })
  attributes?: Attributes | null;

  @Field(() => GraphQLJSONObject, {
    nullable: true,
    description:
      'Your own data about the listing, such as a link, which no model reads. Replaces the stored metadata.',
  })
  metadata?: object | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether keys with the BROWSE scope can see the listing.',
  })
  published?: boolean | null;
}

@InputType({ description: 'The input of `withdrawListing`.' })
class WithdrawListingInput {
  @Field(() => ID, { description: OWN_LISTING })
  id!: string;
}

@InputType({ description: 'The input of `eraseListings`.' })
class EraseListingsInput {
  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the account whose listings to erase. The default is the key’s own account, and only a MANAGE key may name another.',
  })
  accountId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Erases only the listings of the taxonomy with this id.' })
  taxonomyId?: string | null;
}

const EraseListingsPayload = jobPayloadOf('eraseListings');
const UpdateListingPayload = payloadOf('updateListing', ListingPayload);
const WithdrawListingPayload = payloadOf('withdrawListing', ListingPayload);

const shown = async ({ database }: Context, id: number) => ({
  listing: await database.read.listing.findUnique({ where: { id } }),
});

@Resolver()
export class ListingMutations {
  @Requires('SUBMIT')
  @Action(() => UpdateListingPayload, {
    description:
      'Changes the given fields of a listing, and classifies the listing again if a model is named.',
  })
  async updateListing(@Input(() => UpdateListingInput) input: UpdateListingInput, @Ctx() context: Context) {
    const id = idOf('Listing', input.id);
    await updateListing(context, context.viewer, id, input, answerOptionsOf(input));
    return shown(context, id);
  }

  @Requires('SUBMIT')
  @Action(() => WithdrawListingPayload, {
    description:
      'Unpublishes a listing, and leaves it out of the review queue and of reclassifications until the listing is submitted or published again.',
  })
  async withdrawListing(
    @Input(() => WithdrawListingInput) input: WithdrawListingInput,
    @Ctx() context: Context,
  ) {
    const id = idOf('Listing', input.id);
    await withdrawListing(context.database, context.viewer, id);
    return shown(context, id);
  }

  @Requires('SUBMIT')
  @Action(() => EraseListingsPayload, {
    description:
      'Queues a job that erases all of an account’s listings, as `deleteListing` erases one. This cannot be undone.',
  })
  async eraseListings(@Input(() => EraseListingsInput) input: EraseListingsInput, @Ctx() context: Context) {
    const accountId = namedAccount(context.viewer, input.accountId) ?? context.viewer.accountId;
    return {
      job: await submitErasure(context, accountId, optionalIdOf('Taxonomy', input.taxonomyId, 'taxonomyId')),
    };
  }
}

export const ListingDeletion = deletionOf('Listing', {
  scope: 'SUBMIT',
  description:
    'Erases a listing with its predictions, its feedback and its copies in corpora. A SUBMIT key can erase its own account’s listings, and a MANAGE key can erase any listing.',
  remove: ({ database, viewer }, id) => deleteListing(database, viewer, id),
});
