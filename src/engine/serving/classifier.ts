import type { TextInput } from '../base/document.js';
import { indices } from '../base/number-lists.js';
import type { Outcome, TestCase } from '../evaluation/outcome.js';
import type { FeatureMatrix } from '../features/matrix/sparse.js';
import { answerableRows, vectorizerOf, type Vectorizer } from '../features/vectorizer.js';
import { scannerOf } from '../features/vocabulary.js';
import { EMPTY_TEXT, NO_KNOWN_TERMS, type Answers } from '../kinds/answers.js';
import { kindOf } from '../kinds/choose-kind.js';
import type { MeaningPart, MeaningPredictor, Predictor } from '../kinds/kind.js';
import { centred, type DenseRows } from '../learners/dense/dense-rows.js';
import type { Model } from '../model/model.js';
import { hasFingerprint } from '../text/fingerprint.js';
import type { Scanner } from '../text/scanner.js';
import { hasWords } from '../text/tokenizer.js';
import { Explainer, type WordsExplanation } from './explainer.js';

/** Bounds the memory that a long-running server spends on remembering words. */
const MAX_REMEMBERED_WORDS = 250_000;
/** The more texts go together, the more often a word's sums and an expert's cached weights are used again. */
const TEXTS_PER_SCAN = 16_384;
const WORDS_PER_SCAN = 300_000;
const NUMBERS_PER_SCAN = 2 ** 25;

/** Turns texts into matrices and hands them to the model's predictor. It is one thread's working memory for one model. */
export class Classifier {
  private scanner: Scanner;
  private vectorize: Vectorizer;
  private readonly predictor: Predictor;
  private readonly textsPerScan: number;
  private explainer?: Explainer;

  constructor(private readonly model: Model) {
    const { settings, parameters } = model;
    if (!parameters) throw new RangeError('The model has no machines.');
    [this.scanner, this.vectorize] = this.newReaders();
    this.predictor = kindOf(settings).predictorOf(parameters, settings);
    this.textsPerScan = Math.min(TEXTS_PER_SCAN, Math.ceil(NUMBERS_PER_SCAN / this.predictor.numbersPerRow));
  }

  /** The answers to consecutive runs of the texts. */
  answer(texts: readonly TextInput[], top: number, representatives: Int32Array | null): Answers[] {
    return this.mapMatrices(texts, (matrix, first) => {
      const answers = this.predictor.answer(matrix, top, representatives);
      for (let row = 0; row < matrix.squaredNorms.length; row++) {
        const hasNoTerms = answers.categories[row * top] === NO_KNOWN_TERMS;
        if (hasNoTerms && !hasWords(texts[first + row], this.model.tokenizerVersion))
          answers.categories[row * top] = EMPTY_TEXT;
      }
      return this.predictor.withMeaning
        ? { ...answers, doubts: this.doubtsIn(matrix, answers, representatives) }
        : answers;
    });
  }

  /** For texts that the words leave in doubt. A text whose meaning is of no use gets no answer. */
  answerWithMeaning(
    texts: readonly TextInput[],
    vectors: Int8Array,
    top: number,
    representatives: Int32Array | null,
  ): Answers[] {
    return this.mapMeanings(texts, vectors, (predictor, matrix, rows) =>
      predictor.answer(matrix, rows, top, representatives),
    );
  }

  judgeWithMeaning(
    texts: readonly TextInput[],
    vectors: Int8Array,
    fromWords: readonly Outcome[],
  ): Outcome[] {
    return this.mapMeanings(texts, vectors, (predictor, matrix, rows, first) =>
      predictor.judge(matrix, rows, fromWords.slice(first, first + rows.scales.length)),
    ).flat();
  }

  meaningPart(text: TextInput, vector: Int8Array, category: number): MeaningPart | null {
    return this.mapMeanings([text], vector, (predictor, matrix, row) =>
      predictor.partIn(matrix, row, category),
    )[0];
  }

  /** There is a test case for each text. */
  judge(texts: readonly TextInput[], cases: readonly TestCase[]): Outcome[] {
    return this.mapMatrices(texts, (matrix, first) => {
      const outcomes = this.predictor.judge(matrix, cases.slice(first, first + matrix.squaredNorms.length));
      for (const row of answerableRows(matrix, this.model.settings)) {
        const wasTrainedOn = hasFingerprint(this.model.textFingerprints, ...this.scanner.fingerprintOf(row));
        outcomes[row] = { ...outcomes[row], wasTrainedOn };
      }
      return outcomes;
    }).flat();
  }

  explain(text: TextInput, categories: readonly number[]): WordsExplanation {
    return (this.explainer ??= new Explainer(this.model, this.predictor)).explain(text, categories);
  }

  private newReaders(): [Scanner, Vectorizer] {
    const scanner = scannerOf(this.model);
    return [scanner, vectorizerOf(this.model.vocabulary, this.model.settings, scanner)];
  }

  /** Doubt goes by the categories as they were trained, so that neither a merge nor `within` changes which texts are encoded. */
  private doubtsIn(matrix: FeatureMatrix, answers: Answers, representatives: Int32Array | null): boolean[] {
    const { top, probabilities } = representatives ? this.predictor.answer(matrix, 1, null) : answers;
    const doubtBelow = this.model.parameters?.meaning?.doubtBelow ?? 0;
    return Array.from(
      matrix.squaredNorms,
      (_, row) =>
        answers.categories[row * answers.top] !== EMPTY_TEXT && probabilities[row * top] < doubtBelow,
    );
  }

  private mapMeanings<Result>(
    texts: readonly TextInput[],
    vectors: Int8Array,
    use: (predictor: MeaningPredictor, matrix: FeatureMatrix, rows: DenseRows, first: number) => Result,
  ): Result[] {
    const [{ withMeaning }, meaning] = [this.predictor, this.model.parameters?.meaning];
    if (!withMeaning || !meaning) throw new RangeError('The model uses no encoder.');
    const { centre } = meaning;
    return this.mapMatrices(texts, (matrix, first) => {
      const own = vectors.subarray(
        first * centre.length,
        (first + matrix.squaredNorms.length) * centre.length,
      );
      return use(withMeaning, matrix, centred(own, centre), first);
    });
  }

  /** Calls `use` with the matrix of each run of texts, and with the position of the run's first text. */
  private mapMatrices<Result>(
    texts: readonly TextInput[],
    use: (matrix: FeatureMatrix, first: number) => Result,
  ): Result[] {
    const results: Result[] = [];
    for (let first = 0; first < texts.length; first += this.scanner.textCount) {
      if (this.scanner.rememberedCount > MAX_REMEMBERED_WORDS)
        [this.scanner, this.vectorize] = this.newReaders();
      const { scanner } = this;
      scanner.clear();
      const end = Math.min(first + this.textsPerScan, texts.length);
      for (let next = first, words = 0; next < end && words < WORDS_PER_SCAN; next++)
        words += scanner.add(texts[next]);
      results.push(use(this.vectorize(scanner.texts(), indices(scanner.textCount)), first));
    }
    return results;
  }
}
