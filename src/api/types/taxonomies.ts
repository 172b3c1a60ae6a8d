import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../conventions/connection.js';
import { NodeType } from '../conventions/node.js';

@ObjectType('Taxonomy', { implements: NodeType, simpleResolvers: true, description: 'A tree of categories.' })
export class TaxonomyType {
  @Field(() => String, { description: 'The taxonomy’s name, which is unique among taxonomies.' })
  name!: string;

  @Field(() => Int, {
    description:
      'A number that rises whenever a category changes, to use as a cache key for the tree. Document and listing counts may change without a new version.',
  })
  version!: number;

  @Field(() => GraphQLDateTime, { description: 'When the taxonomy was created.' })
  createdAt!: Date;
}

@ObjectType('Category', {
  implements: NodeType,
  simpleResolvers: true,
  description:
    'A category in a taxonomy. The id of a merged category leads to the category that it was merged into.',
})
export class CategoryType {
  @Field(() => String, {
    description:
      'A name for the category in URLs. A slug is unique in its taxonomy, and is never given to another category.',
  })
  slug!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The category’s id in the file or system that it came from. Null if no id was given.',
  })
  externalId!: string | null;

  @Field(() => Boolean, {
    description: 'Whether documents may be labelled with the category, and listings filed in the category.',
  })
  assignable!: boolean;

  @Field(() => Boolean, {
    description:
      'Whether the category is retired. A retired category is hidden from browsing and is never an answer, but keeps its listings and documents.',
  })
  retired!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'What belongs in the category. Null if no description was given.',
  })
  description!: string | null;

  @Field(() => [String], { description: 'Other words for the category, or for what is in it.' })
  synonyms!: string[];

  @Field(() => CategoryType, {
    nullable: true,
    description: 'The category’s parent. Null for a top-level category.',
  })
  parent!: CategoryType | null;
}

@ObjectType('Translation', { simpleResolvers: true, description: 'A category’s name in another language.' })
export class TranslationType {
  @Field(() => String, { description: 'The language of the translation, as a tag such as `nl` or `en-US`.' })
  language!: string;

  @Field(() => String, { description: 'The category’s name in the translation’s language.' })
  name!: string;
}

export const TaxonomyConnection = connectionOf('Taxonomy', TaxonomyType);
/** Categories are in memory, so they cost no more than their fields. */
export const CategoryConnection = connectionOf('Category', CategoryType, 1);
