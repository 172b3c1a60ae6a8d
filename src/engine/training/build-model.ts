import { countOccurrences } from '../base/number-lists.js';
import { packEvidence } from '../evaluation/evidence.js';
import { measure } from '../evaluation/metrics.js';
import { oncePerProduct, type Judgement, type Outcome } from '../evaluation/outcome.js';
import type { TermStatistics } from '../features/terms/term-scores.js';
import { kindOf } from '../kinds/choose-kind.js';
import type { FitContext } from '../kinds/kind.js';
import { checkCorpusSize } from '../learners/size-checks.js';
import type { Model } from '../model/model.js';
import type { Settings } from '../settings/fields.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import { checkFeaturesRemain } from '../training-set/checks.js';
import { countOverlaps, countTerms } from '../training-set/term-weights.js';
import { categorySizes, type TrainingInput, type TrainingSet } from '../training-set/training-set.js';
import { fairnessAmong, type Picks } from './fair-documents.js';
import { trainingWarnings } from './warnings.js';

/** A model, with what only analysts need. */
export interface TrainingResult {
  readonly model: Model;
  /** The outcomes that the model's evaluation is made from. Outcomes name their documents by their place in the input. */
  readonly heldOut: Judgement;
  /** Counts the terms by category, which takes another pass over the documents. */
  readonly statistics: () => TermStatistics;
}

export interface BuildOptions extends Omit<FitContext, 'trainingSet' | 'settings'> {
  readonly picks?: Picks;
}

/** Checks that the corpus can be learnt, and gives the settings without the word lists, which every task would copy. */
export function settingsForTasks(trainingSet: TrainingSet, settings: Settings): Settings {
  checkFeaturesRemain(trainingSet, settings);
  checkCorpusSize(trainingSet.documents.rows.length, trainingSet.paths.length, settings);
  return { ...settings, stopWords: [], stemDictionary: [] };
}

export async function buildModel(
  input: TrainingInput,
  given: Settings,
  options: BuildOptions,
): Promise<TrainingResult> {
  const { trainingSet, positions } = input;
  const { paths, documents } = trainingSet;
  const fitted = await kindOf(given).fit({
    ...options,
    trainingSet,
    settings: settingsForTasks(trainingSet, given),
  });
  const { space, kept, learntLabels, parameters, groupOf, topics, unconvergedCount, cost } = fitted;
  const settings = { ...given, cost, costSearch: false };
  const sizes = categorySizes(trainingSet, learntLabels);
  const sampledFrom =
    learntLabels.length < documents.rows.length
      ? { documentCount: documents.rows.length, categorySizes: categorySizes(trainingSet, documents.labels) }
      : null;

  const categories = paths.map((path, category) => ({
    path,
    externalId: null,
    documentCount: sizes[category],
    group: groupOf[category],
  }));
  const { productIds } = trainingSet;
  const productSizes = countOccurrences(productIds, productIds.length);
  const isFair = fairnessAmong(positions, options.picks);
  const fair = fitted.outcomes.filter(({ document }) => isFair(positions[document]));
  const outcomes = fair.map((outcome): Outcome => {
    const product = productIds[outcome.document];
    return {
      ...outcome,
      document: positions[outcome.document],
      ...(productSizes[product] > 1 && { product }),
    };
  });
  const heldOut = {
    categories,
    outcomes,
    holdOut: { share: outcomes.length / productIds.length, foldCount: fitted.foldCount },
  };
  const evaluation = outcomes.length > 0 ? measure(heldOut) : null;
  const { encoded } = options;
  const encoder = encoded
    ? { ...encoded.encoder, isUsed: parameters.meaning !== null, heldOut: fitted.encoderGain }
    : null;
  const model = {
    settings,
    documentCount: learntLabels.length,
    sampledFrom,
    categories,
    attributeNames: input.attributes.names(),
    encoder,
    topics: topics?.map((choice, topic) => ({ path: paths[topic], ...choice })) ?? null,
    supportsProbabilities: settings.probabilities,
    warnings: trainingWarnings(
      {
        ...input,
        learntCount: learntLabels.length,
        unconvergedCount,
        evaluation,
        encoder,
        picks: options.picks,
      },
      settings,
    ),
    evaluation,
    evidence: packEvidence(settings.probabilities ? oncePerProduct(outcomes) : [], categories.length),
    tokenizerVersion: TOKENIZER_VERSION,
    vocabulary: {
      ...(await input.termTable),
      ...space,
      kinds: trainingSet.termKinds,
      documentFrequencies: trainingSet.documentFrequencies,
    },
    parameters,
    names: null,
    textFingerprints: trainingSet.textFingerprints,
  };
  return {
    model,
    heldOut,
    statistics: () => ({
      ...countTerms(trainingSet, documents, new Int32Array(0), true),
      kept,
      overlaps: countOverlaps(trainingSet),
    }),
  };
}
