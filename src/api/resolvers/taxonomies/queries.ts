import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { checkPathDepth } from '../../../formats/base/document-fields.js';
import type { TaxonomyFormat } from '../../../formats/taxonomy/write-taxonomy.js';
import { itemsOf } from '../../../platform/database/collection.js';
import type { Taxonomy } from '../../../platform/database/generated/client.js';
import { remember } from '../../../platform/database/remember.js';
import { PlatformError } from '../../../platform/base/errors.js';
import { listCategories, listSiblings } from '../../../platform/use-cases/taxonomies/categories.js';
import { findByExternalId, findByPath, findBySlug } from '../../../platform/use-cases/taxonomies/look-up.js';
import { searchCategories } from '../../../platform/use-cases/taxonomies/search.js';
import { findTaxonomy, listTaxonomies } from '../../../platform/use-cases/taxonomies/taxonomies.js';
import { exportTaxonomy } from '../../../platform/use-cases/tree-edits/taxonomy-files.js';
import type { Tree } from '../../../platform/caches/tree.js';
import { requireModel } from '../../../platform/use-cases/models/references.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, WORK } from '../../conventions/cost.js';
import { describedEnum } from '../../conventions/described-enum.js';
import { rowIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { CorpusConnection } from '../../types/corpora.js';
import { MODEL_REFERENCE, ModelConnection } from '../../types/models.js';
import { CategoriesArgs, LANGUAGE, LookUpArgs, SiblingsArgs } from '../../arguments/categories.js';
import {
  CategoryConnection,
  CategoryType,
  TaxonomyConnection,
  TaxonomyType,
} from '../../types/taxonomies.js';

const TaxonomyFormatEnum = describedEnum<TaxonomyFormat>('TaxonomyFormat', 'A file format for taxonomies.', {
  GOOGLE: 'Google’s product taxonomy format, with lines such as `ID - A > B`.',
  SHOPIFY: 'Shopify’s product taxonomy format, with lines such as `ID : A > B`.',
  PATHS: 'A CSV table of ids and paths, with translations.',
  PARENTS: 'A CSV table of ids, parent ids and names, with translations.',
});

const POINTS_PER_CATEGORY = { listed: 0.1, searched: 2, written: 10 };

async function categoryCountOf({ loaders }: Context, taxonomyId: number): Promise<number> {
  return (await loaders.treeOfTaxonomy.load(taxonomyId)).categories.length;
}

function categoriesIn(tree: Tree, args: CategoriesArgs) {
  const { search, includeRetired } = args;
  return paginate(
    search?.trim()
      ? itemsOf(searchCategories(tree, search, includeRetired))
      : listCategories(tree, includeRetired),
    args,
  );
}

const categoriesPoints = async (context: Context, taxonomyId: number, { search }: CategoriesArgs) =>
  (await categoryCountOf(context, taxonomyId)) *
  (search?.trim() ? POINTS_PER_CATEGORY.searched : POINTS_PER_CATEGORY.listed);

function lookUp(tree: Tree, { id, externalId, path, slug }: LookUpArgs) {
  if ([id, externalId, path, slug].filter((given) => given != null).length !== 1)
    throw new PlatformError('INVALID_INPUT', 'Give one of id, externalId, path and slug.');
  checkPathDepth(path?.length ?? 0, 'path');
  if (path) return findByPath(tree, path);
  if (externalId != null) return findByExternalId(tree, externalId);
  return slug == null ? tree.byId.get(rowIdOf('Category', id ?? '') ?? 0) : findBySlug(tree, slug);
}

@ArgsType()
class ModelArgs {
  @Field(() => String, {
    description: `${MODEL_REFERENCE} The categories are those of this model’s taxonomy.`,
  })
  model!: string;
}

const taxonomyIdOf = async ({ database }: Context, { model }: ModelArgs) =>
  (await requireModel(database.read, model)).taxonomyId;

/** A partner knows a model's name, and may not browse taxonomies. */
@Resolver()
export class PartnerCategoryQueries {
  @Requires('SUBMIT')
  @Cost({
    points: WORK.SCAN,
    measure: async (_, args: CategoriesArgs & ModelArgs, context) =>
      categoriesPoints(context, await taxonomyIdOf(context, args), args),
  })
  @Query(() => CategoryConnection, {
    description:
      'The categories that a model’s listings can be corrected to, oldest first. With `search`, the closest matches come first.',
  })
  async categories(
    @Args(() => ModelArgs) of: ModelArgs,
    @Args(() => CategoriesArgs) args: CategoriesArgs,
    @Ctx() context: Context,
  ) {
    return categoriesIn(await context.loaders.treeOfTaxonomy.load(await taxonomyIdOf(context, of)), args);
  }

  @Requires('SUBMIT')
  @Query(() => CategoryType, {
    nullable: true,
    description:
      'Finds a category of a model’s taxonomy by exactly one of `id`, `externalId`, `path` and `slug`. Null if no category matches.',
  })
  async category(
    @Args(() => ModelArgs) of: ModelArgs,
    @Args(() => LookUpArgs) args: LookUpArgs,
    @Ctx() context: Context,
  ) {
    return lookUp(await context.loaders.treeOfTaxonomy.load(await taxonomyIdOf(context, of)), args);
  }
}

@Resolver(() => TaxonomyType)
export class TaxonomyQueries {
  @Requires('BROWSE', 'ANALYZE')
  @Query(() => TaxonomyConnection, { description: 'All taxonomies, oldest first.' })
  taxonomies(@Args(() => PageArgs) page: PageArgs, @Ctx() { database }: Context) {
    return paginate(listTaxonomies(database), page);
  }

  @Requires('BROWSE', 'ANALYZE')
  @Query(() => TaxonomyType, {
    nullable: true,
    description: 'The taxonomy with the given name. Null if there is no such taxonomy.',
  })
  taxonomy(
    @Arg('name', () => String, { description: 'The name of the taxonomy.' }) name: string,
    @Ctx() { database }: Context,
  ) {
    return remember(database, `taxonomy ${name}`, (reader) => findTaxonomy(reader, name));
  }

  @FieldResolver(() => CategoryConnection, {
    description: 'The taxonomy’s top-level categories, in their set order.',
  })
  async roots(
    @Root() { id }: Taxonomy,
    @Args(() => SiblingsArgs) args: SiblingsArgs,
    @Ctx() { loaders }: Context,
  ) {
    return paginate(listSiblings((await loaders.treeOfTaxonomy.load(id)).roots, args.includeRetired), args);
  }

  @Cost({
    points: WORK.SCAN,
    measure: ({ id }: Taxonomy, args: CategoriesArgs, context) => categoriesPoints(context, id, args),
  })
  @FieldResolver(() => CategoryConnection, {
    description:
      'The taxonomy’s categories at all levels, oldest first. With `search`, the closest matches come first.',
  })
  async categories(
    @Root() { id }: Taxonomy,
    @Args(() => CategoriesArgs) args: CategoriesArgs,
    @Ctx() { loaders }: Context,
  ) {
    return categoriesIn(await loaders.treeOfTaxonomy.load(id), args);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description:
      'Finds a category by exactly one of `id`, `externalId`, `path` and `slug`. A merged category leads to the category that it was merged into. Null if no category matches. If the result’s `slug` differs from the slug you asked for, redirect to the new slug.',
  })
  async category(
    @Root() taxonomy: Taxonomy,
    @Args(() => LookUpArgs) args: LookUpArgs,
    @Ctx() { loaders }: Context,
  ) {
    return lookUp(await loaders.treeOfTaxonomy.load(taxonomy.id), args);
  }

  @Cost({
    points: WORK.REPORT,
    measure: async ({ id }: Taxonomy, _, context) =>
      (await categoryCountOf(context, id)) * POINTS_PER_CATEGORY.written,
  })
  @FieldResolver(() => String, {
    description:
      'The taxonomy as a file that `importTaxonomy` can read, without retired categories. A category with no `externalId` gets its slug as its id.',
  })
  async file(
    @Root() { id }: Taxonomy,
    @Arg('format', () => TaxonomyFormatEnum, { description: 'The format of the file.' })
    format: TaxonomyFormat,
    @Arg('language', () => String, { nullable: true, description: LANGUAGE }) language: string | null,
    @Ctx() { loaders }: Context,
  ) {
    return exportTaxonomy(await loaders.treeOfTaxonomy.load(id), format, language);
  }

  @FieldResolver(() => CorpusConnection, {
    description: 'The corpora that are labelled with the taxonomy’s categories, oldest first.',
  })
  corpora(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.corporaOfTaxonomy(id), page);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelConnection, {
    description: 'The model versions that answer with the taxonomy’s categories, newest first.',
  })
  models(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.modelsOfTaxonomy(id), page);
  }
}
