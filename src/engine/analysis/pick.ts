// Chooses the documents whose labels would teach a model the most, or a fair sample to measure it on.
import { checkedLabels, type LabelledDocument, type TrainingDocuments } from '../base/document.js';
import type { OpenEncoder, WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { chooseRows, doubtOf } from '../names/choose-rows.js';
import { learnMatching } from '../names/matching.js';
import { NO_ENCODER } from '../names/phrase-vectors.js';
import { SimilarityIndex } from '../names/similarity.js';
import { MOST_LABELS, oncePerNewProduct, randomKey, Reservoir, sampled } from '../names/survey.js';
import type { Classification } from '../serving/classification.js';
import { classifyIn } from '../serving/classify.js';
import { encoderOf } from '../serving/encode-texts.js';
import { ownContext } from '../serving/serving-context.js';
import { trainedOnTest } from '../serving/trained-on.js';
import type { PickedDocument, PickOptions } from './pick-types.js';

const MOST_PICKS = 2000;
/** The picks come from a random sample of this size. A larger one takes longer, and holds few new kinds of text. */
export const CANDIDATE_COUNT = 4000;
/** Variants of a labelled product are recognised among this many labelled documents. */
export const MOST_KNOWN = 50_000;

export function checkPickCount(count: number): void {
  if (Number.isInteger(count) && count >= 1 && count <= MOST_PICKS) return;
  throw new EngineError(
    'INVALID_INPUT',
    `count must be a whole number from 1 to ${MOST_PICKS.toLocaleString('en')}, but is ${count}.`,
    'count',
  );
}

/** A model without probabilities is in equal doubt about every text, and so is any model about a text that it cannot answer. */
function doubtIn({ suggestions }: Classification): number {
  const [first, second] = [0, 1].map((rank) => suggestions.at(rank)?.probability);
  return first && second != null ? doubtOf(second / first) : 1;
}

/** The same texts come back in every round. */
const remembering =
  (open: OpenEncoder): OpenEncoder =>
  async (wanted, options) => {
    const encoder = await open(wanted, options);
    return {
      ...encoder,
      encode: (texts, method) => encoder.encode(texts, { ...options, ...method, remembers: true }),
    };
  };

type Stream<Item> = Iterable<Item> | AsyncIterable<Item>;

async function readCandidates(
  model: Model,
  documents: TrainingDocuments,
  { count, random, signal }: PickOptions,
) {
  const wasTrainedOn = trainedOnTest(model);
  // Twice as many are kept as are needed, since variants drop out.
  const [known, unlabelled] = [
    new Reservoir(MOST_KNOWN),
    new Reservoir(2 * Math.max(CANDIDATE_COUNT, 2 * count)),
  ];
  let position = 0;
  for await (const document of documents) {
    signal?.throwIfAborted();
    const labels = checkedLabels(document, position + 1);
    const entry = sampled({ ...document, labels }, position++, model.settings.attributeWeight > 0);
    if (labels.length > 0 || wasTrainedOn(document)) known.add(entry);
    else unlabelled.add(random ? { ...entry, key: randomKey(entry) } : entry);
  }
  const labelled = known.take();
  return { labelled, candidates: oncePerNewProduct(unlabelled.take(), labelled) };
}

/** Leaves out documents that have a label or that the model has learnt, and their variants. The best pick comes first. */
export async function pickDocuments<Document extends Partial<LabelledDocument>>(
  model: Model,
  documents: Stream<Document>,
  options: PickOptions & WithEncoders,
): Promise<PickedDocument<Document>[]> {
  const { count, random, signal, onProgress } = options;
  checkPickCount(count);
  if (model.settings.input !== 'TEXT')
    throw new EngineError('INVALID_INPUT', 'The model reads vectors, and picking needs texts.');
  const read = await readCandidates(model, documents, options);
  const candidates = read.candidates.slice(0, random ? count : Math.max(CANDIDATE_COUNT, 2 * count));
  const openEncoder = remembering((wanted) => options.openEncoder(wanted, { signal, onProgress }));
  const answers = await classifyIn(
    ownContext(model),
    model,
    candidates.map(({ document }) => document),
    { openEncoder },
  );
  const pickOf = (row: number) => {
    const { position, document } = candidates[row];
    return {
      position,
      document: document as Partial<LabelledDocument> as Document,
      picked: random ? ('RANDOM' as const) : ('DOUBTFUL' as const),
      answer: answers[row],
    };
  };
  if (random || candidates.length === 0) return candidates.map((_, row) => pickOf(row));

  const entries = [...candidates, ...read.labelled.slice(0, MOST_LABELS)];
  const encoder = (await encoderOf(model, openEncoder)) ?? NO_ENCODER;
  const { readings, matching } = await learnMatching(
    entries.map(({ passage }) => passage),
    [],
    encoder,
    { signal },
  );
  const index = new SimilarityIndex(readings, matching);
  const neighbours = entries.map((_, row) => index.neighboursBy(index.similaritiesOf(readings, row), row));
  const doubts = Float32Array.from(entries, (_, row) =>
    row < candidates.length ? doubtIn(answers[row]) : 0,
  );
  return chooseRows({ doubts, neighbours, settled: [...entries.keys()].slice(candidates.length) }, count).map(
    pickOf,
  );
}
