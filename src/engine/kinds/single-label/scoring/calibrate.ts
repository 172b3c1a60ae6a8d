import { Ranking } from '../../../base/ranking.js';
import { Choices, fitChoices, type Prior, type Sigmoid } from '../../../learners/logit/choice-model.js';
import { pairIndex } from '../../../learners/multiclass/pairs.js';
import type { Settings } from '../../../settings/fields.js';
import { withWasm, type Wasm } from '../../../wasm/wasm.js';
import { groupOfEachCategory, type GroupLayout } from '../hierarchy/hierarchy.js';
import type { Calibration, PairSigmoid } from './calibration.js';
import { Candidates, logCategorySizes } from './candidates.js';
import { Decider } from './decider.js';
import { fitSignalWeights } from './fit-signal-weights.js';
import { ExpertOutput, type Observations } from './observations.js';
import { SIGNAL_NAMES } from './signals.js';

/** The margins that SVMs gave to documents that they were not trained on, with those documents' labels. */
export interface HeldOut {
  readonly layout: GroupLayout;
  readonly observations: Observations;
  readonly labels: Int32Array;
  /** How much each document counts. A product's documents count once together, since they say the same. */
  readonly counts: Float32Array;
  /** 0 or 1 for each document, so that one half can calibrate the evaluation of the other. */
  readonly halves: Uint8Array;
}

const USUAL_PAIR_SIGMOID: PairSigmoid = { slope: 4, sizeTilt: 0 };
const UNCHANGED: Sigmoid = { slope: 1, offset: 0 };

const PAIR_PRIOR: Prior = {
  means: [USUAL_PAIR_SIGMOID.slope, USUAL_PAIR_SIGMOID.sizeTilt],
  deviations: [0.7, 0.7],
};
const WINNER_PRIOR: Prior = { means: [UNCHANGED.slope, UNCHANGED.offset], deviations: [0.3, 0.7] };
/** Keeps each sigmoid rising, whatever a handful of documents suggest. */
const SMALLEST_SLOPE = 0.1;

type Visitor = (label: number, row: number, count: number) => void;

/** Fits the pairs' sigmoid, the signals' weights and the winner's sigmoid in turn, on all held-out documents or one half. */
export function calibrate(heldOut: readonly HeldOut[], settings: Settings, half?: number): Calibration {
  function collect(
    signalCount: number,
    visitorFor: (fold: HeldOut, choices: Choices, wasm: Wasm) => Visitor,
  ): Choices {
    const choices = new Choices(signalCount);
    for (const fold of heldOut)
      withWasm((wasm) => {
        const visit = visitorFor(fold, choices, wasm);
        for (const row of fold.observations.rows)
          if (half === undefined || fold.halves[row] === half) visit(fold.labels[row], row, fold.counts[row]);
      });
    return choices;
  }

  function fitPairSigmoid(): PairSigmoid {
    const [slope, sizeTilt] = fitChoices(collect(2, pairEvents), PAIR_PRIOR);
    return { slope: Math.max(slope, SMALLEST_SLOPE), sizeTilt };
  }

  const pairSigmoid = settings.probabilities ? fitPairSigmoid() : USUAL_PAIR_SIGMOID;
  const signalWeights = fitSignalWeights(
    collect(SIGNAL_NAMES.length, (fold, choices, wasm) =>
      candidateChoices(fold, new Candidates(fold.layout, settings, pairSigmoid, null, wasm), choices),
    ),
  );
  const raw = { pairSigmoid, signalWeights, winnerSigmoid: UNCHANGED };
  if (!settings.probabilities) return raw;
  const [slope, offset] = fitChoices(
    collect(2, (fold, choices, wasm) =>
      winnerEvents(fold, new Decider(fold.layout, settings, raw, wasm), choices),
    ),
    WINNER_PRIOR,
  );
  return { ...raw, winnerSigmoid: { slope: Math.max(slope, SMALLEST_SLOPE), offset } };
}

/** The true category should win each of its pairs. One sigmoid serves all pairs: most have too few documents for their own. */
function pairEvents({ layout, observations }: HeldOut, choices: Choices): Visitor {
  const logSizes = logCategorySizes(layout);
  const output = new ExpertOutput(layout);
  return (label, row, count) => {
    for (let nth = 0; output.open(observations, row, nth); nth++) {
      const { numbers, group, finalistCount, pairMarginsAt } = output;
      if (finalistCount < 2) continue;
      const finalists = Array.from(
        { length: finalistCount },
        (_, at) => layout.groups[group][output.member(at)],
      );
      const own = finalists.indexOf(label);
      for (let other = 0; own >= 0 && other < finalistCount; other++) {
        if (other === own) continue;
        const margin =
          own < other
            ? numbers[pairMarginsAt + pairIndex(own, other)]
            : -numbers[pairMarginsAt + pairIndex(other, own)];
        choices.addEvent([margin, logSizes[label] - logSizes[finalists[other]]], true, count);
      }
    }
  };
}

function candidateChoices(
  { layout, observations }: HeldOut,
  candidates: Candidates,
  choices: Choices,
): Visitor {
  const groupOf = groupOfEachCategory(layout);
  return (label, row, count) => {
    // No weights could make machines answer a category that they have not learnt.
    if (layout.categorySizes[label] === 0) return;
    candidates.read(observations, row);
    const right = candidates.find(label, groupOf[label]);
    if (right >= 0) choices.add(candidates.values, candidates.count, right, count);
  };
}

function winnerEvents({ observations }: HeldOut, decider: Decider, choices: Choices): Visitor {
  const ranking = new Ranking(1);
  return (label, row, count) => {
    decider.decide(observations, row, ranking);
    choices.addEvent([decider.rawLogOdds, 1], ranking.categories[0] === label, count);
  };
}
