import { Args, ArgsType, Ctx, Field, FieldResolver, Float, Int, Resolver, Root } from 'type-graphql';
import { FEWEST_TEXTS } from '../../../engine/inspect.js';
import { itemsOf } from '../../../platform/database/collection.js';
import type { Model } from '../../../platform/database/generated/client.js';
import {
  listDays,
  RECENT_DAYS,
  unknownWordsOf,
  type DayReport,
} from '../../../platform/use-cases/monitoring/days.js';
import { categoryMix, driftOf, expectedOf } from '../../../platform/use-cases/predictions/drift.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost } from '../../conventions/cost.js';
import { Requires } from '../../conventions/requires.js';
import { ModelType } from '../../types/models.js';
import { depthOf } from '../../arguments/branch.js';
import {
  CategoryShareConnection,
  DriftWarningType,
  ModelDayConnection,
  ModelDayType,
  UnknownWordConnection,
} from '../../types/monitoring.js';

@ArgsType()
class MixArgs extends PageArgs {
  @Field(() => Int, {
    nullable: true,
    description:
      'Adds up the counts by branch, counting each category as its ancestor at this depth. Depth 1 is the top level.',
  })
  depth?: number | null;
}

const treeOf = ({ loaders }: Context, { model }: DayReport) => loaders.treeOfTaxonomy.load(model.taxonomyId);

@Resolver(() => ModelType)
export class MonitoringQueries {
  @Requires('ANALYZE')
  @FieldResolver(() => Int, {
    description: `The number of listings that the model version has filed in the last ${RECENT_DAYS} days.`,
  })
  async recentListingCount(@Root() { id }: Model, @Ctx() { loaders }: Context) {
    return (await loaders.recentVolumeOfModel.load(id))?.volume ?? 0;
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelDayConnection, {
    description:
      'Statistics for each day on which the model version made predictions, newest first. `classify` and `classifyBatch` store nothing, so their answers are not counted.',
  })
  days(@Root() model: Model, @Args(() => PageArgs) page: PageArgs, @Ctx() { database }: Context) {
    return paginate(listDays(database, model), page);
  }
}

@Resolver(() => ModelDayType)
export class ModelDayQueries {
  @FieldResolver(() => Int, {
    description: 'The number of predictions that a day needs before it is checked for drift.',
  })
  neededVolume() {
    return FEWEST_TEXTS;
  }

  @FieldResolver(() => [DriftWarningType], {
    description:
      'The signs that the day’s listings differ from the training data. Empty if there are no such signs, or the day’s `volume` is below `neededVolume`.',
  })
  async driftWarnings(@Root() day: DayReport, @Ctx() context: Context) {
    return driftOf(day, await context.models.load(day.modelId), await treeOf(context, day));
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description:
      'The mean confidence on the model’s held-out documents, to compare with `meanConfidence`. Null if the model has no held-out probabilities.',
  })
  async expectedConfidence(@Root() day: DayReport, @Ctx() context: Context) {
    return expectedOf(await context.models.load(day.modelId), await treeOf(context, day)).meanConfidence;
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description:
      'The share of unknown words to expect in texts like the training data, to compare with `unknownWordShare`.',
  })
  async expectedUnknownWordShare(@Root() day: DayReport, @Ctx() context: Context) {
    return expectedOf(await context.models.load(day.modelId), await treeOf(context, day)).unknownWordShare;
  }

  @FieldResolver(() => CategoryShareConnection, {
    description: 'How often each category was the first suggestion on this day, most frequent first.',
  })
  async categoryMix(@Root() day: DayReport, @Args(() => MixArgs) args: MixArgs, @Ctx() context: Context) {
    return paginate(itemsOf(categoryMix(day, await treeOf(context, day), depthOf(args))), args);
  }

  @Requires('MANAGE')
  @Cost('REPORT')
  @FieldResolver(() => UnknownWordConnection, {
    description:
      'The words that the model does not know in the listings of the day’s last 5,000 predictions, most frequent first.',
  })
  async unknownWords(@Root() day: DayReport, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return paginate(itemsOf(await unknownWordsOf(context, day)), page);
  }
}
