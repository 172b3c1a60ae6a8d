// Decides from the documents whether a model learns machines, or starts from its categories' names.
import type { Documents } from '../base/document.js';
import type { Encoder, EncoderOptions, WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import { pathKey } from '../base/paths.js';
import type { TaxonomyCategory } from '../base/taxonomy.js';
import { MOST_UNLABELLED } from '../names/sample-rows.js';
import { surveyDocuments, type Survey } from '../names/survey.js';
import { parentsAmong } from '../names/wordings.js';
import { encoderNameIn, type Settings } from '../settings/fields.js';

export const DEFAULT_ENCODER = 'ENGLISH';
/** With fewer labels than this for each leaf of the tree, names still know more than the labels. */
const FEW_LABELS_PER_LEAF = 5;
/** Fewer unlabelled rows than this for each labelled one are oversights, and no reason to fetch an encoder. */
const GAP_SHARE = 0.1;

export interface MachinePlan {
  readonly documents: Documents;
  readonly encoder: Encoder | null;
  /** The assignable categories, where the model may answer by name. */
  readonly categories?: readonly TaxonomyCategory[];
  readonly warnings: readonly string[];
}

export interface FewLabelPlan {
  readonly survey: Survey;
  readonly encoder: Encoder | null;
  readonly categories: readonly TaxonomyCategory[];
  /** With the encoder that was chosen for the user. */
  readonly settings: Settings;
}

/** Whether machines could be trained, and whether names would do better. */
function weighLabels(
  { labelled, unlabelledCount }: Survey,
  leaves: readonly TaxonomyCategory[],
  settings: Settings,
) {
  const used = new Set(labelled.map(({ document }) => pathKey(document.labels[0])));
  // A file that is being filled in keeps its kind of model as the labels grow.
  const isBeingLabelled = labelled.some(({ document }) => document.picked);
  const hasGaps = unlabelledCount >= GAP_SHARE * labelled.length;
  const areSparse =
    (settings.encoder !== null || hasGaps) &&
    labelled.length < FEW_LABELS_PER_LEAF * leaves.length &&
    leaves.some(({ path }) => !used.has(pathKey(path)));
  // Whoever asks for another method wants to see that method.
  const hasUsualMethod = settings.method === 'SVM' && settings.kernel === 'LINEAR' && settings.probabilities;
  return {
    canTrain: used.size >= 2,
    areFew: hasUsualMethod && (areSparse || isBeingLabelled || unlabelledCount >= labelled.length),
  };
}

export async function planTraining(
  documents: Documents,
  taxonomy: readonly TaxonomyCategory[] | undefined,
  settings: Settings,
  { openEncoder, signal, onProgress }: WithEncoders & EncoderOptions,
): Promise<MachinePlan | FewLabelPlan> {
  const open = (name: string): Promise<Encoder> => openEncoder({ name }, { signal, onProgress });
  const name = encoderNameIn(settings);
  // Before the documents are read, so that an encoder which cannot be had fails at once.
  const encoder = name === null ? null : await open(name);
  if (!taxonomy || !settings.answerByName || settings.input !== 'TEXT')
    return { documents, encoder, warnings: [] };
  const categories = taxonomy.filter(({ assignable }) => assignable !== false);
  const isParent = parentsAmong(categories);
  const leaves = categories.filter((_, at) => !isParent[at]);
  if (settings.multiLabel || leaves.length < 2) return { documents, encoder, categories, warnings: [] };

  const readsAttributes = settings.attributeWeight > 0;
  const survey = await surveyDocuments(documents, { sampleSize: MOST_UNLABELLED, readsAttributes, signal });
  const { canTrain, areFew } = weighLabels(survey, leaves, settings);
  const machines = { documents: survey.replay(), encoder, categories, warnings: [] };
  if (!survey.isWhole || (canTrain && !areFew)) return machines;
  const fewLabels = {
    survey,
    encoder,
    categories,
    settings: { ...settings, probabilities: true, tune: false },
  };
  if (settings.encoder !== null) return fewLabels;
  try {
    const chosen = { ...fewLabels.settings, encoder: DEFAULT_ENCODER };
    return { ...fewLabels, encoder: await open(DEFAULT_ENCODER), settings: chosen };
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const advice = `${error.message} To match names by their letters only, set encoder to NONE.`;
    if (!canTrain) throw new EngineError(error.code, advice, 'encoder');
    return { ...machines, warnings: [`The model has learnt only from the labelled documents. ${advice}`] };
  }
}
