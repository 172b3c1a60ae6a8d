import { NO_ANSWER, type Outcome } from '../evaluation/metrics.js';
import { dealTurns, NEVER_HELD_OUT } from '../evaluation/splits.js';
import { vectorizerOf, type FeatureSpace } from '../features/vectorizer.js';
import { calibrate, type HeldOut } from '../hierarchy/calibration.js';
import { Decider } from '../hierarchy/decider.js';
import { largestGroupSize } from '../hierarchy/grouping.js';
import { groupOfEachCategory, type Hierarchy } from '../hierarchy/hierarchy.js';
import { firstGroup, NO_VERDICT } from '../hierarchy/observations.js';
import { Observer } from '../hierarchy/observer.js';
import { Ranking } from '../hierarchy/ranking.js';
import { numbersPerDocument } from '../hierarchy/sizes.js';
import { sharedFloats, sharedInts } from '../number-lists.js';
import { seededRandom } from '../random.js';
import type { Settings } from '../settings.js';
import type { Corpus } from './corpus.js';

/** Documents that one set of SVMs is trained without. */
export interface Fold {
  readonly documents: Int32Array;
  readonly halves: Uint8Array;
}

/** Enough to fit a handful of calibration weights, and to pin accuracy to about a point. */
const WANTED_DOCUMENTS = 3000;
/** More would slow calibration and tell no more. */
const MOST_DOCUMENTS = 10_000;
/** Fewer documents are held out where each has thousands of margins, so that all stay within this many numbers. */
const MOST_NUMBERS = 50_000_000;
const SMALL_CORPUS_FOLDS = 5;
const LARGE_CORPUS_FOLDS = 10;

/** A large corpus holds out one tenth. A smaller one takes turns among fifths until enough have been held out. */
export function planFolds({ documents, textIds, paths }: Corpus, settings: Settings): Fold[] {
  const turns = dealTurns(documents.labels, textIds, seededRandom(settings.seed));
  const count = turns.length;
  const most = Math.min(
    MOST_DOCUMENTS,
    MOST_NUMBERS / numbersPerDocument(largestGroupSize(paths, settings), settings),
  );
  const fewestFolds = count < WANTED_DOCUMENTS * LARGE_CORPUS_FOLDS ? SMALL_CORPUS_FOLDS : LARGE_CORPUS_FOLDS;
  const foldCount = Math.max(fewestFolds, Math.ceil(count / most));
  const usedCount = Math.min(
    foldCount,
    Math.ceil((Math.min(WANTED_DOCUMENTS, most / 2) * foldCount) / count),
  );
  const members = Array.from({ length: usedCount }, (): number[] => []);
  turns.forEach((turn, document) => {
    if (turn !== NEVER_HELD_OUT) members.at(turn % foldCount)?.push(document);
  });
  return members
    .filter((fold) => fold.length > 0)
    .map((fold) => ({
      documents: Int32Array.from(fold),
      halves: Uint8Array.from(fold, (document) => Math.floor(turns[document] / foldCount) % 2),
    }));
}

export function observeFold(
  corpus: Corpus,
  fold: Fold,
  space: FeatureSpace,
  hierarchy: Hierarchy,
  settings: Settings,
): HeldOut {
  const rows = fold.documents.map((document) => corpus.documents.rows[document]);
  const matrix = vectorizerOf(space, settings)(corpus.texts, rows);
  const { routerMargins, routerStride, verdictStarts, verdicts } = new Observer(hierarchy, settings).observe(
    matrix,
  );
  return {
    layout: { groups: hierarchy.groups, categorySizes: hierarchy.categorySizes },
    observations: {
      routerMargins: sharedFloats(routerMargins),
      routerStride,
      verdictStarts: sharedInts(verdictStarts),
      verdicts: sharedFloats(verdicts),
    },
    labels: fold.documents.map((document) => corpus.documents.labels[document]),
    halves: fold.halves,
  };
}

/** Answers one half of the held-out documents with a calibration fitted on the other. */
export function judgeHalf(heldOut: readonly HeldOut[], settings: Settings, half: number): Outcome[] {
  const calibration = calibrate(heldOut, settings, 1 - half);
  const ranking = new Ranking(1);
  const outcomes: Outcome[] = [];
  for (const { layout, observations, labels, halves } of heldOut) {
    const decider = new Decider(layout, settings, calibration);
    const groupOf = groupOfEachCategory(layout);
    labels.forEach((actual, document) => {
      if (halves[document] !== half) return;
      const routedTo = firstGroup(observations, document);
      const isAnswered = routedTo !== NO_VERDICT;
      if (isAnswered) decider.decide(observations, document, ranking);
      outcomes.push({
        actual,
        predicted: isAnswered ? ranking.categories[0] : NO_ANSWER,
        probability: isAnswered && settings.probabilities ? ranking.probabilities[0] : null,
        wasRoutedRight: layout.groups.length > 1 ? routedTo === groupOf[actual] : null,
      });
    });
  }
  return outcomes;
}
