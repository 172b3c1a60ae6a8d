import { GraphQLJSONObject } from 'graphql-scalars';
import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { settingsFromStored } from '../../../engine/model.js';
import { topicTable } from '../../../formats/tables/report-tables.js';
import { toCsv } from '../../../formats/tables/table.js';
import { itemsOf } from '../../../platform/database/collection.js';
import type { Model, ModelCategory } from '../../../platform/database/generated/client.js';
import { listModels, topicsOf } from '../../../platform/use-cases/models/models.js';
import { findModel } from '../../../platform/use-cases/models/references.js';
import { corpusPoints } from '../../arguments/corpus.js';
import { ModelEncoderType } from '../../types/encoders.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, WORK } from '../../conventions/cost.js';
import { CSV } from '../../conventions/fields.js';
import { Requires } from '../../conventions/requires.js';
import { CorpusType } from '../../types/corpora.js';
import { CORPUS_NAME, reportOf } from '../evaluations/reports.js';
import { EvaluationType } from '../../types/evaluations.js';
import { loadOptional } from '../../context/batches.js';
import { CategoryType, TaxonomyType } from '../../types/taxonomies.js';
import { VocabularyType } from '../../types/vocabularies.js';
import { TopicConnection } from '../../types/topics.js';
import {
  MODEL_REFERENCE,
  ModelCategoryConnection,
  ModelCategoryType,
  ModelConnection,
  ModelType,
} from '../../types/models.js';
import { MODEL_CATEGORY_PATH, MODEL_WARNINGS } from '../../../platform/use-cases/models/stored-json.js';

@ArgsType()
class ModelsArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description: 'Lists only the versions of the model with this name.',
  })
  name?: string | null;
}

@Resolver(() => ModelType)
export class ModelQueries {
  @Requires('ANALYZE')
  @FieldResolver(() => GraphQLJSONObject, {
    description:
      'The `TrainingSettings` that the model was trained with, as JSON, with the defaults filled in.',
  })
  settings(@Root() model: Model) {
    return settingsFromStored(model.settings);
  }

  @Requires('ANALYZE')
  @Query(() => ModelConnection, { description: 'The versions of all models, newest first.' })
  models(@Args(() => ModelsArgs) args: ModelsArgs, @Ctx() { database }: Context) {
    return paginate(listModels(database, args.name ?? undefined), args);
  }

  @Requires('ANALYZE')
  @Query(() => ModelType, {
    nullable: true,
    description:
      'The model version that a reference such as `name@3` points to. Null if there is no such version.',
  })
  model(
    @Arg('ref', () => String, { description: MODEL_REFERENCE }) ref: string,
    @Ctx() { database }: Context,
  ) {
    return findModel(database.read, ref);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => [String], {
    description: 'The aliases that point at this model version, such as `production`.',
  })
  async aliases(@Root() { id }: Model, @Ctx() { loaders }: Context) {
    return (await loaders.aliasesOfModel.load(id)).map(({ alias }) => alias).sort();
  }

  @Requires('ANALYZE')
  @FieldResolver(() => TaxonomyType, { description: 'The taxonomy that the model’s categories belong to.' })
  taxonomy(@Root() { taxonomyId }: Model, @Ctx() { loaders }: Context) {
    return loaders.taxonomy.load(taxonomyId);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => CorpusType, {
    nullable: true,
    description:
      'The corpus that the model was trained on, or was linked to when uploaded. Null if the model has no corpus, or the corpus has been deleted.',
  })
  corpus(@Root() { corpusId }: Model, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.corpus, corpusId);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelCategoryConnection, { description: 'The categories that the model has learnt.' })
  async categories(@Root() { id }: Model, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(itemsOf(await loaders.categoriesOfModel.load(id)), page);
  }

  @Requires('ANALYZE')
  @Cost({
    points: ({ corpus }: { corpus?: string | null }) => (corpus == null ? 0 : WORK.REPORT),
    measure: (_, { corpus }, context) => corpusPoints(context, corpus),
  })
  @FieldResolver(() => EvaluationType, {
    nullable: true,
    description:
      'The model’s evaluation on the corpus named in `corpus` or, by default, on the documents held out from training. Without `corpus`, null if the model was uploaded or had too few documents to hold any out.',
  })
  evaluation(
    @Root() model: Model,
    @Arg('corpus', () => String, { nullable: true, description: CORPUS_NAME }) corpus: string | null,
    @Ctx() context: Context,
  ) {
    return reportOf(context, model, corpus);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelEncoderType, {
    nullable: true,
    description:
      'The encoder that the model was trained with, and what it added. Null if the settings name no encoder.',
  })
  async encoder(@Root() model: Model, @Ctx() { models }: Context) {
    return settingsFromStored(model.settings).encoder === null
      ? null
      : (await models.load(model.id)).trained.encoder;
  }

  @Requires('ANALYZE')
  @FieldResolver(() => TopicConnection, {
    description:
      'The cost ratio and threshold that training chose for each topic (category) of a multi-label model. Empty for other models.',
  })
  async topics(@Root() model: Model, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return paginate(
      itemsOf(await topicsOf(context, model, await context.loaders.treeOfTaxonomy.load(model.taxonomyId))),
      page,
    );
  }

  @Requires('ANALYZE')
  @FieldResolver(() => String, {
    description: `The precision and recall of each topic of a multi-label model at each cost ratio that was tried, ${CSV}`,
  })
  async topicsCsv(@Root() model: Model, @Ctx() context: Context) {
    return toCsv(
      topicTable(await topicsOf(context, model, await context.loaders.treeOfTaxonomy.load(model.taxonomyId))),
    );
  }

  @Requires('ANALYZE')
  @FieldResolver(() => VocabularyType, { description: 'The terms that the model knows.' })
  vocabulary(@Root() { id }: Model, @Ctx() { loaders }: Context) {
    return loaders.vocabulary.load(id);
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether the model can answer categories that it has no documents of, from their names. That includes categories that are added or described after training.',
  })
  answersByName(@Root() { answersByName }: Model) {
    return answersByName === true;
  }

  @FieldResolver(() => [String])
  warnings(@Root() { warnings }: Model) {
    return MODEL_WARNINGS.read(warnings);
  }
}

@Resolver(() => ModelCategoryType)
export class ModelCategoryQueries {
  @FieldResolver(() => CategoryType, {
    description: 'The category in its current state or, after a merge, the category that it was merged into.',
  })
  category(@Root() { categoryId }: ModelCategory, @Ctx() { loaders }: Context) {
    return loaders.category.load(categoryId);
  }

  @FieldResolver(() => [String])
  path(@Root() { path }: ModelCategory) {
    return MODEL_CATEGORY_PATH.read(path);
  }
}
