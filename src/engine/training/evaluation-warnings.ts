// Says in plain words what a model's held-out figures rest on, where that is less than the number of documents suggests.
import type { Evaluation } from '../evaluation/metrics.js';
import { ABSENT } from '../text/fingerprint-index.js';
import type { TrainingSet } from '../training-set/training-set.js';

/** An accuracy whose interval is wider than this cannot tell a usable model from a poor one. */
const WIDEST_USEFUL_INTERVAL = 0.15;
/** The share of the documents from which variants, and categories of one product, are worth a warning. */
const NOTABLE_VARIANT_SHARE = 0.5;
const NOTABLE_LONE_SHARE = 0.03;

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const shown = (count: number): string => count.toLocaleString('en');

/** How many documents have a category in which there is no other product. */
function loneDocumentCount({ documents, labelSets, productIds, paths }: TrainingSet): number {
  const firstProducts = new Int32Array(paths.length).fill(ABSENT);
  const hasSeveral = new Uint8Array(paths.length);
  documents.labels.forEach((label, document) => {
    for (const category of labelSets[label]) {
      if (firstProducts[category] === ABSENT) firstProducts[category] = productIds[document];
      else if (firstProducts[category] !== productIds[document]) hasSeveral[category] = 1;
    }
  });
  return documents.labels.filter((label) => labelSets[label].some((category) => !hasSeveral[category]))
    .length;
}

export function evaluationWarnings(trainingSet: TrainingSet, evaluation: Evaluation | null): string[] {
  if (!evaluation) {
    return [
      'Too few categories have two different texts, other than sizes and colours of one product, to hold any out. The model has no evaluation, and its probabilities are not calibrated.',
    ];
  }
  const warnings: string[] = [];
  const { productIds } = trainingSet;
  const productCount = productIds.reduce((last, product) => Math.max(last, product), 0) + 1;
  if (productCount <= (1 - NOTABLE_VARIANT_SHARE) * productIds.length) {
    warnings.push(
      `The ${shown(productIds.length)} documents are copies, sizes or colours of ${shown(productCount)} products. Each product was held out whole, so the accuracy is that on new products.`,
    );
  }
  const loneShare = loneDocumentCount(trainingSet) / productIds.length;
  if (loneShare >= NOTABLE_LONE_SHARE) {
    warnings.push(
      `${percent(loneShare)} of the documents are the only product of their category. Expect about as many new listings in categories that the model lacks. The accuracy counts those as mistakes.`,
    );
  }
  return [...warnings, ...intervalWarnings(evaluation)];
}

export function intervalWarnings({ accuracyInterval: { low, high } }: Evaluation): string[] {
  if (high - low <= WIDEST_USEFUL_INTERVAL) return [];
  return [
    `There are too few documents to measure the model well: its accuracy on new listings may be anywhere from ${percent(low)} to ${percent(high)}. The figures for single categories say little, and a target precision may be refused. Label more documents.`,
  ];
}
