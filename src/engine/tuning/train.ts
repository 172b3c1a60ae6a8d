import type { PickMethod, TrainingDocuments } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { collect } from '../base/lists.js';
import { pathKey, showPath } from '../base/paths.js';
import type { TrainingProgress, TrainOptions } from '../base/progress.js';
import { checkedCategories, type Taxonomy, type TaxonomyCategory } from '../base/taxonomy.js';
import { resolveThreads } from '../base/threads.js';
import { kindOf } from '../kinds/choose-kind.js';
import { withExternalIds, type Model } from '../model/model.js';
import type { Settings } from '../settings/fields.js';
import { resolveSettings, type TrainingSettings } from '../settings/resolve.js';
import { encodeTrainingInput } from '../training-set/encoded-set.js';
import { readTrainingInput } from '../training-set/training-set.js';
import { addNames } from '../training/add-names.js';
import { buildFewLabelModel } from '../training/build-few-label-model.js';
import { buildModel, type TrainingResult } from '../training/build-model.js';
import { notingPicks, type Picks } from '../training/fair-documents.js';
import { planTraining, type MachinePlan } from '../training/plan.js';
import { startTaskRunner } from '../training/task-runner.js';
import { tuneSettings } from './tune.js';

/** Rough shares of the time, for the progress report only. */
const READING_SHARE = 0.1;
const ENCODED_SHARE = 0.7;
const FITTED_SHARE = 0.95;
const TUNING_SHARE = 0.8;

export interface TrainingOptions extends TrainOptions, WithEncoders {
  /** The categories that the model may answer, whether or not they have documents. */
  readonly taxonomy?: Taxonomy;
}

/** The options with progress reports that run from `start` to `end`. */
function between<Options extends TrainOptions>(options: Options, start: number, end: number): Options {
  const report = ({ fraction, stage }: TrainingProgress) =>
    options.onProgress?.({ fraction: start + (end - start) * fraction, stage });
  return { ...options, onProgress: report };
}

/** Trains a model on all the documents, and measures and calibrates it on machines trained without some of them. */
export async function trainWithDetails(
  given: TrainingDocuments,
  chosen: TrainingSettings,
  options: TrainingOptions,
): Promise<TrainingResult> {
  const settings = resolveSettings(chosen);
  const taxonomy = options.taxonomy && checkedCategories(options.taxonomy);
  options.signal?.throwIfAborted();
  const picks = new Map<number, PickMethod>();
  const plan = await planTraining(
    notingPicks(given, picks),
    taxonomy,
    settings,
    between(options, 0, READING_SHARE),
  );
  const result =
    'survey' in plan
      ? await buildFewLabelModel(plan.survey, plan.categories, plan.settings, {
          ...between(options, READING_SHARE, FITTED_SHARE),
          encoder: plan.encoder,
          picks,
        })
      : await trainMachines(plan, chosen, { ...options, picks });
  options.onProgress?.({ fraction: 1, stage: 'Done' });
  return taxonomy ? { ...result, model: linkedTo(taxonomy, result.model) } : result;
}

/** Gives the model's categories their ids in the taxonomy, and warns of those that it lacks. */
function linkedTo(taxonomy: readonly TaxonomyCategory[], model: Model): Model {
  const ids = new Map(taxonomy.map(({ path, externalId }) => [pathKey(path), externalId]));
  const foreign = model.categories.filter(({ path }) => !ids.has(pathKey(path)));
  const warnings =
    foreign.length > 0
      ? [
          `Labels that are not in the taxonomy, which the model has learnt as categories: ${foreign.length.toLocaleString('en')}, such as "${showPath(foreign[0].path)}".`,
        ]
      : [];
  return withExternalIds(
    { ...model, warnings: [...model.warnings, ...warnings] },
    (path) => ids.get(pathKey(path)) ?? null,
  );
}

type MachineOptions = TrainingOptions & { readonly picks: Picks };

async function trainMachines(
  plan: MachinePlan,
  chosen: TrainingSettings,
  options: MachineOptions,
): Promise<TrainingResult> {
  const warnings = [...plan.warnings];
  let [{ documents }, settings, own] = [plan, resolveSettings(chosen), options];
  if (settings.tune) {
    const all = await collect(documents);
    const tuned = await tuneSettings(all, chosen, between(options, 0, TUNING_SHARE));
    [documents, settings, own] = [all, resolveSettings(tuned.settings), between(options, TUNING_SHARE, 1)];
    warnings.push(...tuned.warnings);
  }
  const { model, ...details } = await trainAsSet({ ...plan, documents }, settings, own);
  return { ...details, model: { ...model, warnings: [...warnings, ...model.warnings] } };
}

async function trainAsSet(
  { documents, encoder, categories }: MachinePlan,
  settings: Settings,
  options: MachineOptions,
): Promise<TrainingResult> {
  const { threads, signal, onProgress, picks } = options;
  // Started first, so that the threads are ready by the time the documents are read.
  const runner = startTaskRunner(resolveThreads(threads), signal);
  try {
    onProgress?.({ fraction: encoder ? READING_SHARE : 0, stage: 'Reading documents' });
    const input = await readTrainingInput(documents, settings, kindOf(settings).usedLabels, signal);
    const start = encoder ? ENCODED_SHARE : READING_SHARE;
    const encoded = encoder
      ? await encodeTrainingInput(input, encoder, between({ signal, onProgress }, READING_SHARE, start))
      : undefined;
    let done = 0;
    const advance = (share: number): void => {
      done = Math.min(done + share, 1);
      onProgress?.({ fraction: start + (FITTED_SHARE - start) * done, stage: 'Training' });
    };
    advance(0);
    const trained = await buildModel(input, settings, { run: runner.run, advance, encoded, picks });
    return encoder && categories ? await addNames(trained, input, categories, encoder, signal) : trained;
  } finally {
    await runner.close();
  }
}
