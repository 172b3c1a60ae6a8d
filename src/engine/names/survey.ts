// Reads documents for as long as their labels are few, and keeps those and a sample of the unlabelled ones.
import { setImmediate } from 'node:timers/promises';
import { checkedLabels, type LabelledDocument, type TrainingDocuments } from '../base/document.js';
import { scramble } from '../base/random.js';
import { findProducts } from '../training-set/products.js';
import { keyOf, passageOf, type Passage } from './passage.js';

/** From here on, SVMs are as accurate as the names' model, whose time grows with the square of the labels. */
export const MOST_LABELS = 2000;
const DOCUMENTS_PER_CHECKPOINT = 4096;

export interface SampledDocument {
  /** Among the documents that the caller gave, from 0. */
  readonly position: number;
  readonly document: LabelledDocument;
  readonly passage: Passage;
  readonly key: number;
}

/** By content, so that neither the order of the documents nor another training changes which ones a sample takes. */
export const byKey = (a: SampledDocument, b: SampledDocument): number =>
  a.key - b.key || a.position - b.position;

/** Earlier picks thin out the documents with the lowest keys, so a fair sample goes by this other order. */
export const randomKey = ({ key }: SampledDocument): number => scramble(key % 2 ** 32);

export function sampled(
  document: LabelledDocument,
  position: number,
  readsAttributes: boolean,
): SampledDocument {
  const passage = passageOf(document, readsAttributes);
  return { position, document, passage, key: keyOf(passage) };
}

/** Keeps the documents with the lowest keys, however many pass through. Copies and texts without words are left out. */
export class Reservoir {
  private kept: SampledDocument[] = [];

  constructor(private readonly capacity: number) {}

  add(entry: SampledDocument): void {
    if (/[\p{L}\p{N}]/u.test(entry.passage.text) && this.kept.push(entry) >= 2 * this.capacity) this.take();
  }

  /** In the order of their keys. */
  take(): SampledDocument[] {
    const sorted = this.kept.sort(byKey);
    return (this.kept = sorted.filter(({ key }, at) => key !== sorted[at - 1]?.key).slice(0, this.capacity));
  }
}

export const documentsOf = (entries: readonly SampledDocument[]): LabelledDocument[] =>
  entries.map(({ document }) => document);

/** For each of the documents: a number that the copies, sizes and colours of one product share. */
export const productsAmong = (entries: readonly SampledDocument[]): Int32Array =>
  findProducts(documentsOf(entries), new Int32Array(entries.length));

/** The first of each product among `entries`, without the products that one of `taken` belongs to. */
export function oncePerNewProduct(
  entries: readonly SampledDocument[],
  taken: readonly SampledDocument[],
): SampledDocument[] {
  const all = [...taken, ...entries];
  // What the shop files apart is not one product, however alike the titles are.
  const products = Array.from(productsAmong(all), (product, at) =>
    [product, ...all[at].passage.ownPath].join(),
  );
  const seen = new Set(products.slice(0, taken.length));
  return entries.filter((_, at) => seen.size < seen.add(products[taken.length + at]).size);
}

export interface Survey {
  readonly labelled: readonly SampledDocument[];
  /** A sample, in the order of the keys. */
  readonly unlabelled: readonly SampledDocument[];
  readonly unlabelledCount: number;
  /** The keys of the documents that were picked, and that nobody could label. */
  readonly skippedKeys: readonly number[];
  /** False where reading stopped at more than `MOST_LABELS` labels. */
  readonly isWhole: boolean;
  /** All the documents from the first on, where unlabelled ones that were read have lost their text. */
  readonly replay: () => AsyncGenerator<LabelledDocument>;
}

export async function surveyDocuments(
  documents: TrainingDocuments,
  options: { readonly sampleSize: number; readonly readsAttributes: boolean; readonly signal?: AbortSignal },
): Promise<Survey> {
  const { sampleSize, readsAttributes, signal } = options;
  const source =
    Symbol.asyncIterator in documents ? documents[Symbol.asyncIterator]() : documents[Symbol.iterator]();
  const labelled: SampledDocument[] = [];
  const reservoir = new Reservoir(sampleSize);
  const skippedKeys: number[] = [];
  let count = 0;
  try {
    while (labelled.length <= MOST_LABELS) {
      if (count % DOCUMENTS_PER_CHECKPOINT === 0) await setImmediate();
      signal?.throwIfAborted();
      const next = await source.next();
      if (next.done) break;
      const labels = checkedLabels(next.value, count + 1);
      const entry = sampled({ ...next.value, labels }, count++, readsAttributes);
      if (labels.length > 0) labelled.push(entry);
      else reservoir.add(entry);
      if (labels.length === 0 && entry.document.picked) skippedKeys.push(entry.key);
    }
  } catch (error) {
    await source.return?.();
    throw error;
  }
  const isWhole = labelled.length <= MOST_LABELS;
  async function* replay(): AsyncGenerator<LabelledDocument> {
    const byPosition = new Map(labelled.map(({ position, document }) => [position, document]));
    for (let position = 0; position < count; position++) yield byPosition.get(position) ?? { labels: [] };
    if (!isWhole) yield* { [Symbol.asyncIterator]: () => source as AsyncIterator<LabelledDocument> };
  }
  return {
    labelled,
    unlabelled: reservoir.take(),
    unlabelledCount: count - labelled.length,
    skippedKeys,
    isWhole,
    replay,
  };
}
