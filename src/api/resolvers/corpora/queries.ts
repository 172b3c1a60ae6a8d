import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Int, Query, Resolver, Root } from 'type-graphql';
import { findCorpus, listCorpora } from '../../../platform/use-cases/corpora/corpora.js';
import { listDocuments } from '../../../platform/use-cases/corpora/documents.js';
import type { Corpus, Document } from '../../../platform/database/generated/client.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, WORK } from '../../conventions/cost.js';
import { searchWords } from '../../../platform/base/search-words.js';
import { optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { loadExisting } from '../../context/batches.js';
import { ModelConnection } from '../../types/models.js';
import { branchOf } from '../../arguments/branch.js';
import { CategoryType, TaxonomyType } from '../../types/taxonomies.js';
import { CorpusConnection, CorpusType, DocumentConnection, DocumentType } from '../../types/corpora.js';

@Resolver(() => CorpusType)
export class CorpusQueries {
  @Requires('BROWSE', 'ANALYZE')
  @Query(() => CorpusConnection, { description: 'All corpora, oldest first.' })
  corpora(@Args(() => PageArgs) page: PageArgs, @Ctx() { database }: Context) {
    return paginate(listCorpora(database), page);
  }

  @Requires('BROWSE', 'ANALYZE')
  @Query(() => CorpusType, {
    nullable: true,
    description: 'The corpus with the given name. Null if there is no such corpus.',
  })
  corpus(
    @Arg('name', () => String, { description: 'The name of the corpus.' }) name: string,
    @Ctx() { database }: Context,
  ) {
    return findCorpus(database.read, name);
  }

  @FieldResolver(() => TaxonomyType, { description: 'The taxonomy that the corpus’s labels belong to.' })
  taxonomy(@Root() { taxonomyId }: Corpus, @Ctx() { loaders }: Context) {
    return loaders.taxonomy.load(taxonomyId);
  }

  @FieldResolver(() => Int, { description: 'The number of documents in the corpus.' })
  documentCount(@Root() { id }: Corpus, @Ctx() { loaders }: Context) {
    return loaders.documentsOfCorpus(id).count();
  }

  @Requires('ANALYZE')
  @FieldResolver(() => DocumentConnection, { description: 'The corpus’s documents, oldest first.' })
  documents(@Root() { id }: Corpus, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.documentsOfCorpus(id), page);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ModelConnection, {
    description: 'The model versions that were trained on the corpus, newest first.',
  })
  models(@Root() { id }: Corpus, @Args(() => PageArgs) page: PageArgs, @Ctx() { loaders }: Context) {
    return paginate(loaders.modelsOfCorpus(id), page);
  }
}

@ArgsType()
class DocumentsArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Lists only the documents of the corpus with this id.' })
  corpusId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: 'Lists only the documents labelled with this category or one of its descendants.',
  })
  categoryId?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Lists only the documents whose text or external id contains all these words or parts of words. Case and accents are ignored.',
  })
  search?: string | null;
}

@Resolver(() => DocumentType)
export class DocumentQueries {
  @Requires('ANALYZE')
  @Cost({ points: ({ search }: DocumentsArgs) => (search == null ? 0 : WORK.DUMP) })
  @Query(() => DocumentConnection, { description: 'The documents of all corpora, oldest first.' })
  async documents(@Args(() => DocumentsArgs) args: DocumentsArgs, @Ctx() context: Context) {
    const corpusId = optionalIdOf('Corpus', args.corpusId, 'corpusId');
    const branch = await branchOf(context, args.categoryId);
    return paginate(
      listDocuments(context.database, { corpusId, branch, words: searchWords(args.search) }),
      args,
    );
  }

  @FieldResolver(() => CorpusType, { description: 'The corpus that the document belongs to.' })
  corpus(@Root() { corpusId }: Document, @Ctx() { loaders }: Context) {
    return loaders.corpus.load(corpusId);
  }

  @FieldResolver(() => [CategoryType], {
    description: 'The categories that the document is labelled with, in the order of its labels.',
  })
  async categories(@Root() { id }: Document, @Ctx() { loaders }: Context) {
    const labels = await loaders.labelsOfDocument.load(id);
    return loadExisting(
      loaders.category,
      labels.map(({ categoryId }) => categoryId),
    );
  }
}
