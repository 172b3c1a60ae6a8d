import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { deleteCategory } from '../../../platform/use-cases/taxonomies/categories.js';
import { MAX_DESCRIPTION_LENGTH, MAX_SYNONYMS } from '../../../formats/base/limits.js';
import * as edit from '../../../platform/use-cases/tree-edits/edit-tree.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload, payloadOf } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { CategoryType } from '../../types/taxonomies.js';

const PARENT = 'The id of the category’s new parent. If omitted, the category goes to the top level.';
const NAME = 'The category’s new name, which none of its siblings may have.';
const ASSIGNABLE = 'Whether documents may be labelled with the category, and listings filed in the category.';

@ObjectType()
class CategoryPayload extends Payload {
  @Field(() => CategoryType, {
    nullable: true,
    description:
      'The category that was created or changed. After a merge, the category that was merged into. After reordering, the first of the given categories.',
  })
  category?: CategoryType;
}

@InputType()
abstract class CategoryInput {
  @Field(() => ID, { description: 'The id of the category to change.' })
  id!: string;
}

@InputType({ description: 'The input of `createCategory`.' })
class CreateCategoryInput {
  @Field(() => ID, { description: 'The id of the taxonomy to add the category to.' })
  taxonomyId!: string;

  @Field(() => ID, { nullable: true, description: PARENT })
  parentId?: string | null;

  @Field(() => String, { description: NAME })
  name!: string;

  @Field(() => Boolean, { defaultValue: true, description: ASSIGNABLE })
  assignable!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'The category’s id in your system, which must be unique in the taxonomy.',
  })
  externalId?: string | null;
}

@InputType({ description: 'The input of `renameCategory`.' })
class RenameCategoryInput extends CategoryInput {
  @Field(() => String, { description: NAME })
  name!: string;
}

@InputType({ description: 'The input of `translateCategory`.' })
class TranslateCategoryInput extends CategoryInput {
  @Field(() => String, { description: 'The language of the translation, as a tag such as `nl` or `en-US`.' })
  language!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The category’s name in the given language. If null or omitted, the translation is removed.',
  })
  name?: string | null;
}

@InputType({ description: 'The input of `describeCategory`.' })
class DescribeCategoryInput extends CategoryInput {
  @Field(() => String, {
    nullable: true,
    description: `What belongs in the category, in up to ${MAX_DESCRIPTION_LENGTH} characters. Null removes the description. If omitted, it stays as it is.`,
  })
  description?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: `Other words for the category or for what is in it, up to ${MAX_SYNONYMS}. They replace the present ones. If omitted, those stay.`,
  })
  synonyms?: string[] | null;
}

@InputType({ description: 'The input of `setCategoryAssignable`.' })
class SetCategoryAssignableInput extends CategoryInput {
  @Field(() => Boolean, { description: ASSIGNABLE })
  assignable!: boolean;
}

@InputType({ description: 'The input of `moveCategory`.' })
class MoveCategoryInput extends CategoryInput {
  @Field(() => ID, { nullable: true, description: PARENT })
  parentId?: string | null;
}

@InputType({ description: 'The input of `reorderCategories`.' })
class ReorderCategoriesInput {
  @Field(() => [ID], {
    description:
      'The ids of sibling categories, in their new order. Siblings that are not listed come after them.',
  })
  ids!: string[];
}

@InputType({ description: 'The input of `mergeCategory`.' })
class MergeCategoryInput extends CategoryInput {
  @Field(() => ID, { description: 'The id of the category to merge into.' })
  intoId!: string;
}

@InputType({ description: 'The input of `retireCategory`.' })
class RetireCategoryInput extends CategoryInput {}

@InputType({ description: 'The input of `restoreCategory`.' })
class RestoreCategoryInput extends CategoryInput {}

function CategoryAction(name: string, description: string): MethodDecorator {
  const payload = payloadOf(name, CategoryPayload);
  return Action(() => payload, { description });
}

const subjectOf = ({ id }: CategoryInput): number => idOf('Category', id);
const parentOf = ({ parentId }: { parentId?: string | null }) =>
  optionalIdOf('Category', parentId, 'parentId');

async function shown({ trees }: Context, change: Promise<number>) {
  return { category: (await trees.categories([await change]))[0] };
}

