import { Args, ArgsType, Ctx, Field, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { itemsOf, mapItems } from '../../../platform/database/collection.js';
import type { Move, Reclassification } from '../../../platform/database/generated/client.js';
import {
  countFlows,
  listMoves,
  listReclassifications,
} from '../../../platform/use-cases/reclassifications/reclassifications.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost } from '../../conventions/cost.js';
import { Requires } from '../../conventions/requires.js';
import { JobType } from '../../types/jobs.js';
import { ListingType } from '../../types/listings.js';
import { loadOptional } from '../../context/batches.js';
import { ModelType } from '../../types/models.js';
import {
  FlowConnection,
  MoveConnection,
  MoveType,
  ReclassificationConnection,
  ReclassificationType,
} from '../../types/reclassifications.js';

@ArgsType()
class MovesArgs extends PageArgs {
  @Field(() => Boolean, {
    nullable: true,
    description: 'True lists only the moves that have been made, and false only the moves that have not.',
  })
  applied?: boolean | null;
}

function withEnds({ loaders }: Context) {
  return (row: Pick<Move, 'fromId' | 'toId' | 'holds'>) => ({
    ...row,
    holds: row.holds ?? false,
    from: () => loadOptional(loaders.category, row.fromId),
    to: () => loaders.category.load(row.toId),
  });
}

@Resolver(() => ReclassificationType)
export class ReclassificationQueries {
  @Requires('SUBMIT')
  @Query(() => ReclassificationConnection, {
    description:
      'Reclassifications, newest first. A SUBMIT key sees the reclassifications of its own account’s listings, and a MANAGE key sees all reclassifications.',
  })
  reclassifications(@Args(() => PageArgs) page: PageArgs, @Ctx() { database, viewer }: Context) {
    return paginate(listReclassifications(database, viewer), page);
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The model version that classifies the listings. Null if the version has been deleted.',
  })
  model(@Root() { modelId }: Reclassification, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.model, modelId);
  }

  @FieldResolver(() => JobType, {
    nullable: true,
    description:
      'The latest job that previewed or applied the reclassification. Null if the job has been deleted.',
  })
  job(@Root() { jobId }: Reclassification, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.job, jobId);
  }

  @FieldResolver(() => MoveConnection, {
    description:
      'The listings that the model version would file in another category, in the order in which the preview found them.',
  })
  moves(@Root() { id }: Reclassification, @Args(() => MovesArgs) args: MovesArgs, @Ctx() context: Context) {
    return paginate(
      mapItems(listMoves(context.database, id, args.applied ?? undefined), withEnds(context)),
      args,
    );
  }

  @Cost('SCAN')
  @FieldResolver(() => FlowConnection, {
    description: 'The number of moves between each pair of categories, largest first.',
  })
  async flows(
    @Root() { id }: Reclassification,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    return paginate(mapItems(itemsOf(await countFlows(context.database, id)), withEnds(context)), page);
  }
}

@Resolver(() => MoveType)
export class MoveQueries {
  @FieldResolver(() => ListingType, { description: 'The listing to be moved, in its current state.' })
  listing(@Root() { listingId }: Move, @Ctx() { loaders }: Context) {
    return loaders.listing.load(listingId);
  }
}
