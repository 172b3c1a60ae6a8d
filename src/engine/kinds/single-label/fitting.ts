// Fits the served machines, and those that are measured and calibrated on held-out documents.
import { setImmediate } from 'node:timers/promises';
import { climb, COST_LADDER } from '../../base/climb.js';
import type { RunTask } from '../../base/threads.js';
import { isRight, type Outcome } from '../../evaluation/outcome.js';
import type { FeatureMatrix } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import {
  buildFeatures,
  canShareMatrix,
  rowsHeldOutBy,
  spaceWithout,
  type TrainingFeatures,
} from '../../training-set/features.js';
import type { Fold } from '../../training-set/folds.js';
import type { TrainingSet } from '../../training-set/training-set.js';
import type { FitContext, FitResult } from '../kind.js';
import { fitWithMeaning } from './fusion/fit-with-meaning.js';
import type { JudgedHalf } from './fusion/held-out-fusion.js';
import { heldOutFolds, judgeHalf, observeFold } from './held-out.js';
import { fitHierarchy } from './hierarchy/fit-hierarchy.js';
import { groupOfEachCategory, type Hierarchy } from './hierarchy/hierarchy.js';
import type { SingleLabelParameters } from './predictor.js';
import { calibrate, type HeldOut } from './scoring/calibrate.js';
import type { Calibration } from './scoring/calibration.js';

/** The calibration and the held-out outcomes, by half, for one value of C. */
interface CostResult {
  readonly calibration: Calibration;
  readonly halves: readonly JudgedHalf[];
  readonly heldOut: readonly (HeldOut & Fold)[];
}

/** Fitting side by side keeps the threads busy. In a larger corpus the memory of a second matrix counts for more. */
const MOST_WORDS_FOR_TWO_FITS = 10_000_000;
/** How many values of C a search usually tries. For the progress report only. */
const USUAL_TRIAL_COUNT = 5;
const HALVES = [0, 1];

export async function fitSingleLabel(context: FitContext): Promise<FitResult<SingleLabelParameters>> {
  const { trainingSet, settings, encoded, run, advance, skipsEvaluation } = context;
  const { probabilities, costSearch, structure, routingMargin } = settings;
  const needsHeldOut =
    probabilities || encoded || costSearch || (structure === 'TWO_STAGE' && routingMargin > 0);
  const folds = skipsEvaluation && !needsHeldOut ? [] : heldOutFolds(trainingSet, settings);
  const fitted = await new Fitting(trainingSet, settings, folds, run, advance).fitAll();
  const { space, kept, learntLabels, hierarchy, calibration, cost, unconvergedCount } = fitted;
  const groupOf = groupOfEachCategory(hierarchy);
  const fused =
    encoded && (await fitWithMeaning({ trainingSet, encoded, seed: settings.seed, run }, fitted, settings));
  const outcomes = (fused?.outcomes ?? fitted.outcomes).map((each) => ({
    ...each,
    routedTo: each.routedTo === null ? null : groupOf[each.routedTo],
  }));
  const parameters = {
    kind: 'SINGLE_LABEL',
    hierarchy,
    calibration,
    meaning: fused?.fusion ?? null,
  } as const;
  return {
    space,
    kept,
    learntLabels,
    parameters,
    groupOf,
    topics: null,
    foldCount: folds.length,
    cost,
    outcomes,
    unconvergedCount,
    encoderGain: fused?.gain ?? null,
  };
}

class Fitting {
  private readonly fitCount: number;

  constructor(
    private readonly trainingSet: TrainingSet,
    private readonly settings: Settings,
    private readonly folds: readonly Fold[],
    private readonly run: RunTask,
    private readonly advance: (share: number) => void,
  ) {
    this.fitCount = 1 + this.folds.length * (settings.costSearch ? USUAL_TRIAL_COUNT : 1);
  }

  fitAll() {
    const { settings, folds } = this;
    if (settings.costSearch && folds.length > 0) return this.withSearchedCost();
    return folds.length === 1 && canShareMatrix(settings) ? this.withDraft(folds[0]) : this.withGivenCost();
  }

