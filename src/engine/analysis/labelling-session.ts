// Picks documents round after round without a trained model. What takes long, encoding and comparing the texts, needs no
// labels and is done once. Each round only fits the corrections again.
import type { Documents } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import { indices } from '../base/number-lists.js';
import { PathNumbering, type CategoryPath } from '../base/paths.js';
import { Ranking } from '../base/ranking.js';
import type { TaxonomyCategory } from '../base/taxonomy.js';
import { chooseRows, doubtAmong } from '../names/choose-rows.js';
import { addCorrections, fitCorrections } from '../names/corrections.js';
import { learnMatching } from '../names/matching.js';
import { NO_ENCODER } from '../names/phrase-vectors.js';
import { toProbabilities, UNCALIBRATED } from '../names/probabilities.js';
import { rankInto } from '../names/ranked.js';
import { Sample } from '../names/sample.js';
import {
  MOST_LABELS,
  oncePerNewProduct,
  randomKey,
  Reservoir,
  sampled,
  type SampledDocument,
} from '../names/survey.js';
import { namedCategoryOf } from '../names/wordings.js';
import { DEFAULT_TOP } from '../serving/answer-options.js';
import type { Suggestion } from '../serving/classification.js';
import { CANDIDATE_COUNT, checkPickCount, MOST_KNOWN } from './pick.js';

export interface SessionPick {
  /** Among the session's `entries`. */
  readonly row: number;
  readonly suggestions: readonly Suggestion[];
}

export interface Round {
  /** By row: the document's label now, if it has one. */
  readonly labels: readonly (CategoryPath | undefined)[];
  /** The rows that someone else is labelling, or has skipped. */
  readonly taken: readonly number[];
  readonly count: number;
  readonly random?: boolean;
}

export class LabellingSession {
  private constructor(
    /** A sample of the labelled documents, and then one of the unlabelled products. */
    readonly entries: readonly SampledDocument[],
    /** How many of the entries had no label at the start. */
    readonly candidateCount: number,
    private readonly paths: readonly CategoryPath[],
    private readonly sample: Sample,
  ) {}

  /** `encoder` is null for letters only. `categories` are the assignable ones. */
  static async start(
    documents: Documents,
    categories: readonly TaxonomyCategory[],
    { encoder: name, openEncoder }: WithEncoders & { readonly encoder: string | null },
  ): Promise<LabellingSession> {
    if (categories.length < 2)
      throw new EngineError(
        'INVALID_INPUT',
        'Picking needs a taxonomy with at least two assignable categories.',
      );
    const encoder = name === null ? NO_ENCODER : await openEncoder({ name });
    const [known, unlabelled] = [new Reservoir(MOST_KNOWN), new Reservoir(2 * CANDIDATE_COUNT)];
    let position = 0;
    for await (const document of documents)
      (document.labels.length > 0 ? known : unlabelled).add(sampled(document, position++, true));
    const labelled = known.take();
    const candidates = oncePerNewProduct(unlabelled.take(), labelled).slice(0, CANDIDATE_COUNT);
    const entries = [...labelled.slice(0, MOST_LABELS), ...candidates];
    const named = categories.map((category) => namedCategoryOf(category, 'en'));
    const learnt = await learnMatching(
      entries.map(({ passage }) => passage),
      named,
      encoder,
      {},
    );
    const paths = categories.map(({ path }) => path);
    return new LabellingSession(entries, candidates.length, paths, await Sample.of(learnt, paths.length));
  }

  /** Whether the document at this row still reads as it did at the start. */
  isCurrent(row: number, document: SampledDocument['document']): boolean {
    return sampled(document, row, true).key === this.entries[row].key;
  }

  /** The suggestions hold the path arrays of the session's categories. The best pick comes first. */
  pick({ labels, taken, count, random }: Round): SessionPick[] {
    checkPickCount(count);
    const numbering = new PathNumbering(this.paths);
    const labelled = labels.flatMap((path, row) => (path ? { row, category: numbering.of(path) } : []));
    const { scoresFor, suggestionsFor } = this.learn(
      labelled.filter(({ category }) => category < this.paths.length),
    );
    const settled = new Set([...labelled.map(({ row }) => row), ...taken]);
    const open = [...this.entries.keys()].filter((row) => !settled.has(row));
    const withSuggestions = (row: number): SessionPick => ({ row, suggestions: suggestionsFor(row) });
    if (random) {
      const inOrder = open.sort((a, b) => randomKey(this.entries[a]) - randomKey(this.entries[b]));
      return inOrder.slice(0, count).map(withSuggestions);
    }
    const doubts = new Float32Array(this.entries.length);
    for (const row of open) doubts[row] = doubtAmong(scoresFor(row).total);
    return chooseRows({ doubts, neighbours: this.sample.neighbours, settled: [...settled] }, count).map(
      withSuggestions,
    );
  }

  private learn(labelled: readonly { row: number; category: number }[]) {
    const { sample, paths } = this;
    const { weights } = sample.learnt.matching;
    const kernels = labelled.map(({ row }) => sample.kernelsOf(row));
    const examples = sample.examplesOf(labelled, kernels);
    const corrections = fitCorrections(examples, indices(examples.length), paths.length);
    const learnt = new Set(labelled.map(({ category }) => category));
    const best = new Ranking(DEFAULT_TOP);
    const scoresFor = (row: number) =>
      addCorrections(sample.scoresOf(row), corrections, (at) => kernels[at][row]);
    const suggestionsFor = (row: number) => {
      rankInto(best, toProbabilities(scoresFor(row), weights, UNCALIBRATED));
      return Array.from(best.categories.subarray(0, best.length), (category, rank) => ({
        category: paths[category],
        probability: best.probabilities[rank],
        basis: learnt.has(category) ? ('EXAMPLES' as const) : ('NAME' as const),
      }));
    };
    return { scoresFor, suggestionsFor };
  }
}
