import { GraphQLDateTime } from 'graphql-scalars';
import { Ctx, Field, FieldResolver, ID, InputType, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { PickMethod } from '../../../engine/base.js';
import { MAX_PAGE_SIZE } from '../../../platform/base/limits.js';
import { labelDocument } from '../../../platform/use-cases/labelling/label-document.js';
import {
  pickDocumentsToLabel,
  RESERVATION_MINUTES,
  type DocumentToLabel,
} from '../../../platform/use-cases/labelling/pick-documents.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { Cost, pageLength, SuggestionsCost, WORK } from '../../conventions/cost.js';
import { idOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { SuggestionType } from '../../types/classification.js';
import { DocumentType, PickMethodEnum } from '../../types/corpora.js';

const DEFAULT_COUNT = 10;

@ObjectType('DocumentPick', {
  simpleResolvers: true,
  description: 'An unlabelled document that is reserved for labelling.',
})
class DocumentPickType {
  @Field(() => PickMethodEnum, { description: 'How the document was chosen.' })
  picked!: PickMethod;

  @Field(() => GraphQLDateTime, {
    description: 'When the document can be picked again, unless it is labelled or skipped.',
  })
  reservedUntil!: Date;

  @SuggestionsCost()
  @Field(() => [SuggestionType], {
    description:
      'The likeliest categories, from their names and the corpus’s labels so far. Their probabilities are unmeasured.',
  })
  suggestions!: SuggestionType[];
}

@InputType({ description: 'The input of `pickDocuments`.' })
class PickDocumentsInput {
  @Field(() => ID, { description: 'The id of the corpus whose unlabelled documents to pick from.' })
  corpusId!: string;

  @Field(() => Int, {
    defaultValue: DEFAULT_COUNT,
    description: `How many documents to pick, up to ${MAX_PAGE_SIZE}.`,
  })
  count!: number;

  @Field(() => Boolean, {
    defaultValue: false,
    description:
      'Picks a fair sample, on which training measures a model, in place of the documents that teach the most.',
  })
  random!: boolean;

  @Field(() => String, {
    nullable: true,
    description:
      'The encoder that reads the documents, as in the training settings. By default ENGLISH. NONE matches letters only.',
  })
  encoder?: string | null;
}

@ObjectType({ description: 'The result of `pickDocuments`.' })
class PickDocumentsPayload extends Payload {
  @Field(() => [DocumentPickType], {
    nullable: true,
    description:
      'The picked documents, the most useful first. There are fewer than `count` where no others are free.',
  })
  picks?: DocumentPickType[];
}

@InputType({ description: 'The input of `labelDocument`.' })
class LabelDocumentInput {
  @Field(() => ID, { description: 'The id of the unlabelled document.' })
  id!: string;

  @Field(() => [ID], {
    nullable: true,
    description: 'The ids of the document’s categories. Give either these or `skip`.',
  })
  categoryIds?: string[] | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Leaves the document unlabelled, and keeps it from being picked again.',
  })
  skip!: boolean;
}

@ObjectType({ description: 'The result of `labelDocument`.' })
class LabelDocumentPayload extends Payload {
  @Field(() => DocumentType, {
    nullable: true,
    description: 'The document or, if the label made it a duplicate of another, the document that remains.',
  })
  document?: DocumentType;
}

@Resolver(() => DocumentPickType)
export class LabellingActions {
  @Requires('MANAGE')
  @Cost({
    points: WORK.REPORT,
    repeats: ({ input }: { input?: { count?: unknown } | null }) => pageLength(input?.count ?? DEFAULT_COUNT),
  })
  @Action(() => PickDocumentsPayload, {
    description: `Picks the unlabelled documents whose labels would teach the most, given all labels so far. Variants of one product count once. The documents are reserved for ${RESERVATION_MINUTES} minutes, so each call gets other ones. The first call for a corpus encodes up to 6,000 texts, and later ones take seconds.`,
  })
  async pickDocuments(@Input(() => PickDocumentsInput) input: PickDocumentsInput, @Ctx() context: Context) {
    const { count, random, encoder } = input;
    const corpusId = idOf('Corpus', input.corpusId, 'corpusId');
    return { picks: await pickDocumentsToLabel(context, { corpusId, count, random, encoder }) };
  }

  @Requires('MANAGE')
  @Action(() => LabelDocumentPayload, {
    description:
      'Labels or skips an unlabelled document. It is refused if someone has given the document other labels meanwhile. An import that still has no label for the document does not undo this.',
  })
  async labelDocument(@Input(() => LabelDocumentInput) input: LabelDocumentInput, @Ctx() context: Context) {
    const categoryIds = input.categoryIds?.map((id) => idOf('Category', id, 'categoryIds'));
    const id = await labelDocument(context, {
      id: idOf('Document', input.id),
      categoryIds,
      skip: input.skip,
    });
    return { document: await context.database.read.document.findUnique({ where: { id } }) };
  }

  @FieldResolver(() => DocumentType, {
    nullable: true,
    description: 'The document to label. Null if it has been deleted.',
  })
  document(@Root() { documentId }: DocumentToLabel, @Ctx() { loaders }: Context) {
    return loaders.document.load(documentId);
  }
}
