// A model's terms match only text that is read the way its training texts were. So a released version's rules never
// change: a new rule is a new entry in `TOKENIZER_RULES`, and a model is always read by the version that it records.
import { inTurkishLowerCase, normalized, withoutVowelMarks, withPlainDots } from '../base/unicode.js';
import { withoutMarkup } from './markup.js';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** Sellers write both "men's" and "mens". Before a longer run, as in "l'hôtel", an apostrophe parts two words. */
const ENDING_APOSTROPHE = /['’](?<=\p{L}.)(?=\p{L}{1,2}(?![\p{L}\p{M}]))/gu;
const BEYOND_ASCII = /[^\0-\x7f]/;
const ZERO_WIDTH_SPACE = '\u200b';

/** Makes text that reads the same equal: composed and wide forms, soft hyphens, joiners and apostrophes. */
function foldForms(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.includes("'") ? text.replace(ENDING_APOSTROPHE, '') : text;
  const visible = text.replaceAll(ZERO_WIDTH_SPACE, ' ').replace(INVISIBLE, '');
  return normalized(visible, 'NFKC').replace(ENDING_APOSTROPHE, '');
}

export interface TokenizerRules {
  /** The part of a text that is read. */
  readonly visibleText: (text: string) => string;
  /** Writes a text as its words are shown: in lower case, and in one Unicode form. */
  readonly normalize: (text: string) => string;
  /** Replaces letters of a normalised text one for one, where they count as the same. */
  readonly mergeLetters: (text: string) => string;
}

const VERSION_1: TokenizerRules = {
  visibleText: withoutMarkup,
  normalize: (text) => foldForms(text).toLowerCase(),
  mergeLetters: (text) => text,
};

/** Where the language is not known to be Turkish, `I` may be the capital of `i` or of `ı`, so those are one letter. */
const VERSION_2: TokenizerRules = {
  visibleText: withoutMarkup,
  normalize: (text) =>
    BEYOND_ASCII.test(text)
      ? withPlainDots(withoutVowelMarks(foldForms(text)).toLowerCase())
      : foldForms(text).toLowerCase(),
  mergeLetters: (text) => text.replaceAll('ı', 'i'),
};

/** Turkish stop words and stems depend on the difference between `i` and `ı`. */
const VERSION_2_IN_TURKISH: TokenizerRules = {
  ...VERSION_1,
  normalize: (text) => inTurkishLowerCase(withoutVowelMarks(foldForms(text))),
};

/** Each version's rules for a language, given as an ISO 639-1 code. */
export const TOKENIZER_RULES = new Map<number, (language?: string) => TokenizerRules>([
  [1, () => VERSION_1],
  [2, (language) => (language === 'tr' || language === 'az' ? VERSION_2_IN_TURKISH : VERSION_2)],
]);

/** The version that training uses. */
export const TOKENIZER_VERSION = 2;

export function tokenizerRules(version: number, language?: string): TokenizerRules {
  const rulesIn = TOKENIZER_RULES.get(version);
  if (!rulesIn) throw new RangeError(`There is no tokeniser version ${version}.`);
  return rulesIn(language);
}

/** No version does more to a text without these characters than to lower its case. */
const BEYOND_PLAIN = /[<&'\x80-\uffff]/;

/** Gives the text whose words are read. */
export function textReader(version: number, language?: string): (text: string) => string {
  const { visibleText, normalize, mergeLetters } = tokenizerRules(version, language);
  const lowersPlainly = normalize('I') === 'i';
  return (text) =>
    lowersPlainly && !BEYOND_PLAIN.test(text)
      ? text.toLowerCase()
      : mergeLetters(normalize(visibleText(text)));
}

/** Gives equal strings for spellings that count as the same word. */
export function foldText(text: string, version: number, language?: string): string {
  const { normalize, mergeLetters } = tokenizerRules(version, language);
  return mergeLetters(normalize(text));
}
