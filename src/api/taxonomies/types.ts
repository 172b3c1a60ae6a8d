import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../conventions/connection.js';
import { NodeType } from '../conventions/node.js';

@ObjectType('Taxonomy', { implements: NodeType, simpleResolvers: true, description: 'A tree of categories.' })
export class TaxonomyType {
  @Field(() => String, { description: 'Unique among taxonomies.' })
  name!: string;

  @Field(() => Int, { description: 'Rises whenever a category changes, so the tree can be cached by it.' })
  version!: number;

  @Field(() => GraphQLDateTime, { description: 'When it was created.' })
  createdAt!: Date;
}

@ObjectType('Category', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A place in a taxonomy.',
})
export class CategoryType {
  @Field(() => String, { description: 'Unique among its siblings, whatever the case and spacing.' })
  name!: string;

  @Field(() => [String], { description: 'The names from the top level down to this category’s own.' })
  path!: string[];

  @Field(() => Boolean, { description: 'Whether a document may be labelled with it.' })
  assignable!: boolean;

  @Field(() => CategoryType, { nullable: true, description: 'Null at the top level.' })
  parent!: CategoryType | null;
}

export const TaxonomyConnection = connectionOf('Taxonomy', TaxonomyType);
export const CategoryConnection = connectionOf('Category', CategoryType);
