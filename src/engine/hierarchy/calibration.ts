import { lab } from '../lab.js';
import { Choices, fitChoices } from '../multiclass/choice-model.js';
import { pairIndex } from '../multiclass/pairs.js';
import type { Settings } from '../settings.js';
import {
  Candidates,
  logCategorySizes,
  SIGNAL_COUNT,
  USUAL_SIGNAL_WEIGHTS,
  type PairSigmoid,
} from './candidates.js';
import { Decider } from './decider.js';
import { groupOfEachCategory, type Layout } from './hierarchy.js';
import { expertOutputLength } from './observer.js';
import { Ranking } from './ranking.js';

/** Turns margins into probabilities. It names no category, so what is fitted on held-out SVMs suits the served ones. */
export interface Calibration {
  readonly pairSigmoid: PairSigmoid;
  readonly signalWeights: readonly number[];
  /** Maps the winner's log odds to the final ones. */
  readonly winnerSigmoid: readonly [slope: number, offset: number];
}

/** What SVMs said of documents that they had not seen. */
export interface HeldOut {
  readonly layout: Layout;
  /** Document d has the observation from `start[d]` up to `start[d + 1]`, which is empty where no term was known. */
  readonly observations: Float32Array;
  readonly start: Int32Array;
  readonly labels: Int32Array;
  /** 0 or 1 for each document, so that one half can calibrate the evaluation of the other. */
  readonly halves: Uint8Array;
}

const USUAL_PAIR_SIGMOID: PairSigmoid = [4, 0];
const UNCHANGED: Calibration['winnerSigmoid'] = [1, 0];
/** Each prior counts for a few dozen documents. */
const PRIOR_STRENGTH = lab.prior ?? 2;
/** Keeps the winner's calibration rising, whatever a handful of documents suggest. */
const SMALLEST_SLOPE = 0.1;

type Visitor = (label: number, start: number, end: number) => void;

/** Fits the three stages in turn on the held-out documents, or on one half of them. */
export function calibrate(heldOut: readonly HeldOut[], settings: Settings, half?: number): Calibration {
  function collect(signalCount: number, visitorFor: (fold: HeldOut, choices: Choices) => Visitor): Choices {
    const choices = new Choices(signalCount);
    for (const fold of heldOut) {
      const visit = visitorFor(fold, choices);
      fold.labels.forEach((label, document) => {
        const [start, end] = [fold.start[document], fold.start[document + 1]];
        if (end > start && (half === undefined || fold.halves[document] === half)) visit(label, start, end);
      });
    }
    return choices;
  }
  const fit = (choices: Choices, prior: readonly number[]): number[] =>
    fitChoices(choices, prior, PRIOR_STRENGTH);
  const hasProbabilities = settings.multiclass !== 'DAG';

  const [pairSlope, sizeTilt] = hasProbabilities
    ? fit(
        collect(2, (fold, choices) => pairEvents(fold, settings, choices)),
        USUAL_PAIR_SIGMOID,
      )
    : USUAL_PAIR_SIGMOID;
  const pairSigmoid: PairSigmoid = [pairSlope, sizeTilt];
  const signalWeights = fit(
    collect(SIGNAL_COUNT, (fold, choices) => candidateChoices(fold, settings, pairSigmoid, choices)),
    USUAL_SIGNAL_WEIGHTS,
  );
  const raw = { pairSigmoid, signalWeights, winnerSigmoid: UNCHANGED };
  if (!hasProbabilities) return raw;
  const [slope, offset] = fit(
    collect(2, (fold, choices) => winnerEvents(fold, settings, raw, choices)),
    UNCHANGED,
  );
  return { ...raw, winnerSigmoid: [Math.max(slope, SMALLEST_SLOPE), offset] };
}

/** The true category should win each of its pairs. One sigmoid serves all pairs: most have too few documents for their own. */
function pairEvents({ layout, observations }: HeldOut, settings: Settings, choices: Choices): Visitor {
  const logSizes = logCategorySizes(layout);
  return (label, start, end) => {
    for (let at = start + layout.groups.length; at < end;) {
      const members = layout.groups[observations[at++]];
      const own = members.indexOf(label);
      for (let other = 0; own >= 0 && other < members.length; other++) {
        if (other === own) continue;
        const margin =
          own < other ? observations[at + pairIndex(own, other)] : -observations[at + pairIndex(other, own)];
        choices.addEvent([margin, logSizes[label] - logSizes[members[other]]], true);
      }
      at += expertOutputLength(members.length, settings);
    }
  };
}

function candidateChoices(
  { layout, observations }: HeldOut,
  settings: Settings,
  pairSigmoid: PairSigmoid,
  choices: Choices,
): Visitor {
  const candidates = new Candidates(layout, settings, pairSigmoid);
  const groupOf = groupOfEachCategory(layout);
  return (label, start, end) => {
    candidates.read(observations, start, end);
    const right = candidates.find(label, groupOf[label]);
    if (right >= 0) choices.add(candidates.signals, candidates.count, right);
  };
}

function winnerEvents(
  { layout, observations }: HeldOut,
  settings: Settings,
  raw: Calibration,
  choices: Choices,
): Visitor {
  const decider = new Decider(layout, settings, raw);
  const ranking = new Ranking(1);
  return (label, start, end) => {
    decider.decide(observations, start, end, ranking);
    choices.addEvent([decider.rawLogOdds, 1], ranking.categories[0] === label);
  };
}
