import type { TextInput } from '../document.js';
import { unanswered, type Case, type Outcome } from '../evaluation/outcome.js';
import { vectorizerOf, type Vectorizer } from '../features/vectorizer.js';
import { TermFinder } from '../features/vocabulary.js';
import { Decider } from '../hierarchy/decider.js';
import { firstGroup, NO_VERDICT, Verdict, type Observations } from '../hierarchy/observations.js';
import { Observer } from '../hierarchy/observer.js';
import { Ranking } from '../hierarchy/ranking.js';
import { numbersPerDocument } from '../hierarchy/sizes.js';
import type { Model } from '../model.js';
import { indices } from '../number-lists.js';
import { hasFingerprint } from '../text/fingerprint.js';
import { Scanner } from '../text/scanner.js';
import { hasWords } from '../text/tokenizer.js';
import { TopicDecider } from '../topics/topic-decider.js';

// What stands in place of a text's first category when it has none.
export const EMPTY_TEXT = -1;
export const NO_KNOWN_TERMS = -2;

/** Answers for a run of texts, in arrays that pass between threads cheaply. */
export interface Answers {
  /** Texts × suggestions, like `probabilities`. */
  readonly categories: Int32Array;
  readonly probabilities: Float64Array;
  /** By text, from a multi-label model: each assigned topic with its probability. */
  readonly topics: [topic: number, probability: number][][];
}

/** Bounds the memory that a long-running server spends on remembering words. */
const MAX_REMEMBERED_WORDS = 250_000;
/** The more texts go together, the more often a word's sums and an expert's cached weights are used again. */
const TEXTS_PER_SCAN = 16_384;
const WORDS_PER_SCAN = 300_000;
const NUMBERS_PER_SCAN = 2 ** 25;

/** One thread's working memory for one model. */
export class Classifier {
  private scanner: Scanner;
  private readonly vectorize: Vectorizer;
  private readonly textsPerScan: number;
  private readonly observer: Observer;
  private readonly decider: Decider | TopicDecider;
  private readonly verdict: Verdict;

  constructor(private readonly model: Model) {
    const { vocabulary, hierarchy, settings, calibration, topics } = model;
    this.scanner = this.freshScanner();
    this.vectorize = vectorizerOf(vocabulary, settings);
    const largestGroup = Math.max(...hierarchy.groups.map(({ length }) => length));
    this.textsPerScan = Math.min(
      TEXTS_PER_SCAN,
      Math.ceil(NUMBERS_PER_SCAN / numbersPerDocument(largestGroup, settings)),
    );
    this.observer = new Observer(hierarchy, settings);
    this.decider = calibration
      ? new Decider(hierarchy, settings, calibration)
      : new TopicDecider(topics ?? []);
    this.verdict = new Verdict(hierarchy);
  }

  /** `top` must not exceed what the model can suggest. */
  answer(texts: readonly TextInput[], top: number): Answers {
    const { decider } = this;
    const categories = new Int32Array(texts.length * top);
    const probabilities = new Float64Array(texts.length * top);
    const topics: Answers['topics'] = [];
    const ranking = new Ranking(top);
    this.observeEach(texts, (observations, row, text) => {
      if (firstGroup(observations, row) === NO_VERDICT) {
        categories[text * top] = hasWords(texts[text]) ? NO_KNOWN_TERMS : EMPTY_TEXT;
        return;
      }
      if (decider instanceof Decider) decider.decide(observations, row, ranking);
      else
        topics[text] = decider
          .decide(this.topicMargins(observations, row), ranking)
          .map((topic) => [topic, decider.probabilities[topic]]);
      for (let rank = 0; rank < top; rank++) {
        categories[text * top + rank] = ranking.categories[rank];
        probabilities[text * top + rank] = ranking.probabilities[rank];
      }
    });
    return { categories, probabilities, topics };
  }

  /** There is a case for each text. */
  judge(texts: readonly TextInput[], cases: readonly Case[]): Outcome[] {
    const { decider } = this;
    const outcomes: Outcome[] = [];
    this.observeEach(texts, (observations, row, text) => {
      if (firstGroup(observations, row) === NO_VERDICT) return void outcomes.push(unanswered(cases[text]));
      const outcome =
        decider instanceof Decider
          ? decider.judge(observations, row, cases[text])
          : decider.judge(this.topicMargins(observations, row), cases[text]);
      const wasTrainedOn = hasFingerprint(this.model.textFingerprints, ...this.scanner.fingerprintOf(row));
      outcomes.push({ ...outcome, wasTrainedOn });
    });
    return outcomes;
  }

  private observeEach(
    texts: readonly TextInput[],
    visit: (observations: Observations, row: number, text: number) => void,
  ): void {
    for (let first = 0; first < texts.length; first += this.scanner.textCount) {
      if (this.scanner.lexicon.size > MAX_REMEMBERED_WORDS) this.scanner = this.freshScanner();
      const { scanner } = this;
      scanner.clear();
      const end = Math.min(first + this.textsPerScan, texts.length);
      for (let next = first, words = 0; next < end && words < WORDS_PER_SCAN; next++)
        words += scanner.add(texts[next]);
      const rowCount = scanner.textCount;
      const observations = this.observer.observe(this.vectorize(scanner.texts(), indices(rowCount)));
      for (let row = 0; row < rowCount; row++) visit(observations, row, first + row);
    }
  }

  private topicMargins(observations: Observations, row: number): Float32Array {
    this.verdict.open(observations, row, 0);
    return this.verdict.numbers.subarray(this.verdict.ownMarginsAt);
  }

  private freshScanner(): Scanner {
    return new Scanner(this.model.settings, new TermFinder(this.model.vocabulary.slots));
  }
}
