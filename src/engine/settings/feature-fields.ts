// The settings that turn a text into a vector.
import { z } from 'zod';

const ngramRange = (lowest: number, highest: number) =>
  z
    .strictObject({
      min: z.int().min(lowest).max(highest).describe('The shortest length.'),
      max: z.int().min(lowest).max(highest).describe('The longest length.'),
    })
    .refine(({ min, max }) => min <= max, 'min must not be above max');

const blockWeight = (terms: string) => z.number().min(0).max(100).describe(`The weight of ${terms}.`);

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
    'The score that ranks terms, from the numbers of documents with and without a term and a category.',
  );

export const scoreCombination = z
  .enum(['MAXIMUM', 'WEIGHTED_MEAN'])
  .meta({ id: 'ScoreCombination' })
  .describe(
    'Makes one score of a term’s scores for all categories: the highest, or the mean by category size.',
  );

export const textFields = {
  language: z
    .string()
    .toLowerCase()
    .regex(/^[a-z]{2}$/, 'Expected an ISO 639-1 code of two letters, such as "nl"')
    .describe('The ISO 639-1 code of the language for stop words and stemming.'),
  removeStopWords: z.boolean().describe('Leaves out the stop words of the language.'),
  stopWords: z.array(word).max(100_000).describe('Your own words to leave out, whatever their case.'),
  stemming: z.boolean().describe('Strips suffixes with the language’s Snowball stemmer.'),
  stemDictionary: z
    .array(
      z
        .strictObject({
          word: word.describe('A word as texts have it, whatever its case.'),
          stem: word.describe('What it is read as.'),
        })
        .meta({ id: 'StemEntry' })
        .describe('A word and its stem, synonym or broader word.'),
    )
    .max(500_000)
    .describe('Words to read as other words. Stemming applies only to the rest.'),
  wordNgrams: ngramRange(1, 5)
    .meta({ id: 'WordNgrams' })
    .describe('How many neighbouring words make a term: 1 is a word, 2 a word pair.'),
  letterNgrams: ngramRange(0, 8)
    .safeExtend({
      edgeSpread: z
        .int()
        .min(0)
        .max(4)
        .optional()
        .describe(
          'At a word’s two ends, also takes n-grams up to this much shorter and longer. 0 if left out.',
        ),
    })
    .meta({ id: 'LetterNgrams' })
    .describe(
      'How many neighbouring letters of a word make a term, or 0 to 0 for none. Scripts without spaces take two fewer, with the spread at every position.',
    ),
  firstWord: z.boolean().describe('Adds a term that says which word comes first.'),
  titleWeight: z.number().min(0.01).max(100).describe('How many times a word of the title counts.'),
  blockWeights: z
    .strictObject({
      words: blockWeight('words'),
      phrases: blockWeight('word n-grams and the first word'),
      letters: blockWeight('letter n-grams'),
    })
    .meta({ id: 'BlockWeights' })
    .describe('The relative length of each kind of term in a document’s vector.'),
  categoryNames: z
    .boolean()
    .describe('Learns from each category’s own name and path, as from one more document.'),
};

export const termFields = {
  weighting: z
    .enum(['SMOOTHED_LTC', 'BOOLEAN', 'FREQUENCY', 'TF_IDF', 'TFC', 'LTC', 'ENTROPY'])
    .meta({ id: 'Weighting' })
    .describe(
      'How a term’s count becomes its weight. SMOOTHED_LTC, TFC and LTC give vectors of unit length.',
    ),
  selection: selectionScore,
  selectionCombination: scoreCombination,
  relevancyDamping: z.number().min(1e-6).max(100).describe('The constant b of the relevancy score.'),
  aggressivity: z.number().min(0).lt(1).describe('The share of terms to remove.'),
  maxTerms: z.int().min(1).max(1e9).nullable().describe('The most terms to keep.'),
  minDocumentFrequency: z.int().min(1).max(1e9).describe('Removes terms that fewer documents hold.'),
  minPhraseFrequency: z
    .int()
    .min(1)
    .max(1e9)
    .describe('A word n-gram or first word becomes a term when this many documents hold it.'),
  extraction: z
    .enum(['NONE', 'LSI', 'CLUSTERS_BY_CATEGORY', 'CLUSTERS_BY_COOCCURRENCE'])
    .meta({ id: 'Extraction' })
    .describe('Makes new features of the kept terms, by latent semantic indexing or by clustering them.'),
  dimensions: z.int().min(1).max(2000).describe('The most features that extraction makes.'),
};

export const inputField = z
  .enum(['TEXT', 'VECTORS'])
  .meta({ id: 'InputKind' })
  .describe(
    'With VECTORS each text is a finished vector as LIBSVM writes it, such as "3:0.5 7:1", and no setting for text or terms applies.',
  );
