// Where labels belong to a given taxonomy, a file need have none, and its category columns may be the shop's own. This
// finds the columns that do hold that taxonomy's categories.
import type { CategoryPath } from '../../engine/base.js';
import { columnKey } from '../base/column-key.js';
import { quote } from '../base/errors.js';
import type { RawRow } from '../rows/raw-row.js';
import { shopKey } from '../shops/shop-row.js';
import { meaningOf } from './column-names.js';
import { pickMethodOf, readEach, withColumns, type ColumnRules } from './columns.js';
import { readLabels, type LabelRules } from './row-labels.js';

type Rules = Omit<ColumnRules, 'passedOver'>;

interface Candidate {
  /** The columns of one path, from the top level down. */
  readonly names: readonly string[];
  /** How many of the rows have a label there, and how many of those a category of the taxonomy. */
  readonly filledCount: number;
  readonly knownCount: number;
  readonly fits: boolean;
  readonly hasWords: boolean;
}

/** These state that they hold the label, so unknown values in them are a mistake to report. */
const LABEL_NAME = /^labels?$/;
/** These hold no path. */
const NO_PATH_NAME = /^(tags|topics?)$/;

/** The sets of columns that could hold a category. */
function columnSets(names: readonly string[], { shop }: LabelRules): string[][] {
  const isShops = (name: string): boolean => Object.hasOwn(shop?.entry.labels ?? {}, shopKey(name));
  const labels = names.filter(
    (name) => !isShops(name) && (shop?.meaningOf ?? meaningOf)(name)?.role === 'label',
  );
  const levelOf = (name: string): number => meaningOf(name)?.level ?? 0;
  const plain = labels.filter((name) => !meaningOf(name)?.isLoose).sort((a, b) => levelOf(a) - levelOf(b));
  const areLevels = new Set(plain.map(levelOf)).size === plain.length && plain.length > 1;
  const single = [
    ...(areLevels ? labels.filter((name) => !plain.includes(name)) : labels),
    ...names.filter(isShops),
  ];
  return [...(areLevels ? [plain] : []), ...single.map((name) => [name])];
}

function candidateOf(
  names: readonly string[],
  head: readonly RawRow[],
  rules: Rules,
  labelRules: LabelRules,
  isKnown: (label: CategoryPath) => boolean,
): Candidate {
  const rows = withColumns(head, { ...rules, choice: { ...rules.choice, label: names }, passedOver: [] });
  const labels = readEach(rows, ({ raw, columns }) => readLabels(raw, columns, labelRules)).flatMap((own) =>
    own.slice(0, 1),
  );
  const distinct = new Map(labels.map((label) => [JSON.stringify(label), label]));
  const known = new Set(
    [...distinct].flatMap(([key, label]) => ((readEach([label], isKnown).at(0) ?? true) ? key : [])),
  );
  const knownCount = labels.filter((label) => known.has(JSON.stringify(label))).length;
  const isLoose = meaningOf(names[0])?.isLoose ?? false;
  // A shop's own types often share a few very common names, such as "Furniture", with any taxonomy.
  const fits = 2 * knownCount >= labels.length && (!isLoose || 2 * known.size >= distinct.size);
  const hasWords = labels.some((label) => /\p{L}{2}/u.test(label.join('')));
  return { names, filledCount: labels.length, knownCount, fits, hasWords };
}

/** The rules with the label columns settled, and with any column of another tree as an attribute. */
export function surveyLabels(
  head: readonly RawRow[],
  rules: Rules,
  labelRules: LabelRules,
  isKnown: (label: CategoryPath) => boolean,
): { rules: Rules; warnings: string[] } | null {
  const { choice } = rules;
  const allNames = [...new Set(head.flatMap(({ names }) => names))];
  const isAmong = (named: readonly unknown[] | undefined, name: string): boolean =>
    (named ?? []).some(
      (each) =>
        typeof each === 'string' &&
        [columnKey(name), String(allNames.indexOf(name) + 1)].includes(columnKey(each)),
    );
  const usual = withColumns(head, { ...rules, passedOver: [] }).find(
    ({ columns }) => columns.label.length > 0,
  );
  const usualNames = usual?.columns.label.map((at) => usual.raw.names[at] || String(at + 1));
  const ofUsual = usualNames && candidateOf(usualNames, head, rules, labelRules, isKnown);
  // In a table of picks, a value that is no category is a slip to report.
  if (ofUsual && head.some(pickMethodOf)) return null;
  if (ofUsual?.fits && 2 * ofUsual.knownCount > head.length) return null;

  const taken = [choice.text, choice.label, choice.id, choice.itemGroup, choice.attribute].flat();
  const free = allNames.filter((name) => !isAmong(taken, name));
  const weigh = (names: readonly string[]) => candidateOf(names, head, rules, labelRules, isKnown);
  const sets = columnSets(free, labelRules);
  // Someone may have added the taxonomy's column to a shop's export, which has no meaning for it.
  const added = free
    .filter((name) => meaningOf(name)?.role === 'label' && !sets.flat().includes(name))
    .map((name) => weigh([name]))
    .filter(({ fits, knownCount }) => fits && knownCount > 0);
  const candidates = [...sets.map(weigh), ...added];
  const isStated = ({ names }: Candidate): boolean => LABEL_NAME.test(columnKey(names[0]));
  const label = choice.label?.length
    ? undefined
    : (candidates.find(isStated) ??
      candidates
        .filter(({ fits }) => fits)
        .sort((a, b) => b.knownCount - a.knownCount)
        .at(0));
  const foreign = candidates
    .filter(
      (each) =>
        !each.fits && each.hasWords && !isStated(each) && !NO_PATH_NAME.test(columnKey(each.names[0])),
    )
    .flatMap(({ names }) => names);
  const attributes = choice.attributes === false ? [] : foreign;
  return {
    rules: {
      ...rules,
      choice: {
        ...choice,
        label: label?.names ?? choice.label,
        attribute: [...(choice.attribute ?? []), ...attributes],
      },
      meaningOf: (name) => (rules.meaningOf(name)?.role === 'label' ? undefined : rules.meaningOf(name)),
      allowsNoLabel: true,
    },
    warnings: candidates
      .filter((each) => !each.fits && each !== label)
      .map(({ names, knownCount, filledCount }) => {
        const use = attributes.includes(names[0])
          ? 'read as an attribute, the shop’s own category, and not as the label'
          : 'not read';
        return `${names.map(quote).join(' > ')} belongs to another tree: the taxonomy has its category in ${knownCount} of the first ${filledCount} rows with one. It was ${use}.`;
      }),
  };
}