@Resolver()
export class CategoryMutations {
  @Requires('MANAGE')
  @CategoryAction('createCategory', 'Creates a category, placed after its siblings.')
  createCategory(@Input(() => CreateCategoryInput) input: CreateCategoryInput, @Ctx() context: Context) {
    const { name, assignable, externalId } = input;
    const taxonomyId = idOf('Taxonomy', input.taxonomyId, 'taxonomyId');
    return shown(
      context,
      edit.createCategory(context, { name, assignable, externalId, taxonomyId, parentId: parentOf(input) }),
    );
  }

  @Requires('MANAGE')
  @CategoryAction(
    'renameCategory',
    'Gives a category a new name and slug. The former path and slug still find the category.',
  )
  renameCategory(@Input(() => RenameCategoryInput) input: RenameCategoryInput, @Ctx() context: Context) {
    return shown(context, edit.renameCategory(context, subjectOf(input), input.name));
  }

  @Requires('MANAGE')
  @CategoryAction('translateCategory', 'Sets or removes a category’s name in one language.')
  translateCategory(
    @Input(() => TranslateCategoryInput) input: TranslateCategoryInput,
    @Ctx() context: Context,
  ) {
    return shown(context, edit.translateCategory(context, subjectOf(input), input.language, input.name));
  }

  @Requires('MANAGE')
  @CategoryAction(
    'describeCategory',
    'Sets a category’s description or synonyms. Models that answer by name use them at once, without retraining.',
  )
  describeCategory(
    @Input(() => DescribeCategoryInput) input: DescribeCategoryInput,
    @Ctx() context: Context,
  ) {
    return shown(context, edit.describeCategory(context, subjectOf(input), input));
  }

  @Requires('MANAGE')
  @CategoryAction(
    'setCategoryAssignable',
    'Sets whether a category can be a label or an answer. The category stays in the tree either way.',
  )
  setCategoryAssignable(
    @Input(() => SetCategoryAssignableInput) input: SetCategoryAssignableInput,
    @Ctx() context: Context,
  ) {
    return shown(context, edit.setAssignable(context, subjectOf(input), input.assignable));
  }

  @Requires('MANAGE')
  @CategoryAction(
    'moveCategory',
    'Moves a category and its descendants under another parent, after its new siblings.',
  )
  moveCategory(@Input(() => MoveCategoryInput) input: MoveCategoryInput, @Ctx() context: Context) {
    return shown(context, edit.moveCategory(context, subjectOf(input), parentOf(input)));
  }

  @Requires('MANAGE')
  @CategoryAction('reorderCategories', 'Changes the order of sibling categories.')
  reorderCategories(
    @Input(() => ReorderCategoriesInput) input: ReorderCategoriesInput,
    @Ctx() context: Context,
  ) {
    return shown(
      context,
      edit.reorderCategories(
        context,
        input.ids.map((id) => idOf('Category', id, 'ids')),
      ),
    );
  }

  @Requires('MANAGE')
  @CategoryAction(
    'mergeCategory',
    'Merges a category into another category, which takes over its documents, listings and children. Children with matching names are merged too. A merge cannot be undone.',
  )
  mergeCategory(@Input(() => MergeCategoryInput) input: MergeCategoryInput, @Ctx() context: Context) {
    return shown(
      context,
      edit.mergeCategory(context, subjectOf(input), idOf('Category', input.intoId, 'intoId')),
    );
  }

  @Requires('MANAGE')
  @CategoryAction(
    'retireCategory',
    'Retires a category and its descendants: they are hidden, and models stop answering with them. Their listings stay, and go to the front of the review queue.',
  )
  retireCategory(@Input(() => RetireCategoryInput) input: RetireCategoryInput, @Ctx() context: Context) {
    return shown(context, edit.setRetired(context, subjectOf(input), true));
  }

  @Requires('MANAGE')
  @CategoryAction('restoreCategory', 'Restores a retired category and its descendants.')
  restoreCategory(@Input(() => RestoreCategoryInput) input: RestoreCategoryInput, @Ctx() context: Context) {
    return shown(context, edit.setRetired(context, subjectOf(input), false));
  }
}

export const CategoryDeletion = deletionOf('Category', {
  scope: 'MANAGE',
  description:
    'Deletes a category that nothing uses. A category with children, documents, models, listings or predictions cannot be deleted, but can be retired or merged.',
  remove: ({ database }, id) => deleteCategory(database, id),
});
