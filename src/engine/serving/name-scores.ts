// Scores texts for a model that answers by name, in one version of its tree.
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { TextInput } from '../base/document.js';
import type { OpenEncoder } from '../base/encoder.js';
import { indices } from '../base/number-lists.js';
import { pathKey } from '../base/paths.js';
import type { Placement } from '../evaluation/placement.js';
import type { Model } from '../model/model.js';
import { BranchVotes } from '../names/branch-votes.js';
import { gramVectors } from '../names/gram-vectors.js';
import { GramCounter } from '../names/letter-grams.js';
import { MemoryScorer, type TreeToday } from '../names/memory-scorer.js';
import { NameMatcher, type Scores } from '../names/name-matcher.js';
import { nameVectorsOf } from '../names/name-vectors.js';
import type { Memory, NameParameters } from '../names/parameters.js';
import { countGrams, keyOf, passageOf } from '../names/passage.js';
import { encodePhrases, NO_ENCODER, type PhraseEncoder } from '../names/phrase-vectors.js';
import { passageVectors, phrasesOf } from '../names/readings.js';
import type { NamedCategory } from '../names/wordings.js';
import { hasWords } from '../text/tokenizer.js';

/** Bounds the memory for texts' vectors. */
const TEXTS_PER_BATCH = 4096;
/** A server's thread answers other requests in between. */
const TEXTS_PER_STEP = 32;

interface PreparedNames extends TreeToday {
  readonly matcher: NameMatcher;
  readonly counter: GramCounter;
}

const prepared = new WeakMap<Placement, Promise<PreparedNames>>();
const scorers = new WeakMap<Memory, MemoryScorer>();

/** A category that was merged into another keeps its old words, which then lead there too. */
function categoriesToday(model: Model, names: NameParameters, placement: Placement): NamedCategory[] {
  const keys = placement.paths.map(pathKey);
  const uses = new Map<string, number>();
  for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  return placement.paths.map((path, at) => {
    const trained = model.categories.at(at)?.path;
    if (trained && uses.get(keys[at]) !== 1 && pathKey(trained) !== keys[at])
      return { path: trained, otherWords: names.otherWords[at] };
    return { path, otherWords: (placement.otherWords ?? names.otherWords)[at] };
  });
}

async function prepare(
  model: Model,
  names: NameParameters,
  placement: Placement,
  encoder: PhraseEncoder,
): Promise<PreparedNames> {
  const { matching } = names;
  const categories = categoriesToday(model, names, placement);
  const counter = new GramCounter(model.tokenizerVersion);
  const reading = { counter, ancestor: matching.weights.ancestor, centre: matching.nameCentre };
  const vectors = await nameVectorsOf(categories, encoder, reading, {});
  const reworded = indices(categories.length).filter(
    (at) =>
      categories[at].path.at(-1) !== model.categories.at(at)?.path.at(-1) ||
      !isDeepStrictEqual(categories[at].otherWords, names.otherWords[at]),
  );
  const branches = names.memory && new BranchVotes(names.memory.votes, categories, matching.weights);
  return { matcher: new NameMatcher(vectors, matching), counter, reworded, branches };
}

function preparedFor(...input: Parameters<typeof prepare>): Promise<PreparedNames> {
  const [, , placement] = input;
  const known = prepared.get(placement);
  if (known) return known;
  const preparing = prepare(...input);
  prepared.set(placement, preparing);
  preparing.catch(() => prepared.delete(placement));
  return preparing;
}

function scorerOf({ memory, matching, otherWords }: NameParameters): MemoryScorer | null {
  if (!memory) return null;
  const scorer = scorers.get(memory) ?? new MemoryScorer(memory, matching, otherWords.length);
  scorers.set(memory, scorer);
  return scorer;
}

/**
 * Calls `visit` with each text's score for each of the placement's categories, which it may change. A text is left out
 * if it has no words or, without an encoder, none that tell anything.
 */
export async function visitNameScores(
  model: Model,
  placement: Placement,
  texts: readonly TextInput[],
  openEncoder: OpenEncoder,
  visit: (scores: Scores, text: number) => void,
): Promise<void> {
  const { names } = model;
  if (!names || texts.length === 0) return;
  const encoder = model.encoder ? await openEncoder(model.encoder) : NO_ENCODER;
  const { weights, rarities } = names.matching;
  const scorer = scorerOf(names);
  const { matcher, counter, ...tree } = await preparedFor(model, names, placement, encoder);
  for (let first = 0; first < texts.length; first += TEXTS_PER_BATCH) {
    const passages = texts
      .slice(first, first + TEXTS_PER_BATCH)
      .map((text) => passageOf(text, model.settings.attributeWeight > 0));
    const keys = scorer ? passages.map(keyOf) : [];
    const known = keys.map((key) => scorer?.vectorOf(key));
    const encoded = await encodePhrases(
      encoder,
      passages.flatMap((each, at) => (known[at] ? [] : phrasesOf(each))),
      {},
    );
    const readings = {
      vectors: passageVectors(passages, encoded, weights, known),
      grams: gramVectors(
        passages.map((passage) => countGrams(passage, counter, weights)),
        rarities,
      ),
    };
    for (const [row, { text }] of passages.entries()) {
      if ((row + 1) % TEXTS_PER_STEP === 0) await setImmediate();
      if (!hasWords(text, model.tokenizerVersion)) continue;
      const scores = matcher.scoresOf(readings, row);
      const hasNeighbours = scorer?.addTo(scores, readings, row, keys[row], tree);
      if (model.encoder || matcher.hasLetterMatch || hasNeighbours) visit(scores, first + row);
    }
  }
}
