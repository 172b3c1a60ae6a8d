// The names of a category's fields, as the headers of a table and as the keys of JSON.
import type { CategoryWording } from '../../engine/base.js';
import { cleanDescription, cleanSynonyms } from '../base/category-wording.js';
import { FormatError, quote } from '../base/errors.js';
import { MAX_DESCRIPTION_LENGTH } from '../base/limits.js';
import { cleanLanguage } from '../base/names.js';

const FIELD_NAMES = {
  id: /^(category|categorie|external|term|entity)?id$|^idcategory$/,
  code: /^(category|categorie)?(code|slug|key|handle)$/,
  parent: /^(parent|ouder)(category|categorie)?(id|code|slug|key|handle|name|naam|path)?$|^idparent$/,
  name: /^(category|categorie)?(name|naam)$|^(title|titel)$/,
  /** A looser word for the name, which a plain list may have as a category. */
  label: /^labels?$/,
  path: /^(category|categorie|full)?(path|pad)$|^(category|categorie|breadcrumbs?|fullname)$/,
  level: /^(level|niveau|l|category|categorie)\d+$|^(main|hoofd|sub)+(category|categorie)$/,
  assignable: /^assignable$/,
  description: /^(category|categorie)?(description|beschrijving|omschrijving)$/,
  synonyms: /^(synonyms?|synoniemen|aliases)$/,
  children: /^(children(data)?|childs|(sub|child)?categories|items|nodes)$/,
};
export type FieldKind = keyof typeof FIELD_NAMES;

const FIELD_KINDS = Object.keys(FIELD_NAMES) as FieldKind[];
const LONGEST_FIELD_NAME = 60;

export function kindOf(name: string): FieldKind | undefined {
  const key = name.toLowerCase().replace(/[\s_*-]/g, '');
  return key.length > LONGEST_FIELD_NAME
    ? undefined
    : FIELD_KINDS.find((kind) => FIELD_NAMES[kind].test(key));
}

/** As in `name (nl)`, `name_nl` and Akeneo's `label-nl_NL`. */
const TRANSLATED_NAME =
  /^(?:name|naam)\s*\((.+)\)$|^(?:name|naam|label|title)[-_. ](?!id$)([a-z]{2}(?:[-_ ][a-z]{2})?)$/i;

/** The language tag of a field that holds translated names, as it is written. */
export const tagIn = (name: string): string | undefined =>
  TRANSLATED_NAME.exec(name.trim())?.slice(1).find(Boolean);

export function languageOf(name: string): string | undefined {
  const tag = tagIn(name);
  return tag && cleanLanguage(tag.trim().replace(' ', '-'), 'file');
}

export function readFlag(cell: string | null): boolean | undefined {
  if (cell === null) return undefined;
  if (/^(true|yes|ja|waar|1)$/i.test(cell)) return true;
  if (/^(false|no|nee|onwaar|0)$/i.test(cell)) return false;
  throw new FormatError('INVALID_FILE', `"assignable" must be true or false, but is ${quote(cell)}.`);
}

/** A shop's descriptions can be whole pages. Only their start is ever read, so a longer one is cut rather than refused. */
export function readWording(
  description: unknown,
  synonyms: unknown,
): Pick<CategoryWording, 'description' | 'synonyms'> {
  const text =
    typeof description === 'string' ? cleanDescription(description.slice(0, MAX_DESCRIPTION_LENGTH)) : null;
  const listed: unknown =
    typeof synonyms === 'string' ? synonyms.split(synonyms.includes('|') ? '|' : /[,;\n]/) : synonyms;
  const words = cleanSynonyms(Array.isArray(listed) ? listed.filter((each) => typeof each === 'string') : []);
  return { ...(text !== null && { description: text }), ...(words.length > 0 && { synonyms: words }) };
}

/** Where a file has names only by language, the English one is the category's own, or else the first. */
export function mainName(translations: Readonly<Record<string, string>>): string | undefined {
  const names = Object.entries(translations);
  return (names.find(([language]) => /^en\b/.test(language)) ?? names.at(0))?.[1];
}
