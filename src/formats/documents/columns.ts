// Decides which columns hold the text, the category, the id, the item group and the attributes.
import { PICK_METHODS, type PickMethod } from '../../engine/base.js';
import { columnKey } from '../base/column-key.js';
import { FormatError, quote } from '../base/errors.js';
import type { RawRow } from '../rows/raw-row.js';
import { meaningOf, type MeaningOf, type Role } from './column-names.js';
import { itemGroupCandidates } from './item-group-names.js';

/** The columns that the user named, each by its header or by its number from 1. */
export interface ColumnChoice {
  readonly text?: readonly string[];
  /** The columns of the category's path, from the top level down. */
  readonly label?: readonly string[];
  /** False if no column is to be read as the id. */
  readonly id?: string | false;
  /** False if no column is to be read as the item group. */
  readonly itemGroup?: string | false;
  readonly attribute?: readonly string[];
  /** False if the only attributes are the columns in `attribute`. */
  readonly attributes?: boolean;
}

/** What a file's columns are chosen by. */
export interface ColumnRules {
  readonly choice: ColumnChoice;
  /** Without labels, the category, the date and the item group are not read. */
  readonly needsLabels: boolean;
  /** Whether a table may lack a column for the category. */
  readonly allowsNoLabel?: boolean;
  /** A known export gives some names a meaning of its own. */
  readonly meaningOf: MeaningOf;
  /** The columns that are named like an item group, but hold something else. */
  readonly passedOver: readonly string[];
}

/**
 * The column positions for each role. Several description columns are joined. Several label columns are the levels of
 * one path.
 */
export type Columns = Record<Role, readonly number[]>;

const SHOWN_COLUMNS = 40;
const TEXT_ROLES: readonly Role[] = ['text', 'title', 'description'];

/** The column, or key, in which a picked row says how it was picked. */
export const PICKED_NAME = 'picked';

export const pickMethodIn = (value: unknown): PickMethod | undefined =>
  PICK_METHODS.find((method) => typeof value === 'string' && value.trim().toUpperCase() === method);

export const pickMethodOf = ({ names, values }: RawRow): PickMethod | undefined =>
  pickMethodIn(values[names.indexOf(PICKED_NAME)]);

/** An exported corpus has the column too, mostly empty. Another program's "picked" has other values. */
function isPickedRow({ names, values }: RawRow): boolean {
  const at = names.indexOf(PICKED_NAME);
  return at >= 0 && (!values[at] || pickMethodIn(values[at]) !== undefined);
}

export const showColumn = (names: readonly string[], at: number): string =>
  names[at] ? quote(names[at]) : `column ${at + 1}`;

function doubt(problem: string, { names, values }: RawRow): FormatError {
  const shown = names
    .slice(0, SHOWN_COLUMNS)
    .map((name, at) => `${at + 1} ${quote(name || (values[at] ?? ''))}`);
  const header = names.some(Boolean) ? ', with --no-header if this row is data' : '';
  const message = `${problem} The columns are ${shown.join(', ')}. Name them with --text and --label, by header or number${header}.`;
  return new FormatError('INVALID_FILE', message);
}

function findNamed(row: RawRow, flag: string, wanted: string): number {
  const exact = row.names.flatMap((name, at) => (name === wanted ? at : []));
  const alike = row.names.flatMap((name, at) =>
    name !== '' && columnKey(name) === columnKey(wanted) ? at : [],
  );
  const found = exact.length > 0 ? exact : alike;
  if (/^\d+$/.test(wanted) && Number(wanted) >= 1 && Number(wanted) <= row.names.length)
    return Number(wanted) - 1;
  if (found.length === 1) return found[0];
  throw doubt(
    `${flag} names ${quote(wanted)}, but ${found.length === 0 ? 'no column has' : 'several columns have'} that name.`,
    row,
  );
}

/**
 * Gives roles to the columns named with `--text`. If their headers state their roles, those count. Otherwise a single
 * column is the text, and of several the first is the title and the rest are the description.
 */
function namedTexts({ names }: RawRow, positions: readonly number[]) {
  const roles = positions.map((at) => meaningOf(names[at]));
  const arePlain = roles.every((each) => each && !each.isLoose && TEXT_ROLES.includes(each.role));
  if (arePlain && new Set(roles.map((each) => each?.role)).size === roles.length) {
    const having = (role: Role) => positions.filter((_, at) => roles[at]?.role === role);
    return { text: having('text'), title: having('title'), description: having('description') };
  }
  if (positions.length === 1) return { text: positions, title: [], description: [] };
  return { text: [], title: positions.slice(0, 1), description: positions.slice(1) };
}

/**
 * A table must have a column for the category. A JSON object or a feed's item may lack the key, and is then a document without a label.
 */
