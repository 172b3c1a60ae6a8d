import { nameKey } from '../../../engine/base.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { cleanName } from '../../../formats/base/names.js';
import { valueKey } from '../../base/attribute-values.js';
import { PlatformError } from '../../base/errors.js';
import { MAX_FILTER_VALUES, MAX_FILTERS } from '../../base/limits.js';
import { Prisma } from '../../database/generated/client.js';

export interface AttributeFilter {
  readonly attribute: string;
  readonly values?: readonly string[] | null;
  readonly min?: number | null;
  readonly max?: number | null;
}

/** In the forms that ListingAttribute holds. */
export interface Filter {
  readonly name: string;
  readonly keys: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

export const attributeKey = (name: string, field: string): string => nameKey(cleanName(name, field));

/** Drops a filter that asks for nothing, as that of a form in which nothing is ticked does. */
export function cleanFilters(filters: readonly AttributeFilter[]): Filter[] {
  checkLimit('The search', filters.length, 'filters', MAX_FILTERS, 'filters');
  return filters.flatMap(({ attribute, values, min, max }, at) => {
    const field = `filters.${at}`;
    checkLimit('A filter', values?.length ?? 0, 'values', MAX_FILTER_VALUES, `${field}.values`);
    if ((min ?? -Infinity) > (max ?? Infinity))
      throw new PlatformError('INVALID_INPUT', `min is ${min}, which is above max, ${max}.`, `${field}.min`);
    const name = attributeKey(attribute, `${field}.attribute`);
    const keys = (values ?? []).map((value) => valueKey(cleanName(value, `${field}.values`)));
    return keys.length > 0 || (min ?? max) != null
      ? { name, keys, min: min ?? undefined, max: max ?? undefined }
      : [];
  });
}

/** A condition on a row of ListingAttribute that has this alias. */
export function meeting({ name, keys, min, max }: Filter, alias: string): Prisma.Sql {
  const row = Prisma.raw(alias);
  const conditions = [
    Prisma.sql`${row}."name" = ${name}`,
    keys.length > 0 && Prisma.sql`${row}."key" IN (${Prisma.join([...keys])})`,
    min !== undefined && Prisma.sql`${row}."number" >= ${min}`,
    max !== undefined && Prisma.sql`${row}."number" <= ${max}`,
  ];
  return Prisma.join(conditions.filter(Boolean), ' AND ');
}
