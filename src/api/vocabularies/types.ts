import { Field, Int, ObjectType } from 'type-graphql';
import type { TermKind } from '../../engine/text/terms.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';

export const TermKindEnum = describedEnum<TermKind>('TermKind', 'What a term is made of.', {
  WORD: 'One word.',
  PHRASE: 'Several words, or a word in a marked place such as the start of the text.',
  LETTERS: 'Neighbouring letters of a word.',
});

@ObjectType('Vocabulary', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A model’s terms with their statistics. It is deleted with its model.',
})
export class VocabularyType {
  @Field(() => Int, { description: 'How many terms it has.' })
  size!: number;
}

@ObjectType('Term', { simpleResolvers: true, description: 'A feature that a model looks for in a text.' })
class TermType {
  @Field(() => String, { description: 'The term, normalised as the model reads it.' })
  text!: string;

  @Field(() => TermKindEnum, { description: 'What it is made of.' })
  kind!: TermKind;

  @Field(() => Int, { description: 'How many training documents hold it.' })
  documentFrequency!: number;
}

export const VocabularyConnection = connectionOf('Vocabulary', VocabularyType);
export const TermConnection = connectionOf('Term', TermType);
