import { NO_ANSWER, type Outcome } from '../evaluation/metrics.js';
import { dealTurns, NEVER_HELD_OUT } from '../evaluation/splits.js';
import { Weigher, type TermWeights } from '../features/weigher.js';
import { calibrate, type HeldOut } from '../hierarchy/calibration.js';
import { Decider } from '../hierarchy/decider.js';
import { groupOfEachCategory, type Hierarchy } from '../hierarchy/hierarchy.js';
import { Observer } from '../hierarchy/observer.js';
import { Ranking } from '../hierarchy/ranking.js';
import { lab } from '../lab.js';
import { FloatList, IntList, sharedFloats } from '../number-lists.js';
import { seededRandom } from '../random.js';
import type { Settings } from '../settings.js';
import type { Corpus } from './corpus.js';

/** Documents that one set of SVMs is trained without. */
export interface Fold {
  readonly documents: Int32Array;
  readonly halves: Uint8Array;
}

/** Enough to fit a handful of calibration weights, and to pin accuracy to about a point. */
const WANTED_DOCUMENTS = lab.wanted ?? 3000;
/** More would slow calibration and tell no more. */
const MOST_DOCUMENTS = 10_000;
const SMALL_CORPUS_FOLDS = 5;
const LARGE_CORPUS_FOLDS = 10;

/** A large corpus holds out one tenth. A smaller one takes turns among fifths until enough have been held out. */
export function planFolds({ documents, textIds }: Corpus, seed: number): Fold[] {
  const turns = dealTurns(documents.labels, textIds, seededRandom(seed));
  const count = turns.length;
  const foldCount =
    count < WANTED_DOCUMENTS * LARGE_CORPUS_FOLDS
      ? SMALL_CORPUS_FOLDS
      : Math.max(LARGE_CORPUS_FOLDS, Math.ceil(count / MOST_DOCUMENTS));
  const usedCount = Math.min(foldCount, Math.ceil((WANTED_DOCUMENTS * foldCount) / count));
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
  terms: TermWeights,
  hierarchy: Hierarchy,
  settings: Settings,
): HeldOut {
  const weigher = new Weigher(terms, settings);
  const observer = new Observer(hierarchy, settings);
  const observations = new FloatList();
  const start = new IntList(0);
  for (const document of fold.documents) {
    const vector = weigher.weigh(corpus.texts, corpus.documents.rows[document]);
    if (vector.length > 0) observer.observe(vector, observations);
    start.push(observations.length);
  }
  return {
    layout: { groups: hierarchy.groups, categorySizes: hierarchy.categorySizes },
    observations: sharedFloats(observations.view()),
    start: start.view().slice(),
    labels: fold.documents.map((document) => corpus.documents.labels[document]),
    halves: fold.halves,
  };
}

/** Answers one half of the held-out documents with a calibration fitted on the other. */
export function judgeHalf(heldOut: readonly HeldOut[], settings: Settings, half: number): Outcome[] {
  const calibration = calibrate(heldOut, settings, 1 - half);
  const ranking = new Ranking(1);
  const outcomes: Outcome[] = [];
  for (const { layout, observations, start, labels, halves } of heldOut) {
    const decider = new Decider(layout, settings, calibration);
    const groupOf = groupOfEachCategory(layout);
    const groupCount = layout.groups.length;
    labels.forEach((actual, document) => {
      if (halves[document] !== half) return;
      const isAnswered = start[document + 1] > start[document];
      if (isAnswered) decider.decide(observations, start[document], start[document + 1], ranking);
      outcomes.push({
        actual,
        predicted: isAnswered ? ranking.categories[0] : NO_ANSWER,
        probability: isAnswered && settings.multiclass !== 'DAG' ? ranking.probabilities[0] : null,
        wasRoutedRight:
          groupCount > 1
            ? isAnswered && observations[start[document] + groupCount] === groupOf[actual]
            : null,
      });
    });
  }
  return outcomes;
}
