// The settings that turn a text into a vector.
import { z } from 'zod';

const ngramRange = (lowest: number, highest: number) =>
  z
    .strictObject({
      min: z.int().min(lowest).max(highest).describe('The length of the shortest n-grams to use.'),
      max: z.int().min(lowest).max(highest).describe('The length of the longest n-grams to use.'),
    })
    .refine(({ min, max }) => min <= max, 'min must not be above max');

const blockWeight = (terms: string) =>
  z.number().min(0).max(100).describe(`The relative weight of ${terms} in a document’s vector.`);

const word = z.string().trim().min(1).max(100);

export const selectionScore = z
  .enum([
    'DOCUMENT_FREQUENCY',
    'MUTUAL_INFORMATION',
    'INFORMATION_GAIN',
    'CORRELATION_COEFFICIENT',
    'CHI_SQUARE',
    'RELEVANCY_SCORE',
    'ODDS_RATIO',
  ])
  .meta({ id: 'SelectionScore' })
  .describe(
    'The score that ranks terms for feature selection. It is computed from how many documents inside and outside a category contain the term.',
  );

export const scoreCombination = z
  .enum(['MAXIMUM', 'WEIGHTED_MEAN'])
  .meta({ id: 'ScoreCombination' })
  .describe(
    'How a term’s selection scores for all categories are combined into one: the highest, or the mean weighted by category size.',
  );

export const encoderField = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .nullable()
  .describe(
    'A pretrained sentence encoder that the model asks where the words leave it in doubt: ENGLISH, MULTILINGUAL, or the name on the Hugging Face Hub or the folder of a BERT-type sentence-transformers model. A server allows only the encoders that its operator lists. With a taxonomy and few or no labels, the default is ENGLISH, and NONE matches the categories’ names by their letters only.',
  );

export const answerByNameField = z
  .boolean()
  .describe(
    'Lets a model that is trained with a taxonomy answer categories that have no documents, from their names. It needs an encoder, unless most documents have no label.',
  );

export const textFields = {
  language: z
    .string()
    .toLowerCase()
    .regex(/^[a-z]{2}$/, 'Expected an ISO 639-1 code of two letters, such as "nl"')
    .describe(
      'The ISO 639-1 code of the texts’ language. Stop-word removal and stemming use it, and "tr" and "az" keep dotted and dotless I apart.',
    ),
  removeStopWords: z.boolean().describe('Removes the built-in stop words of `language` from each text.'),
  stopWords: z
    .array(word)
    .max(100_000)
    .describe('Your own stop words, which are removed from each text. Case is ignored.'),
  stemming: z.boolean().describe('Reduces words to their stems with the Snowball stemmer for `language`.'),
  stemDictionary: z
    .array(
      z
        .strictObject({
          word: word.describe('The word to replace, as it appears in texts. Case is ignored.'),
          stem: word.describe('The stem, synonym or broader word that replaces `word`.'),
        })
        .meta({ id: 'StemEntry' })
        .describe('A word and its stem, synonym or broader word.'),
    )
    .max(500_000)
    .describe(
      'Words to replace with a stem, synonym or broader word. The stemmer applies only to words that are not listed here.',
    ),
  wordNgrams: ngramRange(1, 5)
    .meta({ id: 'WordNgrams' })
    .describe(
      'The lengths of the word n-grams to use as terms: 1 is a single word, and 2 a pair of adjacent words.',
    ),
  letterNgrams: ngramRange(0, 8)
    .safeExtend({
      edgeSpread: z
        .int()
        .min(0)
        .max(4)
        .optional()
        .describe(
          'At the start and end of a word, also uses n-grams up to this many letters shorter than `min` or longer than `max`. 0 if left out.',
        ),
    })
    .meta({ id: 'LetterNgrams' })
    .describe(
      'The lengths of the letter n-grams to cut from each word. Set `min` and `max` to 0 for none. In scripts without spaces the n-grams are two letters shorter, and `edgeSpread` applies at every position.',
    ),
  firstWord: z.boolean().describe('Adds a separate term for the first word of each text.'),
  titleWeight: z
    .number()
    .min(0.01)
    .max(100)
    .describe('How many times a word in the title counts, where a word in the description counts once.'),
  blockWeights: z
    .strictObject({
      words: blockWeight('single words'),
      phrases: blockWeight('word n-grams and the first word'),
      letters: blockWeight('letter n-grams'),
    })
    .meta({ id: 'BlockWeights' })
    .describe(
      'The relative weights of words, phrases and letter n-grams in a document’s vector. Each of these three blocks is scaled to a length in proportion to its weight.',
    ),
  attributeWeight: z
    .number()
    .min(0)
    .max(100)
    .describe(
      'The weight of a document’s attributes, where its text has the weight 1. With 0, the model ignores attributes.',
    ),
  categoryNames: z
    .boolean()
    .describe('Uses each category’s name and path as one extra training document for that category.'),
};

export const termFields = {
  weighting: z
    .enum(['SMOOTHED_LTC', 'BOOLEAN', 'FREQUENCY', 'TF_IDF', 'TFC', 'LTC', 'ENTROPY'])
    .meta({ id: 'Weighting' })
    .describe(
      'How a term’s count in a text becomes its weight in the text’s vector. SMOOTHED_LTC, TFC and LTC give vectors of unit length.',
    ),
  selection: selectionScore,
  selectionCombination: scoreCombination,
  relevancyDamping: z
    .number()
    .min(1e-6)
    .max(100)
    .describe(
      'The constant b that the selection score RELEVANCY_SCORE adds to both of its probabilities. Lower values let rare terms score higher.',
    ),
  aggressivity: z
    .number()
    .min(0)
    .lt(1)
    .describe('The share of terms that feature selection removes, lowest scores first.'),
  maxTerms: z
    .int()
    .min(1)
    .max(1e9)
    .nullable()
    .describe('The maximum number of terms that feature selection keeps, highest scores first.'),
  minDocumentFrequency: z
    .int()
    .min(1)
    .max(1e9)
    .describe('Removes terms that occur in fewer than this many training documents.'),
  minPhraseFrequency: z
    .int()
    .min(1)
    .max(1e9)
    .describe(
      'A word n-gram or a first word becomes a term only if it occurs in at least this many training documents.',
    ),
  extraction: z
    .enum(['NONE', 'LSI', 'CLUSTERS_BY_CATEGORY', 'CLUSTERS_BY_COOCCURRENCE'])
    .meta({ id: 'Extraction' })
    .describe(
      'Replaces the selected terms with fewer, dense features, made by latent semantic indexing (LSI) or by clustering the terms.',
    ),
  dimensions: z.int().min(1).max(2000).describe('The maximum number of features that `extraction` produces.'),
};

export const inputField = z
  .enum(['TEXT', 'VECTORS'])
  .meta({ id: 'InputKind' })
  .describe(
    'Whether documents are texts or ready-made feature vectors. With VECTORS, each text is a vector in LIBSVM format, such as "3:0.5 7:1", and the settings for text and terms are ignored.',
  );
