import { Field, Float, InputType, ObjectType } from 'type-graphql';
import { MAX_FILTER_VALUES } from '../../platform/base/limits.js';
import type { Direction } from '../../platform/use-cases/search/order.js';
import { connectionOf } from '../conventions/connection.js';
import { WORK } from '../conventions/cost.js';
import { describedEnum } from '../conventions/described-enum.js';
import { Count } from '../conventions/fields.js';
import { ListingType } from './listings.js';
import { CategoryType } from './taxonomies.js';

export const ListingSearchConnection = connectionOf('Listing', ListingType, WORK.ROW, 'ListingSearch');

@InputType('AttributeFilter', {
  description:
    'Keeps the listings whose attribute has one of the values, and lies in the range. A filter with no values and no range keeps all listings.',
})
export class AttributeFilterInput {
  @Field(() => String, { description: 'The attribute’s name, such as `price`. Case does not matter.' })
  attribute!: string;

  @Field(() => [String], {
    nullable: true,
    description: `The values to keep, up to ${MAX_FILTER_VALUES}. Case and spacing do not matter. Give a number as text, such as "42".`,
  })
  values?: string[] | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The lowest number to keep. A price such as "€ 12,50" counts as a number.',
  })
  min?: number | null;

  @Field(() => Float, { nullable: true, description: 'The highest number to keep.' })
  max?: number | null;
}

const DirectionEnum = describedEnum<Direction>('SortDirection', 'The direction of a sort.', {
  ASC: 'Lowest or oldest first.',
  DESC: 'Highest or newest first.',
});

@InputType('ListingSort', {
  description: 'Sorts listings by a numeric attribute, or by the date on which they were first stored.',
})
export class ListingSortInput {
  @Field(() => String, {
    nullable: true,
    description:
      'The attribute to sort by, such as `price`. Listings without such a number come last. Leave it out to sort by date.',
  })
  attribute?: string | null;

  @Field(() => DirectionEnum, {
    nullable: true,
    description: 'The default is `ASC` for an attribute, and `DESC` for the date.',
  })
  direction?: Direction | null;
}

@ObjectType('CategoryCount', {
  simpleResolvers: true,
  description: 'How many of a search’s listings are in one branch.',
})
export class CategoryCountType {
  @Field(() => CategoryType, { description: 'The category at the top of the branch.' })
  category!: CategoryType;

  @Count('The number of listings in the category or one of its descendants.')
  count!: number;
}

@ObjectType('ValueCount', {
  simpleResolvers: true,
  description: 'How many of a search’s listings have one value of an attribute.',
})
export class ValueCountType {
  @Field(() => String, {
    description: 'The value in its commonest spelling, to pass in a filter’s `values`.',
  })
  value!: string;

  @Count('The number of listings with the value.')
  count!: number;
}
