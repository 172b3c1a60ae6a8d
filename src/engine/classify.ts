import { isTextInput, type CategoryPath, type TextInput } from './document.js';
import { EngineError } from './errors.js';
import type { Model } from './model.js';
import { answerInShares } from './serving/batches.js';
import { EMPTY_TEXT, NO_KNOWN_TERMS, type Answers } from './serving/classifier.js';
import { resolveThreads } from './threads/task-runner.js';

export type Abstention = 'EMPTY_TEXT' | 'NO_KNOWN_TERMS' | 'LOW_PROBABILITY' | 'NO_TOPIC';

export interface Suggestion {
  readonly category: CategoryPath;
  readonly probability: number | null;
}

export interface Classification {
  /** The first suggestion, or null where `abstention` says why there is no answer. */
  readonly category: CategoryPath | null;
  /** Null without an answer, and for a model that has no probabilities. */
  readonly probability: number | null;
  readonly abstention: Abstention | null;
  /** Most probable first. A model without probabilities suggests only its winner. */
  readonly suggestions: readonly Suggestion[];
  /** Only from a multi-label model: every assigned category, most probable first. These lead the suggestions. */
  readonly categories?: readonly Suggestion[];
}

export interface ClassifyOptions {
  /** How many suggestions to give. 3 by default. */
  readonly top?: number;
  /** Abstains where the best category is less probable than this. */
  readonly minProbability?: number;
  /** How many threads a large batch may use. One for each core by default. */
  readonly threads?: number;
}

const DEFAULT_TOP = 3;

export function classify(model: Model, text: TextInput, options?: ClassifyOptions): Promise<Classification>;
export function classify(
  model: Model,
  texts: readonly TextInput[],
  options?: ClassifyOptions,
): Promise<Classification[]>;
export async function classify(
  model: Model,
  input: TextInput | readonly TextInput[],
  options: ClassifyOptions = {},
): Promise<Classification | Classification[]> {
  const { top = DEFAULT_TOP, minProbability } = options;
  checkOptions(model, top, minProbability);
  const texts: readonly unknown[] = Array.isArray(input) ? input : [input];
  if (!texts.every(isTextInput)) {
    const position = texts.findIndex((text) => !isTextInput(text)) + 1;
    throw new EngineError(
      'INVALID_INPUT',
      `Text ${position} must be a string, or an object whose text, title and description are strings.`,
    );
  }
  const suggestionCount = model.supportsProbabilities ? Math.min(top, model.categories.length) : 1;
  const results: Classification[] = [];
  for (const answers of await answerInShares(
    model,
    texts,
    suggestionCount,
    resolveThreads(options.threads),
  )) {
    for (let slot = 0; slot < answers.categories.length; slot += suggestionCount) {
      const answer = readAnswer(model, answers, slot, suggestionCount, minProbability ?? 0);
      results.push(
        model.topics
          ? withTopics(model, answer, answers.topics.at(slot / suggestionCount), minProbability ?? 0)
          : answer,
      );
    }
  }
  return Array.isArray(input) ? results : results[0];
}

function checkOptions(model: Model, top: number, minProbability: number | undefined): void {
  if (!Number.isInteger(top) || top < 1) {
    throw new EngineError('INVALID_INPUT', `top must be a whole number from 1, but is ${top}.`, 'top');
  }
  if (minProbability === undefined) return;
  if (!(minProbability >= 0 && minProbability <= 1)) {
    throw new EngineError(
      'INVALID_INPUT',
      `minProbability must be from 0 to 1, but is ${minProbability}.`,
      'minProbability',
    );
  }
  if (!model.supportsProbabilities) {
    throw new EngineError(
      'INVALID_INPUT',
      'minProbability needs probabilities, and this model gives only a winner. Train with probabilities on, and not as a DAG, to use it.',
      'minProbability',
    );
  }
}

function readAnswer(
  model: Model,
  answers: Answers,
  slot: number,
  suggestionCount: number,
  minProbability: number,
): Classification {
  const first = answers.categories[slot];
  if (first === EMPTY_TEXT) return abstain('EMPTY_TEXT', []);
  if (first === NO_KNOWN_TERMS) return abstain('NO_KNOWN_TERMS', []);
  const suggestions: Suggestion[] = [];
  for (let at = slot; at < slot + suggestionCount; at++) {
    suggestions.push({
      category: model.categories[answers.categories[at]].path,
      probability: model.supportsProbabilities ? answers.probabilities[at] : null,
    });
  }
  const { category, probability } = suggestions[0];
  if (probability !== null && probability < minProbability) return abstain('LOW_PROBABILITY', suggestions);
  return { category, probability, abstention: null, suggestions };
}

function withTopics(
  model: Model,
  answer: Classification,
  topics: Answers['topics'][number] | undefined,
  minProbability: number,
): Classification {
  if (topics?.length === 0) return { ...abstain('NO_TOPIC', answer.suggestions), categories: [] };
  const categories = (topics ?? [])
    .filter(([, probability]) => probability >= minProbability)
    .map(([topic, probability]) => ({ category: model.categories[topic].path, probability }));
  return { ...answer, categories };
}

function abstain(abstention: Abstention, suggestions: readonly Suggestion[]): Classification {
  return { category: null, probability: null, abstention, suggestions };
}
