import { EngineError } from '../base/errors.js';
import type { TopicCurve } from '../kinds/multi-label/stability.js';
import { kindOf } from '../kinds/choose-kind.js';
import { resolveSettings, withoutNulls, type TrainingSettings } from '../settings/resolve.js';
import { axis, cross, type TrialPlan } from './grid.js';
import { STUDIES, type Study, type StudyName } from './studies.js';
import type { TrialData, TrialFigures, TrialRunner } from './trials.js';
import { drawSample, validationSchema, type Validation } from './validation.js';

export interface GridAxis {
  readonly setting: string;
  readonly values: readonly unknown[];
}

/** A study, a grid, or a study whose trials are each run across a grid. */
export interface ExperimentDesign {
  readonly study?: StudyName;
  readonly grid?: readonly GridAxis[];
  /** The settings that all trials have in common. */
  readonly settings?: TrainingSettings;
}

export interface TrialResult {
  readonly figures?: TrialFigures;
  /** Each topic's curve. Only a stability study has these, and it has no `figures`. */
  readonly curves?: readonly TopicCurve[];
  /** Why these settings cannot be trained on these documents. */
  readonly error?: string;
}

export const MAX_TRIALS = 2000;

export function checkValidation(given: unknown): Validation {
  const parsed = validationSchema.safeParse(withoutNulls(given ?? {}));
  const refusal = (field: string, message: string): EngineError =>
    new EngineError('INVALID_INPUT', `The validation’s ${field} ${message}.`, `validation.${field}`);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw refusal(path.join('.'), `is not valid. ${message}`);
  }
  const { method = 'K_FOLD', folds, testShare } = parsed.data;
  if (method === 'K_FOLD' && testShare !== undefined)
    throw refusal('testShare', 'needs the method HOLD_OUT or NEWEST');
  if (method !== 'K_FOLD' && folds !== undefined) throw refusal('folds', 'need the method K_FOLD');
  return parsed.data;
}

function checkGrid({ study, grid = [] }: ExperimentDesign, studyTrialCount: number): void {
  const refusal = (message: string): EngineError => new EngineError('INVALID_INPUT', message, 'grid');
  if (study === 'STABILITY' && grid.length > 0)
    throw refusal('A stability study repeats one set of settings. Leave the grid out.');
  if (new Set(grid.map(({ setting }) => setting)).size < grid.length)
    throw refusal('The grid names a setting twice.');
  const empty = grid.find(({ values }) => values.length === 0);
  if (empty) throw refusal(`The grid has no values for "${empty.setting}".`);
  const count = grid.reduce((product, { values }) => product * values.length, studyTrialCount);
  if (count > MAX_TRIALS)
    throw refusal(
      `The experiment has ${count.toLocaleString('en')} trials; the limit is ${MAX_TRIALS.toLocaleString('en')}.`,
    );
}

function checkPlan({ parameters, settings }: TrialPlan): void {
  try {
    if (resolveSettings(settings).tune)
      throw new EngineError('INVALID_SETTINGS', 'A trial cannot tune itself. Leave tune out.', 'tune');
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const place = Object.keys(parameters).length > 0 ? `In the trial ${JSON.stringify(parameters)}: ` : '';
    throw new EngineError(
      error.code,
      place + error.message,
      error.field && error.field in parameters ? 'grid' : 'settings',
    );
  }
}

const withoutRepeats = (plans: readonly TrialPlan[]): TrialPlan[] => [
  ...new Map(plans.map((plan) => [JSON.stringify(plan), plan])).values(),
];

/** A grid's axis takes the place of the study's own for the same setting. */
export function planTrials(design: ExperimentDesign, documentCount: number): TrialPlan[] {
  const study: Study | undefined = design.study && STUDIES[design.study];
  const axes = (design.grid ?? []).map(({ setting, values }) =>
    axis(setting as keyof TrainingSettings, values as undefined[]),
  );
  const common = {
    parameters: {},
    settings: { ...study?.settings, ...(withoutNulls(design.settings ?? {}) as TrainingSettings) },
  };
  const own = study?.trials(documentCount) ?? cross();
  checkGrid(design, withoutRepeats(cross(own, ...axes.map((list) => list.slice(0, 1)))).length);
  const plans = withoutRepeats(cross([common], own, ...axes));
  plans.forEach(checkPlan);
  return plans;
}

/** Sizes the trials by the documents that they can learn from, which for a single-label model are the labelled ones. */
export function planTrialsOn(design: ExperimentDesign, { documents, validation }: TrialData): TrialPlan[] {
  const sample = validation.sampleSize === undefined ? documents : drawSample(documents, validation);
  const plans = planTrials(design, sample.length);
  const { usedLabels } = kindOf(resolveSettings(plans[0].settings));
  const { length } = sample.filter(({ labels }) => usedLabels(labels));
  return length === sample.length ? plans : planTrials(design, length);
}

/** A trial that cannot be trained returns the reason, so that the other trials go on. */
export async function runTrial(
  trials: TrialRunner,
  { settings, sample, split }: TrialPlan,
): Promise<TrialResult> {
  try {
    return split === undefined
      ? { figures: await trials.measure(settings, sample) }
      : { curves: await trials.curves(settings, split) };
  } catch (error) {
    if (error instanceof EngineError) return { error: error.message };
    throw error;
  }
}
