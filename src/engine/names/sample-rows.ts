import { EngineError } from '../base/errors.js';
import { PathNumbering, showPath, type CategoryPath } from '../base/paths.js';
import { byKey, productsAmong, type SampledDocument, type Survey } from './survey.js';

/** Comparing the texts takes time with the square of their number, and more add little. */
export const MOST_UNLABELLED = 8000;
/** Labels do the work of unlabelled texts, so each takes the place of several. */
const UNLABELLED_PER_LABEL = 7;
const FEWEST_UNLABELLED = 1000;

/** The documents that a model with few labels learns from. */
export interface SampleRows {
  /** The labelled ones come first. Each product is there once or, if its documents have several labels, once for each. */
  readonly entries: readonly SampledDocument[];
  /** By labelled entry, like `productIds`. */
  readonly labels: readonly number[];
  readonly productIds: Int32Array;
  /** The category of every labelled document. */
  readonly allLabels: readonly number[];
}

export function categoryNumbers(
  labelled: readonly SampledDocument[],
  paths: readonly CategoryPath[],
): number[] {
  const numbering = new PathNumbering(paths);
  return labelled.map(({ document: { labels }, position }) => {
    const category = numbering.of(labels[0]);
    if (category < paths.length) return category;
    const message = `Document ${position + 1} has the label "${showPath(labels[0])}", which is no assignable category of the taxonomy.`;
    throw new EngineError('INVALID_INPUT', message, 'taxonomy');
  });
}

export function sampleRowsOf(survey: Survey, paths: readonly CategoryPath[]): SampleRows {
  const labelled = survey.labelled.toSorted(byKey);
  const categories = categoryNumbers(labelled, paths);
  const room = Math.max(MOST_UNLABELLED - UNLABELLED_PER_LABEL * labelled.length, FEWEST_UNLABELLED);
  const all = [...labelled, ...survey.unlabelled];
  const products = productsAmong(all);
  const [seenLabels, seenProducts] = [new Set<string>(), new Set(products.subarray(0, labelled.length))];
  const examples = [...labelled.keys()].filter(
    (at) =>
      labelled[at].passage.text !== '' &&
      seenLabels.size < seenLabels.add([products[at], categories[at]].join()).size,
  );
  const others = survey.unlabelled.filter(
    (_, at) => seenProducts.size < seenProducts.add(products[labelled.length + at]).size,
  );
  return {
    entries: [...examples.map((at) => labelled[at]), ...others.slice(0, room)],
    labels: examples.map((at) => categories[at]),
    productIds: Int32Array.from(examples, (at) => products[at]),
    allLabels: categories,
  };
}
