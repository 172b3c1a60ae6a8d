import { GraphQLDateTime } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import type { PickMethod } from '../../engine/base.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';
import { TextFields } from '../conventions/text-fields.js';

@ObjectType('Corpus', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A named collection of labelled documents, for training and evaluating models.',
})
export class CorpusType {
  @Field(() => String, { description: 'The corpus’s name, which is unique among corpora.' })
  name!: string;

  @Field(() => Boolean, {
    description:
      'Whether a label that is not in the taxonomy adds a category. If false, such a label is refused.',
  })
  growsTaxonomy!: boolean;

  @Field(() => GraphQLDateTime, { description: 'When the corpus was created.' })
  createdAt!: Date;
}

export const PickMethodEnum = describedEnum<PickMethod>(
  'PickMethod',
  'How a document was chosen for labelling.',
  {
    DOUBTFUL:
      'For teaching the most. Such documents are harder than the rest, so training leaves them out of its report. An evaluation, comparison or experiment on their corpus includes them, and warns that it is biased.',
    RANDOM:
      'At random. Where a corpus has such documents, a model with few labels is measured on them alone.',
  },
);

@ObjectType('Document', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A text in a corpus, labelled with its correct categories.',
})
export class DocumentType extends TextFields {
  @Field(() => String, {
    nullable: true,
    description:
      'The document’s id in the owner’s system, unique within the corpus. Null if no id was given.',
  })
  externalId!: string | null;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the document’s text was written. Null if no date was given.',
  })
  date!: Date | null;

  @Field(() => String, {
    nullable: true,
    description:
      'The key of the product that the document is a variant of, such as a size or a colour. Training holds out documents with the same item group together. Null if no item group was given.',
  })
  itemGroup!: string | null;

  @Field(() => PickMethodEnum, {
    nullable: true,
    description: 'How the document was chosen for labelling. Null if it was not picked.',
  })
  picked!: PickMethod | null;
}

export const CorpusConnection = connectionOf('Corpus', CorpusType);
export const DocumentConnection = connectionOf('Document', DocumentType);
