// Chooses documents on which a model can fairly be compared with its successor: ones that it has not learnt, and that
// the successor is then trained without.
import type { LabelledDocument } from '../base/document.js';
import { seededRandom, shuffle } from '../base/random.js';
import type { Model } from '../model/model.js';
import { trainedOnTest } from '../serving/trained-on.js';
import { findProducts } from '../training-set/products.js';

const MOST_HELD_OUT = 2000;
/** The newest of the documents that the model has not learnt are enough to choose from. */
const MOST_CONSIDERED = 50_000;

export interface FreshSample<Document> {
  /** One variant of each product. */
  readonly test: Document[];
  /** Those, and their variants. */
  readonly withheld: Document[];
}

/** Takes half of the new products, so that the successor learns from the other half. */
export async function freshSample<Document extends LabelledDocument>(
  model: Model,
  documents: AsyncIterable<Document>,
  seed: number,
): Promise<FreshSample<Document>> {
  const wasTrainedOn = trainedOnTest(model);
  let fresh: Document[] = [];
  for await (const document of documents) {
    const hasAnswer = document.labels.length > 0 || model.topics !== null;
    if (hasAnswer && !wasTrainedOn(document)) fresh.push(document);
    if (fresh.length === 2 * MOST_CONSIDERED) fresh = fresh.slice(MOST_CONSIDERED);
  }
  const products = new Map<number, Document[]>();
  findProducts(fresh, new Int32Array(fresh.length)).forEach(
    (product, at) => products.get(product)?.push(fresh[at]) ?? products.set(product, [fresh[at]]),
  );
  const chosen = shuffle([...products.values()], seededRandom(seed)).slice(
    0,
    Math.min(products.size >> 1, MOST_HELD_OUT),
  );
  return { test: chosen.map(([first]) => first), withheld: chosen.flat() };
}
