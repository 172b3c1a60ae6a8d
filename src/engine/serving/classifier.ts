import type { TextInput } from '../document.js';
import { vectorizerOf, type Vectorizer } from '../features/vectorizer.js';
import { TermFinder } from '../features/vocabulary.js';
import { Decider } from '../hierarchy/decider.js';
import { firstGroup, NO_VERDICT } from '../hierarchy/observations.js';
import { Observer } from '../hierarchy/observer.js';
import { Ranking } from '../hierarchy/ranking.js';
import { numbersPerDocument } from '../hierarchy/sizes.js';
import type { Model } from '../model.js';
import { indices } from '../number-lists.js';
import { Scanner } from '../text/scanner.js';
import { hasWords } from '../text/tokenizer.js';

// What stands in place of a text's first category when it has none.
export const EMPTY_TEXT = -1;
export const NO_KNOWN_TERMS = -2;

/** Answers for a run of texts, in arrays that pass between threads cheaply. */
export interface Answers {
  /** Texts × suggestions, like `probabilities`. */
  readonly categories: Int32Array;
  readonly probabilities: Float64Array;
  /** The router's first choice for each text. */
  readonly groups: Int32Array;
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
  private readonly decider: Decider;

  constructor(private readonly model: Model) {
    const { vocabulary, hierarchy, settings, calibration } = model;
    this.scanner = this.freshScanner();
    this.vectorize = vectorizerOf(vocabulary, settings);
    const largestGroup = Math.max(...hierarchy.groups.map(({ length }) => length));
    this.textsPerScan = Math.min(
      TEXTS_PER_SCAN,
      Math.ceil(NUMBERS_PER_SCAN / numbersPerDocument(largestGroup, settings)),
    );
    this.observer = new Observer(hierarchy, settings);
    this.decider = new Decider(hierarchy, settings, calibration);
  }

  /** `top` must not exceed what the model can suggest. */
  answer(texts: readonly TextInput[], top: number): Answers {
    const answers = {
      categories: new Int32Array(texts.length * top),
      probabilities: new Float64Array(texts.length * top),
      groups: new Int32Array(texts.length),
    };
    const ranking = new Ranking(top);
    for (let first = 0; first < texts.length; first += this.scanner.textCount) {
      if (this.scanner.lexicon.size > MAX_REMEMBERED_WORDS) this.scanner = this.freshScanner();
      this.scanner.clear();
      const end = Math.min(first + this.textsPerScan, texts.length);
      for (let next = first, words = 0; next < end && words < WORDS_PER_SCAN; next++)
        words += this.scanner.add(texts[next]);
      this.answerScanned(answers, texts, first, ranking);
    }
    return answers;
  }

  private answerScanned(
    { categories, probabilities, groups }: Answers,
    texts: readonly TextInput[],
    first: number,
    ranking: Ranking,
  ): void {
    const scanned = this.scanner.texts();
    const top = ranking.categories.length;
    const observations = this.observer.observe(this.vectorize(scanned, indices(this.scanner.textCount)));
    for (let text = 0; text < this.scanner.textCount; text++) {
      const slot = (first + text) * top;
      groups[first + text] = firstGroup(observations, text);
      if (groups[first + text] === NO_VERDICT) {
        categories[slot] = hasWords(texts[first + text]) ? NO_KNOWN_TERMS : EMPTY_TEXT;
        continue;
      }
      this.decider.decide(observations, text, ranking);
      for (let rank = 0; rank < top; rank++) {
        categories[slot + rank] = ranking.categories[rank];
        probabilities[slot + rank] = ranking.probabilities[rank];
      }
    }
  }

  private freshScanner(): Scanner {
    return new Scanner(this.model.settings, new TermFinder(this.model.vocabulary.slots));
  }
}
