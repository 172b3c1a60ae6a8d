import { Args, ArgsType, Ctx, Field, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import type { TermKind } from '../../engine/text/terms.js';
import type { Vocabulary } from '../../platform/database/generated/client.js';
import { listVocabularies, termsOf } from '../../platform/models/vocabularies.js';
import type { Context } from '../context.js';
import { PageArgs, paginate } from '../conventions/connection.js';
import { Requires } from '../conventions/requires.js';
import { ModelType } from '../models/types.js';
import { TermConnection, TermKindEnum, VocabularyConnection, VocabularyType } from './types.js';

@ArgsType()
class TermsArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description: 'Keeps the terms that contain this, whatever its case.',
  })
  search?: string | null;

  @Field(() => TermKindEnum, { nullable: true, description: 'Keeps the terms of this kind.' })
  kind?: TermKind | null;
}

@Resolver(() => VocabularyType)
export class VocabularyQueries {
  @Requires('ANALYZE')
  @Query(() => VocabularyConnection, { description: 'The vocabularies of all model versions, newest first.' })
  vocabularies(@Args(() => PageArgs) page: PageArgs, @Ctx() { database }: Context) {
    return paginate(listVocabularies(database), page);
  }

  @FieldResolver(() => ModelType, { description: 'The version that it belongs to.' })
  model(@Root() { id }: Vocabulary, @Ctx() { loaders }: Context) {
    return loaders.model.load(id);
  }

  @FieldResolver(() => TermConnection, { description: 'Its terms, most frequent first.' })
  async terms(
    @Root() vocabulary: Vocabulary,
    @Args(() => TermsArgs) args: TermsArgs,
    @Ctx() context: Context,
  ) {
    const filter = { search: args.search ?? undefined, kind: args.kind ?? undefined };
    return paginate(await termsOf(context, vocabulary, filter), args);
  }
}
