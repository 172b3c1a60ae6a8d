// The functions that the package exports. They check what callers in plain JavaScript may pass, and hand the engine this
// machine's encoders. Their signatures name only the types of `engine/library.ts`.
import { readFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { isTextInput, startsWith, TEXT_PARTS_RULE } from '../engine/base.js';
import { classifyIn, encoderOf, explain, ownContext, placeInTaxonomy } from '../engine/classify.js';
import { judge, measure } from '../engine/evaluate.js';
import {
  EngineError,
  type AnswerOptions,
  type CategoryPath,
  type Classification,
  type Documents,
  type Evaluation,
  type LabelledDocument,
  type Model,
  type PickedDocument,
  type PickOptions,
  type Taxonomy,
  type TrainingDocuments,
  type TextInput,
  type TrainingSettings,
  type TrainOptions,
} from '../engine/library.js';
import { modelFromBytes, modelToBytes } from '../engine/model.js';
import { pickDocuments, trainWithDetails } from '../engine/train.js';
import { localEncoders } from './encoders/local-encoders.js';

export interface EvaluateOptions {
  /** How many threads a large batch may use. One for each core by default. */
  readonly threads?: number;
  /**
   * The taxonomy as it is today, where it has changed since training. Categories are matched by id, or else by path. Pass
   * the same unchanged array each time, since its names are prepared once.
   */
  readonly taxonomy?: Taxonomy;
}

/** For a model's encoder: how many threads it runs on, a way to stop waiting for it, and the progress of its download. */
export type LoadOptions = TrainOptions;

export interface TrainingOptions extends TrainOptions {
  /** The categories to answer with. With it, documents need no labels, and a category needs no documents. */
  readonly taxonomy?: Taxonomy;
}

export interface ClassifyOptions extends AnswerOptions, EvaluateOptions {
  /** Adds an `explanation` to each answer. */
  readonly explain?: boolean;
}

/** `names` is an object, so that the type checker asks for every option. Null and undefined stand for absent. */
function checkOptionNames<Options extends object>(
  options: Options | null | undefined,
  names: Record<keyof Options, true>,
): void {
  const refusal = (cause: string, field: string): EngineError =>
    new EngineError('INVALID_INPUT', `${cause} The options are: ${Object.keys(names).join(', ')}.`, field);
  if (options == null) throw refusal('options must be an object.', 'options');
  const given = Object.entries(options).filter(([, value]) => value != null);
  const [name] = given.find(([each]) => !Object.hasOwn(names, each)) ?? [];
  if (name === undefined) return;
  throw refusal(`There is no option "${name}".`, name);
}

function checkDocuments(documents: unknown): void {
  if (
    typeof documents === 'object' &&
    documents &&
    (Symbol.iterator in documents || Symbol.asyncIterator in documents)
  )
    return;
  const message = 'documents must be a list or a stream of documents. Where there are none, pass [].';
  throw new EngineError('INVALID_INPUT', message, 'documents');
}

/** Trains a model on all the documents, and measures and calibrates it on SVMs trained without some of them. */
export async function train(
  documents: TrainingDocuments,
  settings: TrainingSettings = {},
  options: TrainingOptions = {},
): Promise<Model> {
  checkOptionNames(options, { threads: true, signal: true, onProgress: true, taxonomy: true });
  checkDocuments(documents);
  return (await trainWithDetails(documents, settings, { ...options, ...localEncoders(options.threads) }))
    .model;
}

/**
 * Chooses the documents whose labels would teach the model the most, the best first. It leaves out those that have a
 * label or that the model has learnt, and takes one variant of each product.
 */
export async function pick<Document extends Partial<LabelledDocument>>(
  model: Model,
  documents: Iterable<Document> | AsyncIterable<Document>,
  options: PickOptions,
): Promise<PickedDocument<Document>[]> {
  checkOptionNames(options, { count: true, random: true, threads: true, signal: true, onProgress: true });
  checkDocuments(documents);
  return pickDocuments(model, documents, { ...options, ...localEncoders(options.threads) });
}

const placementFor = (model: Model, { taxonomy }: EvaluateOptions) =>
  (taxonomy ? placeInTaxonomy(model, taxonomy) : ownContext(model)).placement;

function checkTexts(texts: readonly unknown[]): asserts texts is readonly TextInput[] {
  const position = texts.findIndex((text) => !isTextInput(text)) + 1;
  if (position === 0) return;
  const message = `Text ${position} must be a string, or ${TEXT_PARTS_RULE}.`;
  throw new EngineError('INVALID_INPUT', message);
}

function checkBranches(branches: readonly CategoryPath[], paths: readonly CategoryPath[]): void {
  for (const branch of branches) {
    if (Array.isArray(branch) && paths.some((path) => startsWith(path, branch))) continue;
    const message = `within takes paths that the model knows, such as ${JSON.stringify([paths[0].slice(0, 1)])}, but has ${JSON.stringify(branch)}.`;
    throw new EngineError('INVALID_INPUT', message, 'within');
  }
}

/** Gives a text's category, or each text's, with its probability and the next best suggestions. */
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
  checkOptionNames(options, {
    top: true,
    within: true,
    minProbability: true,
    targetPrecision: true,
    explain: true,
    taxonomy: true,
    threads: true,
  });
  const texts: readonly unknown[] = Array.isArray(input) ? input : [input];
  const context = { ...ownContext(model), placement: placementFor(model, options) };
  checkTexts(texts);
  checkBranches(options.within ?? [], context.placement.paths);
  const encoders = localEncoders(options.threads);
  const explained = async (answer: Classification, at: number): Promise<Classification> => {
    const first = answer.suggestions.at(0);
    return {
      ...answer,
      explanation: first
        ? await explain(model, texts[at], first.category, { ...encoders, placement: context.placement })
        : null,
    };
  };
  const answers = await classifyIn(context, model, texts, { ...options, ...encoders });
  const results = options.explain ? await Promise.all(answers.map(explained)) : answers;
  return Array.isArray(input) ? results : results[0];
}

/**
 * Measures a model against each document's first label or, for a multi-label model, all its labels.
 * A category that the model lacks counts against it.
 */
export async function evaluate(
  model: Model,
  documents: Documents,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  checkOptionNames(options, { threads: true, taxonomy: true });
  checkDocuments(documents);
  const { threads } = options;
  return measure(
    await judge(model, documents, {
      threads,
      placement: placementFor(model, options),
      ...localEncoders(threads),
    }),
  );
}

/** Writes the whole file or nothing: a reader never sees part of it, and an older file survives a failure. */
export async function save(model: Model, path: string): Promise<void> {
  const bytes = modelToBytes(model);
  await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}

async function readModel(source: string | Uint8Array | ArrayBuffer): Promise<Model> {
  // The model's arrays are views of the bytes, so it gets a copy that the caller cannot change.
  if (source instanceof ArrayBuffer) return modelFromBytes(new Uint8Array(source.slice(0)), 'The data');
  if (source instanceof Uint8Array) return modelFromBytes(new Uint8Array(source), 'The data');
  return modelFromBytes(await readFile(source), source);
}

/** Reads a model from a file's path, or from a file's bytes. An encoder that it uses is opened, and downloaded if need be. */
export async function load(
  source: string | Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Promise<Model> {
  checkOptionNames(options, { threads: true, signal: true, onProgress: true });
  const model = await readModel(source);
  await encoderOf(model, localEncoders(options.threads).openEncoder, options);
  return model;
}
