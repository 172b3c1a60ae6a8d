import type { DenseRows } from '../../learners/dense/dense-rows.js';
import { RowMultiplier } from '../../learners/dense/row-multiplier.js';
import { Wasm } from '../../wasm/wasm.js';
import type { MeaningHead } from './meaning.js';

/** Applies a head to one centred vector at a time. It holds working memory, so each thread has its own. */
export class HeadReader {
  private readonly svms: RowMultiplier;
  private readonly gibberish: RowMultiplier;
  private readonly examples: RowMultiplier;

  constructor(private readonly head: MeaningHead) {
    const wasm = new Wasm();
    this.svms = new RowMultiplier(wasm, head.svms);
    this.gibberish = new RowMultiplier(wasm, head.gibberish);
    this.examples = new RowMultiplier(wasm, head.examples);
  }

  /** By category. They are valid until the next call. */
  margins(vector: DenseRows): Float32Array {
    const { biases } = this.head.svms;
    const margins = this.svms.dots(vector);
    for (let category = 0; category < margins.length; category++) margins[category] += biases[category];
    return margins;
  }

  isGibberish(vector: DenseRows, hasWords: boolean): boolean {
    const { gibberish, gibberishAbove } = this.head;
    const margin = this.gibberish.dots(vector)[0] + gibberish.biases[0];
    return margin > (hasWords ? gibberishAbove.withWords : gibberishAbove.withoutWords);
  }

  /** The highest cosine with one of the category's examples, or 0 if that is higher. */
  similarity(vector: DenseRows, category: number): number {
    const { exampleStarts } = this.head;
    const cosines = this.examples.dots(vector, exampleStarts[category], exampleStarts[category + 1]);
    let highest = 0;
    for (let at = 0; at < cosines.length; at++) if (cosines[at] > highest) highest = cosines[at];
    return Math.min(highest, 1);
  }
}
