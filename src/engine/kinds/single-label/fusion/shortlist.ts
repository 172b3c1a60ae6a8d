import { Ranking } from '../../../base/ranking.js';
import type { DenseRows } from '../../../learners/dense/dense-rows.js';
import type { HeadReader } from '../../meaning/head-reader.js';
import type { GroupLayout } from '../hierarchy/hierarchy.js';
import type { Decider } from '../scoring/decider.js';
import { firstGroup, NOT_ROUTED, type Observations } from '../scoring/observations.js';
import { FUSION_SIGNALS, type Fusion, type FusionWeights } from './fusion.js';

/** What the words and the meaning say of one text, before any fitted weight. */
export interface Shortlist {
  readonly hasWords: boolean;
  readonly categories: readonly number[];
  /** For each of `categories`: the cosine with its nearest example. */
  readonly similarities: readonly number[];
  /** Options × signals. The options are `categories` and then, unless there is none, any other category. */
  readonly signals: readonly number[];
  /** By category: its share of "any other". Zero for those on the list. */
  readonly otherShares: Float32Array;
}

const optionWith = (signals: Partial<FusionWeights>): number[] =>
  FUSION_SIGNALS.map((name) => signals[name] ?? 0);

export class Shortlister {
  private readonly learnt: readonly number[];
  private readonly fromWords: Float64Array;
  private readonly scores: Float64Array;
  private readonly best: Ranking;

  constructor(
    { groups, categorySizes }: GroupLayout,
    private readonly decider: Decider,
    readonly reader: HeadReader,
    private readonly shortlisting: Fusion['shortlisting'],
  ) {
    this.learnt = groups.flat();
    this.fromWords = new Float64Array(categorySizes.length);
    this.scores = new Float64Array(categorySizes.length);
    this.best = new Ranking(shortlisting.length);
  }

  /** Of the last text, by category. All are zero if it has no known terms. */
  get probabilitiesFromWords(): Float64Array {
    return this.fromWords;
  }

  /** Null for gibberish. Without observations, the list is that of a text with no known term. */
  list(observations: Observations | null, row: number, vector: DenseRows): Shortlist | null {
    const { learnt, fromWords, scores, best, reader } = this;
    const { wordsWeight, marginWeight, floor } = this.shortlisting;
    const hasWords = observations !== null && firstGroup(observations, row) !== NOT_ROUTED;
    if (reader.isGibberish(vector, hasWords)) return null;
    if (hasWords) this.decider.spread(observations, row, fromWords);
    else fromWords.fill(0);
    const logOf = (category: number): number => Math.log(fromWords[category] + floor);
    const margins = reader.margins(vector);
    best.clear();
    for (const category of learnt)
      best.offer(
        category,
        (scores[category] = wordsWeight * logOf(category) + marginWeight * margins[category]),
      );

    const categories = Array.from(best.categories.subarray(0, best.length));
    const [first] = categories;
    const similarities = categories.map((category) => reader.similarity(vector, category));
    const signals = categories.flatMap((category, at) =>
      optionWith({
        logProbability: logOf(category) - logOf(first),
        margin: margins[category] - margins[first],
        similarity: similarities[at] - similarities[0],
      }),
    );
    const otherShares = new Float32Array(scores.length);
    let otherOdds = 0;
    for (const category of learnt)
      if (!categories.includes(category))
        otherOdds += otherShares[category] = Math.exp(scores[category] - scores[first]);
    if (otherOdds > 0) {
      for (const category of learnt) otherShares[category] /= otherOdds;
      signals.push(...optionWith({ otherLogOdds: Math.log(otherOdds), other: 1 }));
    }
    return { hasWords, categories, similarities, signals, otherShares };
  }
}
