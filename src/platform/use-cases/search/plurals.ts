// The singulars and plurals of a word, by the regular endings of English and Dutch, and a few of German, French and
// Spanish. A listing's language is unknown, so all are tried. A form that is no word finds nothing, and so does no harm.

/** The ending of the singular, that of the plural, and what must stand before them. */
type Ending = readonly [singular: string, plural: string, stem: RegExp];

const ENDINGS: readonly Ending[] = [
  ['', 's', /.[^s]$/],
  ['', 'es', /(..[sxz]|.[cs]h|...o|....[dljnr])$/],
  ['y', 'ies', /.[^aeiou]$/],
  ['f', 'ves', /(.l|ar|ea|oa|oo)$/],
  ['fe', 'ves', /i$/],
  ['', 'en', /(..[^aeiou][^aeiouy]|[aeiou][aeiouj][^aeiouy]|[aeiou][^aeiouy]{2}|...ing)$/],
  ['e', 'en', /.{4}$/],
  ['', 'eren', /^(kind|ei|blad)$/],
  ['s', 'zen', /[aeiou][aeiourj]$/],
  ['f', 'ven', /[aeiou][aeioulrj]$/],
  ['', 'e', /(sch|uh)$/],
  ['', 'x', /(eau|eu|ou)$/],
  ['al', 'aux', /..$/],
  // Dutch doubles the consonant after a short vowel, as in "tassen", and writes a long vowel once, as in "boten".
  ...Array.from('bdfgklmnprst', (last): Ending => [last, `${last}${last}en`, /[^aeiou][aeiou]$/]),
  ...Array.from('aeou').flatMap((vowel) =>
    ['d', 'g', 'k', 'l', 'm', 'n', 'p', 'r', 't', 'sz', 'fv'].map(([last, voiced = last]): Ending => [
      vowel + vowel + last,
      `${vowel}${voiced}en`,
      /[^aeiou]$/,
    ]),
  ),
  ...[
    ['woman', 'women'],
    ['child', 'children'],
    ['foot', 'feet'],
    ['tooth', 'teeth'],
    ['mouse', 'mice'],
  ].map(([singular, plural]): Ending => [singular, plural, /^$/]),
];

/** English words that look like the plural of another English word. */
const NO_PLURALS = new Set(
  'kitten mitten batten chicken golden wooden maiden warden linen shorts news'.split(' '),
);

function swapEndings(word: string, from: 0 | 1): string[] {
  return ENDINGS.flatMap((ending) => {
    const stem = word.slice(0, word.length - ending[from].length);
    const isFit = word.endsWith(ending[from]) && ending[2].test(stem) && !NO_PLURALS.has(stem + ending[1]);
    return isFit ? stem + (ending[1 - from] as string) : [];
  });
}

/** The word itself comes first. */
export function formsOf(word: string): string[] {
  if (!/^[a-z]+$/.test(word)) return [word];
  const singulars = swapEndings(word, 1);
  return [...new Set([word, ...singulars, ...[word, ...singulars].flatMap((each) => swapEndings(each, 0))])];
}
