// Measures and calibrates a model with few labels, by cross-validation. Names and votes never see a label, so only the
// corrections are fitted again for each fold.
import { indices } from '../base/number-lists.js';
import { unanswered, type Outcome } from '../evaluation/outcome.js';
import type { Sigmoid } from '../learners/logit/choice-model.js';
import { addCorrections, fitCorrections, type Example } from '../names/corrections.js';
import { fitCalibration, toProbabilities, UNCALIBRATED } from '../names/probabilities.js';
import { outcomeWith } from '../names/ranked.js';
import type { Sample } from '../names/sample.js';

const FOLD_COUNT = 5;
/** A few stray labels would give an accuracy that says nothing, and pass the probabilities off as measured. */
export const FEWEST_TO_MEASURE = 10;

/** The examples are the sample's first rows, in a random order. Outcomes name their documents by those rows. */
export function crossValidate(
  sample: Sample,
  examples: readonly Example[],
  productIds: Int32Array,
  isFair: (example: number) => boolean,
): { outcomes: Outcome[]; calibration: Sigmoid; foldCount: number } {
  const all = indices(examples.length);
  const candidates = Array.from(all.filter(isFair));
  const fair = candidates.length < FEWEST_TO_MEASURE ? [] : candidates;
  const turns = new Map(
    [...new Set(fair.map((at) => productIds[at]))].map((product, turn) => [product, turn]),
  );
  const foldOf = (example: number): number => (turns.get(productIds[example]) ?? NaN) % FOLD_COUNT;
  const halfOf = (example: number): number => (turns.get(productIds[example]) as number) % 2;
  const foldCount = Math.min(FOLD_COUNT, turns.size);
  const corrections = Array.from({ length: foldCount }, (_, fold) =>
    fitCorrections(
      examples,
      all.filter((example) => foldOf(example) !== fold),
      sample.categoryCount,
    ),
  );
  function judge(example: number, calibration: Sigmoid): Outcome {
    const { category, kernels } = examples[example];
    const scores = addCorrections(
      sample.scoresOf(example),
      corrections[foldOf(example)],
      (at) => kernels[at],
    );
    const probabilities = toProbabilities(scores, sample.learnt.matching.weights, calibration);
    return outcomeWith(unanswered({ document: example, actual: [category] }), probabilities);
  }

  const raw = fair.map((example) => judge(example, UNCALIBRATED));
  // Each half is answered with the calibration of the other.
  const ofOther = [0, 1].map((half) =>
    fitCalibration(raw.filter(({ document }) => halfOf(document) !== half)),
  );
  const outcomes = fair.map((example) => judge(example, ofOther[halfOf(example)]));
  return { outcomes, calibration: fitCalibration(raw), foldCount };
}
