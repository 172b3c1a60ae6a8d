import { countOccurrences, sharedFloats, sharedInts } from '../../base/number-lists.js';
import { vectorizerOf, type FeatureSpace } from '../../features/vectorizer.js';
import type { Settings } from '../../settings/fields.js';
import { planFolds, type Fold } from '../../training-set/folds.js';
import type { TrainingSet } from '../../training-set/training-set.js';
import { withWasm } from '../../wasm/wasm.js';
import type { JudgedHalf } from './fusion/held-out-fusion.js';
import { largestGroupSize } from './hierarchy/grouping.js';
import type { Hierarchy } from './hierarchy/hierarchy.js';
import { SERVING_CONSTANTS } from './hierarchy/serving-constants.js';
import { calibrate, type HeldOut } from './scoring/calibrate.js';
import { Decider } from './scoring/decider.js';
import { numbersPerDocument } from './scoring/observations.js';
import { Observer } from './scoring/observer.js';

/** Enough to fit a handful of calibration weights, and to pin accuracy to about a point. */
const WANTED_DOCUMENTS = 3000;
/** A larger fold would slow calibration without improving it. */
const MOST_DOCUMENTS = 10_000;
/** Fewer documents are held out where each has thousands of margins, so that all stay within this many numbers. */
const MOST_NUMBERS = 50_000_000;
const SMALL_CORPUS_FOLDS = 5;
const LARGE_CORPUS_FOLDS = 10;

/** A large corpus holds out one fold, of a fifth down to a tenth. A smaller one takes turns among fifths until it has enough. */
export function heldOutFolds({ documents, productIds, paths }: TrainingSet, settings: Settings): Fold[] {
  const numbersEach = numbersPerDocument(largestGroupSize(paths, settings), SERVING_CONSTANTS, settings);
  const largestFold = Math.min(MOST_DOCUMENTS, MOST_NUMBERS / numbersEach);
  const foldsOfWantedSize = Math.floor(productIds.length / WANTED_DOCUMENTS);
  return planFolds(
    { strata: documents.labels, productIds, seed: settings.seed },
    {
      fewestFolds: Math.min(Math.max(foldsOfWantedSize, SMALL_CORPUS_FOLDS), LARGE_CORPUS_FOLDS),
      largestFold,
      enoughDocuments: Math.min(WANTED_DOCUMENTS, largestFold / 2),
    },
  );
}

export function observeFold(
  trainingSet: TrainingSet,
  fold: Fold,
  space: FeatureSpace,
  hierarchy: Hierarchy,
  settings: Settings,
): HeldOut & Fold {
  const rows = fold.documents.map((document) => trainingSet.documents.rows[document]);
  const matrix = vectorizerOf(space, settings)(trainingSet.texts, rows);
  const observed = new Observer(hierarchy, settings).observe(matrix);
  const { groups, categorySizes, constants } = hierarchy;
  const products = fold.documents.map((document) => trainingSet.productIds[document]);
  const productSizes = countOccurrences(products, trainingSet.productIds.length);
  return {
    layout: { groups, categorySizes, constants },
    observations: {
      ...observed,
      rows: sharedInts(observed.rows),
      routerMargins: sharedFloats(observed.routerMargins),
      outputStarts: sharedInts(observed.outputStarts),
      outputs: sharedFloats(observed.outputs),
    },
    labels: fold.documents.map((document) => trainingSet.documents.labels[document]),
    counts: Float32Array.from(products, (product) => 1 / productSizes[product]),
    ...fold,
  };
}

/** Answers one half of the held-out documents with a calibration fitted on the other. */
export function judgeHalf(
  heldOut: readonly (HeldOut & Fold)[],
  settings: Settings,
  half: number,
): JudgedHalf {
  const calibration = calibrate(heldOut, settings, 1 - half);
  const outcomes = heldOut.flatMap(({ layout, observations, labels, documents, halves }) =>
    withWasm((wasm) => {
      const decider = new Decider(layout, settings, calibration, wasm);
      return Array.from(labels).flatMap((label, row) => {
        if (halves[row] !== half) return [];
        const outcome = decider.judge(observations, row, { document: documents[row], actual: [label] });
        if (outcome.routedTo === null) return outcome;
        // A fold may have other groups than the served model, so `routedTo` becomes a category of the router's choice.
        const members = layout.groups[outcome.routedTo];
        return { ...outcome, routedTo: members.includes(label) ? label : members[0] };
      });
    }),
  );
  return { calibration, outcomes };
}
