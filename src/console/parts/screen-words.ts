// The server's messages name flags and settings. On screen, they name the controls that stand for those.

export const CONTROLS = {
  encoding: 'Encoding',
  sheet: 'Sheet',
  'level-separator': 'Separator between levels',
  'label-separator': 'Separator between labels',
  'no-header': 'The first row is data',
  fill: 'Column to fill',
  'fill-with': 'Fill with',
  'fill-parents': 'Where unsure, fill in a broader category',
  overwrite: 'Replace the categories that are there',
  multiLabel: 'A listing can have several categories',
};

const ROLES: Record<string, string> = {
  text: 'Text',
  label: 'Category',
  id: 'Id',
  attribute: 'Attribute',
  'item-group': 'Item group',
};

/** GraphQL's types. Only the settings that are typed as JSON can have a wrong one. */
const VALUE_KINDS: Record<string, string> = {
  Int: 'a whole number',
  Float: 'a number',
  Boolean: 'true or false',
  String: 'a text',
};

const roleOf = (flag: string): string => `“Read as: ${ROLES[flag] ?? 'Not read'}”`;

/** Tried in order. Phrases come before the single flags in them. */
const REWORDINGS: readonly (readonly [RegExp, (...parts: string[]) => string])[] = [
  [
    /No column is known to hold the category\./g,
    (whole) => `${whole} If there is none, import a taxonomy and use its tab “Start a model”.`,
  ],
  [/The columns are .*Name them with --text.*$/g, () => 'Choose what each column is read as.'],
  [/--no-attributes, and name only the others with --attribute/g, () => `that column ${roleOf('none')}`],
  [
    /(give|with) --no-header/g,
    (_, verb) => `${verb === 'give' ? 'tick' : 'with'} “${CONTROLS['no-header']}”`,
  ],
  [
    /give --(level-separator|label-separator) '(.+?)'/g,
    (_, flag, value) => `type ${value} under “${CONTROLS[flag as 'sheet']}”`,
  ],
  [
    /--([a-z]+(?:-[a-z]+)*)/g,
    (whole, flag) =>
      flag in CONTROLS
        ? `“${CONTROLS[flag as 'sheet']}”`
        : flag in ROLES || flag.startsWith('no-')
          ? roleOf(flag)
          : whole,
  ],
  [
    /\b([Ss])et encoder to (\w+)(.*?MULTILINGUAL)?/g,
    (whole, first) =>
      `${first === 'S' ? 'Under' : 'under'} “Encoder” in the training form, choose ${whole
        .slice('set encoder to '.length)
        .replace(', to ', ', ')
        .replace(/\b[A-Z]{4,}\b/g, (name) => name[0] + name.slice(1).toLowerCase())}`,
  ],
  [/\b(?:the setting )?multiLabel\b/g, () => `“${CONTROLS.multiLabel}”`],
  [/use relabelDocument/g, () => 'refile it under Documents'],
  [/with the parameter id\b/g, () => `with ${roleOf('id')}`],
  [/^Field (\S+) is not defined by type \S+\.(?= |$)/g, (_, name) => `There is no setting ${name}.`],
  [/^Value (\S+) does not exist in \S+ enum\./g, (_, value) => `The setting cannot be ${value}.`],
  [/Did you mean the enum value/g, () => 'Did you mean'],
  [
    /^(Int|Float|Boolean|String|Enum \S+) cannot represent [^:]*: (.*)/g,
    (_, type, value) => `A setting that takes ${VALUE_KINDS[type] ?? 'a name in quotes'} cannot be ${value}`,
  ],
  [/\ba dry run\b/g, () => 'a preview'],
  [
    /belowProbability must be above minProbability/g,
    () => 'The upper probability must be above the lower one',
  ],
  [/\b(minProbability|belowProbability)\b/g, () => 'the probability'],
];

/** What stands in double quotes is the user's own text, and stays as it is. */
export function inScreenWords(message: string): string {
  const quotes: string[] = [];
  const bare = message
    .replaceAll('\0', '')
    .replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => `\0${quotes.push(quoted) - 1}\0`);
  const parts = REWORDINGS.reduce((text, [pattern, reword]) => text.replace(pattern, reword), bare).split(
    '\0',
  );
  return parts.map((part, at) => (at % 2 === 1 ? quotes[Number(part)] : part)).join('');
}
