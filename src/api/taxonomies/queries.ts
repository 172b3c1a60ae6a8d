import { Arg, Args, Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import { tidyName } from '../../formats/names.js';
import { noSuchCorpus } from '../../platform/corpora/corpora.js';
import type { Taxonomy } from '../../platform/database/generated/client.js';
import { listCategories, listSiblings } from '../../platform/taxonomies/categories.js';
import { findTaxonomy, listTaxonomies } from '../../platform/taxonomies/taxonomies.js';
import type { TreeCategory } from '../../platform/taxonomies/tree.js';
import type { Context } from '../context.js';
import { PageArgs, paginate } from '../conventions/connection.js';
import { Requires } from '../conventions/requires.js';
import { CorpusConnection } from '../corpora/types.js';
import { ModelConnection } from '../models/types.js';
import { CategoryConnection, CategoryType, TaxonomyConnection, TaxonomyType } from './types.js';

@Resolver(() => TaxonomyType)
export class TaxonomyQueries {
  @Requires('BROWSE', 'ANALYZE')
  @Query(() => TaxonomyConnection, { description: 'All taxonomies, oldest first.' })
  taxonomies(@Args(() => PageArgs) page: PageArgs, @Ctx() { database }: Context) {
    return paginate(listTaxonomies(database), page);
  }

  @Requires('BROWSE', 'ANALYZE')
  @Query(() => TaxonomyType, { nullable: true, description: 'The taxonomy with this name, or null.' })
  taxonomy(
    @Arg('name', () => String, { description: 'Its name.' }) name: string,
    @Ctx() { database }: Context,
  ) {
    return findTaxonomy(database.read, name);
  }

  @FieldResolver(() => CategoryConnection, { description: 'The top level, in its order.' })
  async roots(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(listSiblings((await loaders.treeOfTaxonomy.load(id)).roots), page);
  }

  @FieldResolver(() => CategoryConnection, { description: 'The categories of all levels, oldest first.' })
  async categories(
    @Root() { id }: Taxonomy,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { loaders }: Context,
  ) {
    return paginate(listCategories(await loaders.treeOfTaxonomy.load(id)), page);
  }

  @FieldResolver(() => CorpusConnection, {
    description: 'The corpora that are labelled with it, oldest first.',
  })
  corpora(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.corporaOfTaxonomy(id), page);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelConnection, {
    description: 'The model versions that file into it, newest first.',
  })
  models(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.modelsOfTaxonomy(id), page);
  }
}

/** An answer leads to its category, but not from there to the rest of the tree. */
@Resolver(() => CategoryType)
export class CategoryQueries {
  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => TaxonomyType, { description: 'The tree that it belongs to.' })
  taxonomy(@Root() { taxonomyId }: TreeCategory, @Ctx() { loaders }: Context) {
    return loaders.taxonomy.load(taxonomyId);
  }

  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => CategoryConnection, {
    description: 'The categories directly under it, in their order.',
  })
  children(@Root() { children }: TreeCategory, @Args(() => PageArgs) page: PageArgs) {
    return paginate(listSiblings(children), page);
  }

  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => Int, { description: 'How many documents are labelled with it or with a descendant.' })
  async documentCount(
    @Root() { id, taxonomyId }: TreeCategory,
    @Arg('corpus', () => String, { nullable: true, description: 'Counts only in the corpus with this name.' })
    name: string | null | undefined,
    @Ctx() { loaders }: Context,
  ) {
    const corpus = name == null ? null : await loaders.corpusByName.load(tidyName(name));
    if (name != null && !corpus) throw noSuchCorpus(name);
    return (await loaders.documentCountsOfTaxonomy.load(taxonomyId)).get(id, corpus?.id);
  }

  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => Int, {
    description: 'How many published listings are filed in it or in a descendant.',
  })
  async listingCount(@Root() { id, taxonomyId }: TreeCategory, @Ctx() { loaders }: Context) {
    return (await loaders.listingCountsOfTaxonomy.load(taxonomyId)).get(id);
  }
}