function chooseColumns(row: RawRow, rules: ColumnRules): Columns {
  const { choice, needsLabels, allowsNoLabel, meaningOf, passedOver } = rules;
  const isObject = row.isKeyed;
  const named = (flag: string, wanted?: readonly string[]) =>
    wanted?.length
      ? wanted
          .filter(
            (name) =>
              !isObject || /^\d+$/.test(name) || row.names.some((key) => columnKey(key) === columnKey(name)),
          )
          .map((name) => findNamed(row, flag, name))
      : undefined;
  const texts = named('--text', choice.text);
  const label = needsLabels ? named('--label', choice.label) : [];
  const id = choice.id === false ? [] : named('--id', choice.id === undefined ? [] : [choice.id]);
  const attribute = named('--attribute', choice.attribute) ?? [];
  const itemGroup =
    !needsLabels || choice.itemGroup === false
      ? []
      : named('--item-group', choice.itemGroup === undefined ? [] : [choice.itemGroup]);
  const taken = new Set([texts, label, id].flat());
  const free = row.names.flatMap((name, at) => {
    const meaning = taken.has(at) ? undefined : meaningOf(name);
    // A title can name the product as well, but what variants share is neither their id nor their category.
    const isItemGroup = itemGroup?.includes(at) && (meaning?.role === 'id' || meaning?.role === 'label');
    const isAttribute = attribute.includes(at) && meaning?.role === 'label' && meaning.isLoose;
    return meaning && !isItemGroup && !isAttribute ? { ...meaning, at } : [];
  });

  function recognise(role: Role, allowsLoose = true): number[] {
    const all = free.filter((each) => each.role === role);
    const plain = all.filter(({ isLoose }) => !isLoose);
    const found = (plain.length > 0 || !allowsLoose ? plain : all).sort(
      (a, b) => (a.level ?? 0) - (b.level ?? 0),
    );
    const rivalAt = found.findIndex(({ level }, at) => at > 0 && level === found[at - 1].level);
    if (rivalAt < 0) return found.map(({ at }) => at);
    if (role === 'date' || (role === 'id' && (plain.length === 0 || !needsLabels))) return [];
    const [first, second] = [found[rivalAt - 1], found[rivalAt]].map(({ at }) => showColumn(row.names, at));
    throw doubt(
      `Both ${first} and ${second} could hold the ${role}${role === 'id' ? ', so give --id or --no-id' : ''}.`,
      row,
    );
  }

  function recogniseTexts() {
    const has = (role: Role): boolean => free.some((each) => each.role === role && !each.isLoose);
    // Beside a whole text, a "name" is more likely the seller's than the listing's.
    const [title, description] = [recognise('title', !has('text')), recognise('description', !has('text'))];
    return { title, description, text: recognise('text', description.length === 0) };
  }

  const columns = {
    ...(texts ? namedTexts(row, texts) : recogniseTexts()),
    label: label ?? recognise('label'),
    id: id ?? recognise('id'),
    date: needsLabels ? recognise('date') : [],
    itemGroup:
      itemGroup ??
      itemGroupCandidates(row.names, passedOver)
        .filter((at) => !taken.has(at))
        .slice(0, 1),
    picked: needsLabels && isPickedRow(row) ? [row.names.indexOf(PICKED_NAME)] : [],
    attribute,
  };
  const leaked = attribute.find((at) => columns.label.includes(at));
  if (leaked !== undefined) {
    const message = `--attribute names ${showColumn(row.names, leaked)}, which holds the category, so a model would only learn to copy it. Leave it out, or name another column with --label.`;
    throw new FormatError('INVALID_INPUT', message, 'attribute');
  }
  if (TEXT_ROLES.every((role) => columns[role].length === 0))
    throw doubt('No column is known to hold the text.', row);
  if (needsLabels && !allowsNoLabel && !isObject && columns.label.length === 0)
    throw doubt('No column is known to hold the category.', row);
  return columns;
}

/** Returns a function that chooses a row's columns, anew only where its names differ from the last row's. */
export function columnChooser(rules: ColumnRules): (row: RawRow) => Columns {
  let last: { names: readonly string[]; columns: Columns } | undefined;
  return (row) => {
    const { names } = row;
    const isSame =
      last?.names === names ||
      (last?.names.length === names.length && last.names.every((name, at) => name === names[at]));
    if (!last || !isSame) last = { names, columns: chooseColumns(row, rules) };
    return last.columns;
  };
}

export interface RowWithColumns {
  readonly raw: RawRow;
  readonly columns: Columns;
}

/** Gives what `read` makes of each row. A row that it refuses is left out, since the reader reports it later. */
export function readEach<Row, Result>(rows: readonly Row[], read: (row: Row) => Result): Result[] {
  return rows.flatMap((row) => {
    try {
      return [read(row)];
    } catch (error) {
      if (error instanceof FormatError) return [];
      throw error;
    }
  });
}

export function withColumns(rows: readonly RawRow[], rules: ColumnRules): RowWithColumns[] {
  const columnsOf = columnChooser(rules);
  return readEach(
    rows.filter(({ error }) => !error),
    (raw) => ({ raw, columns: columnsOf(raw) }),
  );
}
