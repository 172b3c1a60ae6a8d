// Chooses the documents whose labels would teach a model the most, or a fair sample to measure it on.
import { checkedLabels, type LabelledDocument, type TrainingDocuments } from '../base/document.js';
import type { OpenEncoder, WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { chooseRows, doubtAmong, doubtOf } from '../names/choose-rows.js';
import { learnMatching } from '../names/matching.js';
import { unpackKeys } from '../names/parameters.js';
import { NO_ENCODER } from '../names/phrase-vectors.js';
import { neighboursAmong } from '../names/similarity.js';
import {
  documentsOf,
  MOST_LABELS,
  oncePerNewProduct,
  randomKey,
  Reservoir,
  sampled,
  type SampledDocument,
} from '../names/survey.js';
import type { Classification } from '../serving/classification.js';
import { classifyIn } from '../serving/classify.js';
import { encoderOf } from '../serving/encode-texts.js';
import { visitNameScores } from '../serving/name-scores.js';
import { ownContext } from '../serving/serving-context.js';
import { trainedOnTest } from '../serving/trained-on.js';
import type { PickedDocument, PickOptions } from './pick-types.js';

export const MOST_PICKS = 2000;
/** The picks come from a random sample of this size. A larger one takes longer, and holds few new kinds of text. */
export const CANDIDATE_COUNT = 4000;
/** Variants of a labelled product are recognised among this many labelled documents. */
export const MOST_KNOWN = 50_000;

/** The rows that are compared hold this share of the doubt, and are at least this many for each pick. */
const [KEPT_DOUBT, LEAST_CHOICE] = [0.9, 10];

export function checkPickCount(count: number, most = MOST_PICKS): void {
  if (Number.isInteger(count) && count >= 1 && count <= most) return;
  throw new EngineError(
    'INVALID_INPUT',
    `count must be a whole number from 1 to ${most.toLocaleString('en')}, but is ${count}.`,
    'count',
  );
}

/** A model without probabilities is in equal doubt about every text, and so is any model about a text that it cannot answer. */
function doubtIn({ suggestions }: Classification): number {
  const [first, second] = [0, 1].map((rank) => suggestions.at(rank)?.probability);
  return first && second != null ? doubtOf(second / first) : 1;
}

async function doubtsAbout(model: Model, texts: readonly LabelledDocument[], openEncoder: OpenEncoder) {
  const context = ownContext(model);
  if (!model.names?.memory) return (await classifyIn(context, model, texts, { openEncoder })).map(doubtIn);
  const doubts = texts.map(() => 1);
  await visitNameScores(model, context.placement, texts, openEncoder, ({ total }, at) => {
    doubts[at] = doubtAmong(total);
  });
  return doubts;
}

/** The fewest rows that hold nearly all the doubt. Comparing the sure ones too would take long, and change little. */
function mostDoubtful(doubts: readonly number[], leastCount: number): number[] {
  let left = KEPT_DOUBT * doubts.reduce((sum, doubt) => sum + doubt, 0);
  return [...doubts.keys()]
    .sort((a, b) => doubts[b] - doubts[a])
    .filter((row, rank) => (left -= doubts[row]) > 0 || rank < leastCount);
}

/** The most instructive of the candidates, the best first. */
async function chooseAmong(
  model: Model,
  candidates: readonly SampledDocument[],
  labelled: readonly SampledDocument[],
  { count, openEncoder, signal }: PickOptions & WithEncoders,
): Promise<SampledDocument[]> {
  const all = await doubtsAbout(model, documentsOf(candidates), openEncoder);
  const doubtful = mostDoubtful(all, LEAST_CHOICE * count);
  const entries = [...doubtful.map((row) => candidates[row]), ...labelled.slice(0, MOST_LABELS)];
  const doubts = Float32Array.from(entries, (_, at) => all[doubtful[at]] ?? 0);
  const encoder = (await encoderOf(model, openEncoder)) ?? NO_ENCODER;
  const passages = entries.map(({ passage }) => passage);
  const { readings, matching } = await learnMatching(passages, [], encoder, { signal });
  const neighbours = await neighboursAmong(readings, matching, signal);
  const settled = [...entries.keys()].slice(doubtful.length);
  return chooseRows({ doubts, neighbours, settled }, count).map((row) => entries[row]);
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
  const skipped = new Set(unpackKeys(model.names?.memory?.skippedKeys ?? new Int32Array()));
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
    if (labels.length > 0 || skipped.has(entry.key) || wasTrainedOn(document)) known.add(entry);
    else unlabelled.add(random ? { ...entry, key: randomKey(entry) } : entry);
  }
  const labelled = known.take();
  return { labelled, candidates: oncePerNewProduct(unlabelled.take(), labelled) };
}

/** Leaves out documents that have a label, were learnt or were skipped, and their variants. The best pick comes first. */
export async function pickDocuments<Document extends Partial<LabelledDocument>>(
  model: Model,
  documents: Stream<Document>,
  options: PickOptions & WithEncoders,
): Promise<PickedDocument<Document>[]> {
  const { count, random, signal, onProgress } = options;
  checkPickCount(count);
  if (model.settings.input !== 'TEXT')
    throw new EngineError('INVALID_INPUT', 'The model reads vectors, and picking needs texts.');
  const openEncoder = remembering((wanted) => options.openEncoder(wanted, { signal, onProgress }));
  // The encoder starts in its own process, while this one reads.
  const [, read] = await Promise.all([
    encoderOf(model, openEncoder),
    readCandidates(model, documents, options),
  ]);
  const candidates = read.candidates.slice(0, random ? count : Math.max(CANDIDATE_COUNT, 2 * count));
  const chosen =
    random || candidates.length === 0
      ? candidates
      : await chooseAmong(model, candidates, read.labelled, { ...options, openEncoder });
  const answers = await classifyIn(ownContext(model), model, documentsOf(chosen), { openEncoder });
  return chosen.map(({ position, document }, at) => ({
    position,
    document: document as Partial<LabelledDocument> as Document,
    picked: random ? 'RANDOM' : 'DOUBTFUL',
    answer: answers[at],
  }));
}
