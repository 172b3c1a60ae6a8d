import { measure } from '../evaluation/metrics.js';
import type { Judgement } from '../evaluation/outcome.js';
import type { TermStatistics } from '../features/term-list.js';
import { groupOfEachCategory } from '../hierarchy/hierarchy.js';
import { checkCorpusSize } from '../hierarchy/sizes.js';
import type { Model } from '../model.js';
import { packEvidence } from '../precision/evidence.js';
import type { Settings } from '../settings.js';
import { TOKENIZER_VERSION } from '../text/tokenizer.js';
import type { RunTask } from '../threads/tasks.js';
import { fitTopics } from '../topics/fit-topics.js';
import { checkFeaturesRemain } from './checks.js';
import { categorySizes, type Corpus, type Reading } from './corpus.js';
import { Fitting } from './fitting.js';
import { planFolds } from './held-out.js';
import { countTerms } from './term-weights.js';
import { trainingWarnings } from './warnings.js';

/** A model, with what only analysts need. */
export interface Trained {
  readonly model: Model;
  /** Behind the model's evaluation. Outcomes name their documents by their place in the input. */
  readonly heldOut: Judgement;
  /** It takes another pass over the documents. */
  readonly statistics: () => TermStatistics;
}

export interface Building {
  readonly run: RunTask;
  /** Called with each further share of the work that is done. */
  readonly advance: (share: number) => void;
  /** Holds no documents out, unless the answers depend on them. */
  readonly skipsEvaluation?: boolean;
}

/** Checks that the corpus can be learnt, and gives the settings without the word lists, which every task would copy. */
export function settingsForTasks(corpus: Corpus, settings: Settings): Settings {
  checkFeaturesRemain(corpus, settings);
  checkCorpusSize(corpus.documents.rows.length, corpus.paths.length, settings);
  return { ...settings, stopWords: [], stemDictionary: [] };
}

async function fit(corpus: Corpus, settings: Settings, { run, advance, skipsEvaluation }: Building) {
  if (settings.multiLabel)
    return {
      ...(await fitTopics({ corpus, settings, run, advance })),
      calibration: null,
      cost: settings.cost,
    };
  const { probabilities, costSearch, structure, routingMargin } = settings;
  const needsHeldOut = probabilities || costSearch || (structure === 'TWO_STAGE' && routingMargin > 0);
  const folds = skipsEvaluation && !needsHeldOut ? [] : planFolds(corpus, settings);
  return { ...(await new Fitting(corpus, settings, folds, run, advance).fitAll()), topics: null };
}

export async function buildModel(reading: Reading, given: Settings, building: Building): Promise<Trained> {
  const { corpus, positions } = reading;
  const { paths, documents } = corpus;
  const fitted = await fit(corpus, settingsForTasks(corpus, given), building);
  const { space, kept, hierarchy, calibration, topics, unconvergedCount, cost } = fitted;
  const settings = { ...given, cost, costSearch: false };
  const sizes = categorySizes(corpus, documents.labels);
  const groupOf = groupOfEachCategory(hierarchy);
  const categories = paths.map((path, category) => ({
    path,
    documentCount: sizes[category],
    group: groupOf[category],
  }));
  const heldOut = {
    categories,
    outcomes: fitted.outcomes.map((each) => ({ ...each, document: positions[each.document] })),
  };
  const wasEvaluated = heldOut.outcomes.length > 0;
  const model = {
    settings,
    documentCount: documents.rows.length,
    categories,
    topics: topics?.map((choice, topic) => ({ path: paths[topic], ...choice })) ?? null,
    supportsProbabilities: settings.probabilities,
    warnings: trainingWarnings({ ...reading, categories, unconvergedCount, wasEvaluated }, settings),
    evaluation: wasEvaluated ? measure(heldOut) : null,
    evidence: packEvidence(settings.probabilities ? heldOut.outcomes : [], categories.length),
    tokenizerVersion: TOKENIZER_VERSION,
    vocabulary: {
      ...(await reading.termTable),
      ...space,
      kinds: corpus.termKinds,
      documentFrequencies: corpus.documentFrequencies,
    },
    hierarchy,
    calibration,
    textFingerprints: corpus.textFingerprints,
  };
  return {
    model,
    heldOut,
    statistics: () => ({ ...countTerms(corpus, documents, new Int32Array(0), true), kept }),
  };
}
