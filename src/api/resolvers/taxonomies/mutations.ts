import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  InputType,
  Int,
  ObjectType,
  Resolver,
  Root,
} from 'type-graphql';
import { itemsOf } from '../../../platform/database/collection.js';
import type { ChangeKind, TaxonomyChange } from '../../../platform/use-cases/taxonomies/changes.js';
import { createTaxonomy, deleteTaxonomy } from '../../../platform/use-cases/taxonomies/taxonomies.js';
import {
  importTaxonomy,
  type TaxonomyImport,
} from '../../../platform/use-cases/tree-edits/taxonomy-files.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { connectionOf, PageArgs, paginate } from '../../conventions/connection.js';
import { Cost } from '../../conventions/cost.js';
import { deletionOf } from '../../conventions/deletion.js';
import { describedEnum } from '../../conventions/described-enum.js';
import { Requires } from '../../conventions/requires.js';
import { loadOptional } from '../../context/batches.js';
import { TaxonomyType } from '../../types/taxonomies.js';

@InputType({ description: 'The input of `createTaxonomy`.' })
class CreateTaxonomyInput {
  @Field(() => String, { description: 'The new taxonomy’s name, which no other taxonomy may have.' })
  name!: string;
}

@ObjectType({ description: 'The result of `createTaxonomy`.' })
class CreateTaxonomyPayload extends Payload {
  @Field(() => TaxonomyType, { nullable: true, description: 'The new taxonomy.' })
  taxonomy?: TaxonomyType;
}

@InputType({ description: 'The input of `importTaxonomy`.' })
class ImportTaxonomyInput implements TaxonomyImport {
  @Field(() => String, {
    description: 'The name of the taxonomy to import into. The taxonomy is created if it does not exist.',
  })
  name!: string;

  @Field(() => String, {
    description:
      'The content of the taxonomy file, in any `TaxonomyFormat`, as JSON or with one path on each line.',
  })
  file!: string;

  @Field(() => String, {
    nullable: true,
    description:
      'A language tag such as `nl`. If given, only the file’s names are imported, as translations into that language, matched to categories by id.',
  })
  translation?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'True applies the file, and false only previews the changes. If omitted, the file is applied only if it does nothing but add and translate categories.',
  })
  apply?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether to keep the categories that the file lacks, instead of retiring them.',
  })
  keepMissing?: boolean | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'The taxonomy’s `version` at the time of your preview. The import is refused if the taxonomy has another version.',
  })
  expectedVersion?: number | null;
}

const ChangeKindEnum = describedEnum<ChangeKind>(
  'TaxonomyChangeKind',
  'The kind of change that a taxonomy file makes to a category.',
  {
    ADDED: 'The category is new.',
    RENAMED: 'The file gives the category’s id a different name.',
    MOVED: 'The file gives the category’s id a different parent.',
    MERGED:
      'The file has a different id at the category’s path, so the category is merged into the category with that id.',
    RETIRED: 'The category is retired, because the file lacks it.',
    RESTORED: 'The category was retired, and is restored because the file has it.',
    REORDERED: 'The category’s children get a different order.',
    ASSIGNABILITY: 'The category becomes assignable, or stops being assignable.',
    TRANSLATED: 'The category’s name in another language is added or changed.',
    DESCRIBED: 'The category’s description or synonyms are added or changed.',
  },
);

@ObjectType('TaxonomyChange', {
  simpleResolvers: true,
  description: 'One change that a taxonomy file makes to one category.',
})
class TaxonomyChangeType implements TaxonomyChange {
  @Field(() => ChangeKindEnum, {
    description: 'The kind of change that a taxonomy file makes to a category.',
  })
  kind!: ChangeKind;

  @Field(() => String, {
    nullable: true,
    description: 'The category’s id in the taxonomy file. Null if the category has no external id.',
  })
  externalId!: string | null;

  @Field(() => [String], {
    description:
      'The category’s path after the change or, for a merge, the path of the category that it is merged into. Empty if the top level is reordered.',
  })
  path!: string[];

  @Field(() => [String], {
    nullable: true,
    description: 'The category’s path before the change. Null for a new category.',
  })
  formerPath!: string[] | null;
}

const TaxonomyChangeConnection = connectionOf('TaxonomyChange', TaxonomyChangeType);

@ArgsType()
class ChangesArgs extends PageArgs {
  @Field(() => ChangeKindEnum, { nullable: true, description: 'Lists only the changes of this kind.' })
  kind?: ChangeKind | null;
}

@ObjectType({ description: 'The result of `importTaxonomy`.' })
class ImportTaxonomyPayload extends Payload {
  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether the changes were applied. False if they were only previewed.',
  })
  applied?: boolean;

  @Field(() => [String], {
    nullable: true,
    description: 'Warnings about the file, such as ids that match no category.',
  })
  warnings?: string[];
}

type Imported = { taxonomyId?: number | null; changes?: readonly TaxonomyChange[] };

@Resolver(() => ImportTaxonomyPayload)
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
  @Cost('REPORT')
  @Action(() => ImportTaxonomyPayload, {
    description:
      'Creates a taxonomy from a file. For an existing taxonomy, previews or applies a newer edition or a translation.',
  })
  importTaxonomy(@Input(() => ImportTaxonomyInput) input: ImportTaxonomyInput, @Ctx() { database }: Context) {
    return importTaxonomy(database, input);
  }

  @FieldResolver(() => TaxonomyType, {
    nullable: true,
    description: 'The taxonomy that the file was imported into. Null if a new taxonomy was only previewed.',
  })
  taxonomy(@Root() { taxonomyId = null }: Imported, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.taxonomy, taxonomyId);
  }

  @FieldResolver(() => TaxonomyChangeConnection, {
    nullable: true,
    description: 'The changes that the file made to the taxonomy or, in a preview, would make.',
  })
  changes(@Root() { changes }: Imported, @Args(() => ChangesArgs) args: ChangesArgs) {
    return changes && paginate(itemsOf(changes.filter(({ kind }) => kind === (args.kind ?? kind))), args);
  }
}

export const TaxonomyDeletion = deletionOf('Taxonomy', {
  scope: 'MANAGE',
  description:
    'Deletes a taxonomy and its categories. Refused while the taxonomy has corpora, models or listings.',
  remove: ({ database }, id) => deleteTaxonomy(database, id),
});