  /**
   * The served machines go on from a draft that lacks the fold. The steps before and after them wait for each other, so
   * they run on this thread: that saves copying, and compiles the code which the first batch of texts will need.
   */
  private async withDraft(fold: Fold) {
    const { trainingSet, settings, run, advance } = this;
    const features = buildFeatures(trainingSet, new Int32Array(0), settings);
    const heldOut = rowsHeldOutBy(fold, trainingSet, features.matrix);
    const fitting = fitHierarchy({ ...features, heldOut, paths: trainingSet.paths, settings, run, advance });
    const [{ draft, ...fitted }, space] = await Promise.all([
      fitting,
      setImmediate().then(() => spaceWithout(trainingSet, fold.documents, settings)),
    ]);
    const observed = [observeFold(trainingSet, fold, space, draft as Hierarchy, settings)];
    const halves = HALVES.map((half) => judgeHalf(observed, settings, half));
    return {
      ...features,
      ...fitted,
      calibration: calibrate(observed, settings),
      halves,
      heldOut: observed,
      cost: settings.cost,
      outcomes: halves.flatMap(({ outcomes }) => outcomes),
    };
  }

  private async withGivenCost() {
    const { trainingSet, folds } = this;
    const { cost } = this.settings;
    const serving = this.fit(this.featuresWithout(), cost);
    const mustWait = folds.length === 1 && trainingSet.texts.words.length > MOST_WORDS_FOR_TWO_FITS;
    const features = folds.map(async (fold) =>
      this.featuresWithout(fold, mustWait ? (await serving).matrix : undefined),
    );
    const [served, trial] = await Promise.all([serving, this.tryCost(features, cost)]);
    return { ...served, ...trial, cost, outcomes: trial.halves.flatMap(({ outcomes }) => outcomes) };
  }

  /** Each half of the held-out documents is evaluated with the C that the other half chooses. */
  private async withSearchedCost() {
    const features = this.folds.map((fold) => this.featuresWithout(fold));
    const trials = new Map<number, CostResult>();
    const trialOf = async (cost: number): Promise<CostResult> => {
      const trial = trials.get(cost) ?? (await this.tryCost(features, cost));
      trials.set(cost, trial);
      return trial;
    };
    const chooseOn = (halves: readonly number[]): Promise<number> =>
      climb(this.settings.cost, COST_LADDER, async (cost) => {
        const trial = await trialOf(cost);
        return halves.flatMap((half) => trial.halves[half].outcomes).filter(isRight).length;
      });
    const cost = await chooseOn(HALVES);
    const outcomes: (readonly Outcome[])[] = [];
    for (const half of HALVES)
      outcomes.push((await trialOf(await chooseOn([1 - half]))).halves[half].outcomes);
    return {
      ...(await this.fit(this.featuresWithout(), cost)),
      ...(await trialOf(cost)),
      cost,
      outcomes: outcomes.flat(),
    };
  }

  private featuresWithout(fold?: Fold, spare?: FeatureMatrix): Promise<TrainingFeatures> {
    return this.run(
      buildFeatures,
      this.trainingSet,
      fold?.documents ?? new Int32Array(0),
      this.settings,
      spare,
    );
  }

  private async fit(pending: Promise<TrainingFeatures>, cost: number) {
    const features = await pending;
    const fitted = await fitHierarchy({
      ...features,
      paths: this.trainingSet.paths,
      settings: { ...this.settings, cost },
      run: this.run,
      advance: (share) => this.advance(share / this.fitCount),
    });
    return { ...features, ...fitted };
  }

  private async tryCost(features: readonly Promise<TrainingFeatures>[], cost: number): Promise<CostResult> {
    const { trainingSet, settings, run } = this;
    const heldOut = await Promise.all(
      this.folds.map(async (fold, at) => {
        const { space, hierarchy } = await this.fit(features[at], cost);
        return run(observeFold, trainingSet, fold, space, hierarchy, settings);
      }),
    );
    const [calibration, halves] = await Promise.all([
      run(calibrate, heldOut, settings),
      Promise.all(HALVES.map((half) => run(judgeHalf, heldOut, settings, half))),
    ]);
    return { calibration, halves, heldOut };
  }
}
