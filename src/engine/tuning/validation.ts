// Which documents a trial learns from, and which it is tested on. All trials of an experiment share these.
import { z } from 'zod';
import { wholeText, type LabelChoice, type LabelledDocument } from '../base/document.js';
import { EngineError } from '../base/errors.js';
import { compareLists } from '../base/lists.js';
import { indices } from '../base/number-lists.js';
import { pathKey, PathNumbering, type CategoryPath } from '../base/paths.js';
import { seededRandom, shuffle } from '../base/random.js';
import { newestShare, planFolds, stratifiedShare } from '../training-set/folds.js';
import { findProducts } from '../training-set/products.js';

export type DatedDocument = LabelledDocument & { readonly date?: Date | null };

export const validationSchema = z.strictObject({
  method: z
    .enum(['K_FOLD', 'HOLD_OUT', 'NEWEST'])
    .meta({ id: 'ValidationMethod' })
    .optional()
    .describe(
      'How documents are split into training and test sets. K_FOLD (the default) cross-validates, HOLD_OUT tests on a random share, and NEWEST tests on the share with the latest dates.',
    ),
  folds: z
    .int()
    .min(2)
    .max(20)
    .optional()
    .describe('The number of folds, if the method is K_FOLD. 5 by default.'),
  testShare: z
    .number()
    .min(0.01)
    .max(0.9)
    .optional()
    .describe('The share of documents to test on, if the method is HOLD_OUT or NEWEST. 0.2 by default.'),
  sampleSize: z
    .int()
    .min(2)
    .optional()
    .describe('Uses only this many of the corpus’s documents, drawn at random.'),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional()
    .describe(
      'The seed for drawing the sample of documents and splitting it into training and test sets. 1 by default.',
    ),
});
export type Validation = z.infer<typeof validationSchema>;

/** Positions among the documents. */
export interface Split {
  readonly training: readonly number[];
  readonly test: readonly number[];
}

const firstLabel = ({ labels }: LabelledDocument): CategoryPath => labels.at(0) ?? [];
const labelKey = (document: LabelledDocument): string => pathKey(firstLabel(document));

/** The sample in a random order that depends only on content and seed, so that any prefix of it is a random sample too. */
export function drawSample(
  documents: readonly DatedDocument[],
  { sampleSize, seed = 1 }: Validation,
): DatedDocument[] {
  const keyed = documents.map((document) => ({
    document,
    key: [wholeText(document), ...firstLabel(document)],
  }));
  const ordered = keyed.sort((a, b) => compareLists(a.key, b.key)).map(({ document }) => document);
  return shuffle(ordered, seededRandom(seed)).slice(0, sampleSize);
}

function splitOff(test: Int32Array, documentCount: number): Split {
  const tested = new Set(test);
  return {
    training: [...indices(documentCount)].filter((document) => !tested.has(document)),
    test: [...test],
  };
}

/** Training needs two categories. Where only one would be left, the documents of the others are not held out. */
function leavingTwoCategories(heldOut: Int32Array, strata: Int32Array): Int32Array {
  const left = new Set(splitOff(heldOut, strata.length).training.map((document) => strata[document]));
  return left.size > 1 ? heldOut : heldOut.filter((document) => left.has(strata[document]));
}

function timesOf(documents: readonly DatedDocument[]): number[] {
  const undatedCount = documents.filter(({ date }) => !date).length;
  if (undatedCount === 0) return documents.map(({ date }) => Number(date));
  const message = `NEWEST needs a date on every document, but ${undatedCount} have none. Use HOLD_OUT or K_FOLD.`;
  throw new EngineError('INVALID_INPUT', message, 'validation.method');
}

export function splitDocuments(documents: readonly DatedDocument[], validation: Validation): Split[] {
  const { method = 'K_FOLD', folds = 5, testShare = 0.2, seed = 1 } = validation;
  const categories = new PathNumbering();
  const strata = Int32Array.from(documents, (document) => categories.of(firstLabel(document)));
  const productIds = findProducts(documents, strata);
  const testSets = {
    K_FOLD: () =>
      planFolds({ strata, productIds, seed }, { fewestFolds: folds }).map((fold) =>
        leavingTwoCategories(fold.documents, strata),
      ),
    HOLD_OUT: () => [leavingTwoCategories(stratifiedShare({ strata, productIds, seed }, testShare), strata)],
    NEWEST: () => [newestShare(timesOf(documents), productIds, testShare)],
  }[method]();
  const splits = testSets.map((test) => splitOff(test, documents.length));
  const usable = splits.filter(({ training, test }) => training.length > 0 && test.length > 0);
  if (usable.length === (method === 'K_FOLD' ? folds : 1)) return splits;
  const lacking = method === 'NEWEST' ? 'dates' : 'texts in each category';
  throw new EngineError(
    'UNTRAINABLE',
    `There are too few different ${lacking} to split the documents this way.`,
    'validation',
  );
}

/** What one trial narrows the documents to. */
export interface TrialSample {
  /** Keeps the `count` largest categories, with `documentsEach` documents of each for training and testing together. */
  readonly categories?: { readonly count: number; readonly documentsEach: number };
  /** Counts only the documents that training uses. */
  readonly trainingSize?: number;
}

/** A test corpus's documents follow the sample's, from `sampleCount` on. They are only narrowed to the categories. */
export function narrowSplits(
  documents: readonly LabelledDocument[],
  sampleCount: number,
  splits: readonly Split[],
  sample: TrialSample,
  usedLabels: LabelChoice,
): Split[] {
  const { categories, trainingSize } = sample;
  let isKept: (document: number) => boolean = () => true;
  if (categories) {
    const members = new Map<string, number[]>();
    documents.slice(0, sampleCount).forEach((document, at) => {
      const list = members.get(labelKey(document)) ?? [];
      if (document.labels.length > 0) members.set(labelKey(document), list);
      list.push(at);
    });
    const largest = new Map(
      [...members].sort(([, a], [, b]) => b.length - a.length).slice(0, categories.count),
    );
    const kept = new Set([...largest.values()].flatMap((list) => list.slice(0, categories.documentsEach)));
    isKept = (document) =>
      document < sampleCount ? kept.has(document) : largest.has(labelKey(documents[document]));
  }
  return splits.map(({ training, test }) => ({
    training: training.filter((at) => isKept(at) && usedLabels(documents[at].labels)).slice(0, trainingSize),
    test: test.filter(isKept),
  }));
}
