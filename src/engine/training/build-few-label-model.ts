// A model for a taxonomy whose categories mostly have no labelled documents. It has no machines: names, the votes of
// unlabelled texts and the corrections from labels give its scores.
import type { Encoder, EncoderOptions } from '../base/encoder.js';
import { countOccurrences, indices } from '../base/number-lists.js';
import type { TaxonomyCategory } from '../base/taxonomy.js';
import { packEvidence } from '../evaluation/evidence.js';
import { measure } from '../evaluation/metrics.js';
import { fitCorrections } from '../names/corrections.js';
import { learnMatching } from '../names/matching.js';
import { packKeys } from '../names/parameters.js';
import { NO_ENCODER } from '../names/phrase-vectors.js';
import { sampleRowsOf } from '../names/sample-rows.js';
import { Sample } from '../names/sample.js';
import { documentsOf, type SampledDocument, type Survey } from '../names/survey.js';
import { namedCategoryOf } from '../names/wordings.js';
import type { Settings } from '../settings/fields.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import type { TrainingResult } from './build-model.js';
import { intervalWarnings } from './evaluation-warnings.js';
import { fairnessAmong, pickWarnings, type Picks } from './fair-documents.js';
import { crossValidate } from './few-label-outcomes.js';
import { TOO_FEW_WARNING, trustWarnings, UNMEASURED_WARNING } from './name-warnings.js';
import { wordListOf } from './word-list.js';

/** A rough share of the time, for the progress report only. */
const ENCODED_SHARE = 0.7;

/** Only attributes that are words count here. */
function attributeNamesOf(entries: readonly SampledDocument[], { attributeWeight }: Settings): string[] {
  const names = entries.flatMap(({ document }) =>
    Object.entries(document.attributes ?? {}).flatMap(([name, value]) =>
      typeof value === 'string' ? name : [],
    ),
  );
  return attributeWeight > 0 ? [...new Set(names)].sort() : [];
}

export async function buildFewLabelModel(
  survey: Survey,
  taxonomy: readonly TaxonomyCategory[],
  settings: Settings,
  { encoder, picks, signal, onProgress }: EncoderOptions & { encoder: Encoder | null; picks: Picks },
): Promise<TrainingResult> {
  const paths = taxonomy.map(({ path }) => path);
  const named = taxonomy.map((category) => namedCategoryOf(category, settings.language));
  const { entries, labels, productIds, allLabels } = sampleRowsOf(survey, paths);
  const learnt = await learnMatching(
    entries.map(({ passage }) => passage),
    named,
    encoder ?? NO_ENCODER,
    {
      signal,
      onProgress: ({ fraction, stage }) => onProgress?.({ fraction: ENCODED_SHARE * fraction, stage }),
    },
  );
  onProgress?.({ fraction: ENCODED_SHARE, stage: 'Training' });
  const sample = await Sample.of(learnt, paths.length, labels.length, signal);
  const examples = sample.examplesOf(labels.map((category, row) => ({ row, category })));
  const corrections = fitCorrections(examples, indices(examples.length), paths.length);

  const positions = survey.labelled.map(({ position }) => position);
  const isFair = fairnessAmong(positions, picks);
  const { calibration, foldCount, ...validated } = crossValidate(sample, examples, productIds, (example) =>
    isFair(entries[example].position),
  );
  const counts = countOccurrences(allLabels, paths.length);
  const categories = taxonomy.map(({ path, externalId = null }, at) => ({
    path,
    externalId,
    documentCount: counts[at],
    group: 0,
  }));
  const outcomes = validated.outcomes.map((each) => ({ ...each, document: entries[each.document].position }));
  const heldOut = {
    categories,
    outcomes,
    holdOut: { share: outcomes.length / (positions.length || 1), foldCount },
  };
  const evaluation = outcomes.length > 0 ? measure(heldOut) : null;

  const { vocabulary, statistics } = await wordListOf(documentsOf(entries), paths, settings);
  const { textFingerprints } = await wordListOf(documentsOf(survey.labelled), paths, settings);
  const { matching, readings, trust } = learnt;
  const [keys, skippedKeys] = [entries.map(({ key }) => key), survey.skippedKeys].map(packKeys);
  function labelWarnings(): string[] {
    if (positions.length === 0) return [UNMEASURED_WARNING];
    if (!evaluation && positions.some(isFair)) return [TOO_FEW_WARNING];
    return pickWarnings(positions, picks, survey.unlabelledCount > 0);
  }
  const model = {
    settings,
    documentCount: positions.length,
    sampledFrom: null,
    categories,
    attributeNames: attributeNamesOf(entries, settings),
    encoder: encoder && {
      name: encoder.name,
      hash: encoder.hash,
      revision: encoder.revision,
      isUsed: true,
      heldOut: null,
    },
    topics: null,
    supportsProbabilities: true,
    warnings: [
      ...labelWarnings(),
      ...(evaluation ? intervalWarnings(evaluation) : []),
      ...trustWarnings(trust, encoder),
    ],
    evaluation,
    evidence: packEvidence(outcomes, paths.length),
    tokenizerVersion: TOKENIZER_VERSION,
    vocabulary,
    parameters: null,
    names: {
      matching,
      otherWords: named.map(({ otherWords }) => otherWords),
      memory: { keys, skippedKeys, readings, votes: sample.votes, corrections, calibration },
    },
    textFingerprints,
  };
  return { model, heldOut, statistics };
}
