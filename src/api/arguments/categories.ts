import { ArgsType, Field, ID } from 'type-graphql';
import { PageArgs } from '../conventions/connection.js';

export const LANGUAGE =
  'The language of the category names, as a tag such as `nl`. A category with no translation into that language shows its original name.';

@ArgsType()
export class SiblingsArgs extends PageArgs {
  @Field(() => Boolean, { nullable: true, description: 'Whether to list retired categories too.' })
  includeRetired?: boolean | null;
}

@ArgsType()
export class CategoriesArgs extends SiblingsArgs {
  @Field(() => String, {
    nullable: true,
    description:
      'The text to search category names for, such as what a user has typed so far. Any language matches, and case and accents are ignored. The closest matches come first, after any category with this id or external id.',
  })
  search?: string | null;
}

@ArgsType()
export class LookUpArgs {
  @Field(() => ID, { nullable: true, description: 'The id of the category to find.' })
  id?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The external id of the category to find: its id in the file or system that it came from.',
  })
  externalId?: string | null;

  @Field(() => [String], {
    nullable: true,
    description:
      'The current or a former path of the category to find, from the top level down. Case is ignored.',
  })
  path?: string[] | null;

  @Field(() => String, {
    nullable: true,
    description: 'The current or a former slug of the category to find.',
  })
  slug?: string | null;
}

@ArgsType()
export class SearchArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description:
      'Lists only the listings whose text contains all these words or parts of words. Case and accents are ignored.',
  })
  search?: string | null;
}
