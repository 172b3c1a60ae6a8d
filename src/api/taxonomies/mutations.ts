import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { createCategory, deleteCategory } from '../../platform/taxonomies/categories.js';
import { createTaxonomy, deleteTaxonomy } from '../../platform/taxonomies/taxonomies.js';
import type { Context } from '../context.js';
import { Action, Input, Payload } from '../conventions/action.js';
import { deletionOf } from '../conventions/deletion.js';
import { idOf, optionalIdOf } from '../conventions/global-id.js';
import { Requires } from '../conventions/requires.js';
import { CategoryType, TaxonomyType } from './types.js';

@InputType({ description: 'The input of `createTaxonomy`.' })
class CreateTaxonomyInput {
  @Field(() => String, { description: 'A name that no other taxonomy has.' })
  name!: string;
}

@ObjectType({ description: 'The result of `createTaxonomy`.' })
class CreateTaxonomyPayload extends Payload {
  @Field(() => TaxonomyType, { nullable: true, description: 'The new taxonomy.' })
  taxonomy?: TaxonomyType;
}

@InputType({ description: 'The input of `createCategory`.' })
class CreateCategoryInput {
  @Field(() => ID, { description: 'The taxonomy to add to.' })
  taxonomyId!: string;

  @Field(() => ID, {
    nullable: true,
    description: 'The category to put it under. Without one, it is at the top level.',
  })
  parentId?: string | null;

  @Field(() => String, { description: 'A name that none of its siblings has.' })
  name!: string;

  @Field(() => Boolean, { defaultValue: true, description: 'Whether a document may be labelled with it.' })
  assignable!: boolean;
}

@ObjectType({ description: 'The result of `createCategory`.' })
class CreateCategoryPayload extends Payload {
  @Field(() => CategoryType, { nullable: true, description: 'The new category.' })
  category?: CategoryType;
}

@Resolver()
export class TaxonomyMutations {
  @Requires('MANAGE')
  @Action(() => CreateTaxonomyPayload, { description: 'Creates an empty taxonomy, which corpora can share.' })
  async createTaxonomy(
    @Input(() => CreateTaxonomyInput) input: CreateTaxonomyInput,
    @Ctx() { database }: Context,
  ) {
    return { taxonomy: await createTaxonomy(database, input) };
  }

  @Requires('MANAGE')
  @Action(() => CreateCategoryPayload, { description: 'Adds a category after its siblings.' })
  async createCategory(
    @Input(() => CreateCategoryInput) input: CreateCategoryInput,
    @Ctx() { database }: Context,
  ) {
    const category = await createCategory(database, {
      name: input.name,
      assignable: input.assignable,
      taxonomyId: idOf('Taxonomy', input.taxonomyId, 'taxonomyId'),
      parentId: optionalIdOf('Category', input.parentId, 'parentId'),
    });
    return { category };
  }
}

export const TaxonomyDeletion = deletionOf('Taxonomy', {
  scope: 'MANAGE',
  description: 'Deletes a taxonomy and its categories. Refused while it has corpora, models or listings.',
  remove: ({ database }, id) => deleteTaxonomy(database, id),
});

export const CategoryDeletion = deletionOf('Category', {
  scope: 'MANAGE',
  description:
    'Deletes a category. Refused while it has children, documents, models, listings or predictions.',
  remove: ({ database }, id) => deleteCategory(database, id),
});
