// How the user wants a file read, and the parameters of an upload that say so.
import type { Job } from '../parts/jobs.js';

export type FileColumn = NonNullable<Job['report']>['columns'][number];

/** A role of the API, or `LABEL` with a level after it, or empty for a column that is not read. */
export type Role = string;

export interface Reading {
  /** The columns as the server found them, before the first change. */
  readonly found: readonly FileColumn[];
  /** By the column's number. */
  readonly roles: Readonly<Record<number, Role>>;
  /** By parameter. */
  readonly options: Readonly<Record<string, string>>;
}

export const AS_FOUND: Reading = { found: [], roles: {}, options: {} };

export const labelRole = (level: number): Role => `LABEL ${String(level).padStart(2, '0')}`;

function foundRole(column: FileColumn, columns: readonly FileColumn[]): Role {
  const labels = columns.filter(({ role }) => role === 'LABEL');
  return column.role === 'LABEL' ? labelRole(labels.indexOf(column) + 1) : (column.role ?? '');
}

export const roleOf = (column: FileColumn, columns: readonly FileColumn[], { roles }: Reading): Role =>
  roles[column.number] ?? foundRole(column, columns);

/** Where only one column can have the role, the one that had it loses it. */
export function withRole(
  reading: Reading,
  columns: readonly FileColumn[],
  number: number,
  role: Role,
): Reading {
  const isSingle = /^(ID|ITEM_GROUP|TITLE|LABEL)/.test(role);
  const former = columns.filter((column) => isSingle && roleOf(column, columns, reading) === role);
  return {
    ...reading,
    found: columns,
    roles: {
      ...reading.roles,
      ...Object.fromEntries(former.map((each) => [each.number, ''])),
      [number]: role,
    },
  };
}

/** Each parameter that names columns, the roles that it covers in their order, and the parameter that says there are no others. */
const PARAMETERS: readonly (readonly [name: string, roles: RegExp, negation?: string])[] = [
  ['text', /^(TITLE|TEXT|DESCRIPTION)$/],
  ['label', /^LABEL/],
  ['id', /^ID$/, 'no-id'],
  ['item-group', /^ITEM_GROUP$/, 'no-item-group'],
  ['attribute', /^ATTRIBUTE$/, 'no-attributes'],
];

/** The keys of a JSON file have no fixed order, so a name is used wherever it is clear. */
function nameOf({ name, number }: FileColumn, columns: readonly FileColumn[]): string {
  return /\D/.test(name) && columns.filter((other) => other.name === name).length === 1
    ? name
    : String(number);
}

/** Names all the columns of each kind that the user has touched. The server finds the other kinds as before. */
export function parametersOf(reading: Reading): string[][] {
  const { found, options } = reading;
  const named = PARAMETERS.flatMap(([name, roles, negation]) => {
    const rolesOf = (column: FileColumn) => [foundRole(column, found), roleOf(column, found, reading)];
    if (
      !found.map(rolesOf).some(([before, now]) => before !== now && (roles.test(before) || roles.test(now)))
    )
      return [];
    const own = found.filter((column) => roles.test(rolesOf(column)[1]));
    // The roles of a text happen to sort backwards.
    own.sort((a, b) => (name === 'text' ? -1 : 1) * rolesOf(a)[1].localeCompare(rolesOf(b)[1]));
    const hasDropped = found.some((column) => roles.test(rolesOf(column)[0]) && !own.includes(column));
    const isNegated = negation && (name === 'attribute' ? hasDropped : own.length === 0);
    return [
      ...own.map((column) => [name, nameOf(column, found)]),
      ...(isNegated ? [[negation, 'true']] : []),
    ];
  });
  return [...named, ...Object.entries(options).filter(([, value]) => value !== '')];
}
