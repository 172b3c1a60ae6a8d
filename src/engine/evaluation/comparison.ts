// Compares two models by their outcomes on the same documents.
import { pathKey, PathNumbering, type CategoryPath } from '../base/paths.js';
import { fScore, Z_95, type Interval } from '../base/statistics.js';
import { countByCategory } from './metrics.js';
import { isRight, type Judgement, type Outcome } from './outcome.js';
import { doubtfulPickWarning, trainedOnWarning } from './warnings.js';

export interface CategoryChange {
  readonly path: CategoryPath;
  readonly support: number;
  readonly baselineF1: number;
  readonly candidateF1: number;
  readonly f1Change: number;
}

export interface DocumentChange {
  readonly document: number;
  readonly change: 'FIXED' | 'BROKEN' | 'STILL_WRONG';
  readonly actual: readonly CategoryPath[];
  readonly baseline: readonly CategoryPath[];
  readonly candidate: readonly CategoryPath[];
}

export interface Comparison {
  readonly documentCount: number;
  readonly baselineAccuracy: number;
  readonly candidateAccuracy: number;
  readonly accuracyChange: number;
  /** A 95% confidence interval for `accuracyChange`. */
  readonly changeInterval: Interval;
  readonly fixedCount: number;
  readonly brokenCount: number;
  /** The chance of so uneven a split of fixed and broken documents between two equally good models. */
  readonly pValue: number;
  readonly verdict: 'BETTER' | 'WORSE' | 'UNDECIDED';
  /** The categories whose F1 changed, from the largest gain to the largest loss. */
  readonly categories: readonly CategoryChange[];
  /** The documents that only one model gets right, or that both get wrong in different ways. */
  readonly documents: readonly DocumentChange[];
  readonly warnings: readonly string[];
}

/** For a gate before a release. It asks for no significance, which would let a bad model through on a small sample. */
export const isWorse = ({ fixedCount, brokenCount }: Comparison): boolean => brokenCount > fixedCount;

const SIGNIFICANCE = 0.05;

/** McNemar's exact test: twice the binomial tail at ½. */
export function signTest(fixedCount: number, brokenCount: number): number {
  const count = fixedCount + brokenCount;
  let logChance = -count * Math.LN2;
  let tail = 0;
  for (let taken = 0; taken <= Math.min(fixedCount, brokenCount); taken++) {
    tail += Math.exp(logChance);
    logChance += Math.log((count - taken) / (taken + 1));
  }
  return Math.min(2 * tail, 1);
}

/**
 * The baseline's paths, as the candidate has them. Models with different taxonomies may know one label by two paths,
 * as after a renaming. Two paths are one category if each model has only its own, and both label the same documents.
 */
function pathsAsInCandidate(baseline: Judgement, candidate: Judgement): CategoryPath[] {
  const [before, after] = [baseline, candidate].map(({ categories, outcomes }) => {
    const documents = categories.map((): number[] => []);
    outcomes.forEach(({ actual }, at) => actual.forEach((category) => documents[category].push(at)));
    return categories.map(({ path }, at) => ({ path, key: pathKey(path), documents: documents[at].join() }));
  });
  const [keysBefore, keysAfter] = [before, after].map((side) => new Set(side.map(({ key }) => key)));
  const newPaths = after.filter(({ key, documents }) => documents !== '' && !keysBefore.has(key));
  const byDocuments = new Map(newPaths.map(({ documents, path }) => [documents, path]));
  return before.map(({ path, key, documents }) => {
    const renamed = keysAfter.has(key) ? undefined : byDocuments.get(documents);
    if (renamed) byDocuments.delete(documents);
    return renamed ?? path;
  });
}

/** Both models' outcomes, with one numbering of the categories. */
function align(baseline: Judgement, candidate: Judgement) {
  const numbering = new PathNumbering();
  const paths = [pathsAsInCandidate(baseline, candidate), candidate.categories.map(({ path }) => path)];
  const [before, after] = [baseline, candidate].map(({ outcomes }, side) => {
    const numbers = paths[side].map((path) => numbering.of(path));
    const renumber = (members: readonly number[]): number[] => members.map((category) => numbers[category]);
    return outcomes.map((each): Outcome => ({
      ...each,
      actual: renumber(each.actual),
      predicted: renumber(each.predicted),
    }));
  });
  return { paths: numbering.paths, before, after };
}

function categoryChanges(paths: readonly CategoryPath[], ...sides: (readonly Outcome[])[]): CategoryChange[] {
  const categories = paths.map((path) => ({ path, group: null }));
  const [before, after] = sides.map((outcomes) => countByCategory({ categories, outcomes }));
  return paths
    .map((path, category) => {
      const [baselineF1, candidateF1] = [fScore(before[category]), fScore(after[category])];
      return {
        path,
        support: after[category].support,
        baselineF1,
        candidateF1,
        f1Change: candidateF1 - baselineF1,
      };
    })
    .filter(({ f1Change }) => f1Change !== 0)
    .sort((a, b) => b.f1Change - a.f1Change);
}

const areSame = (first: readonly number[], second: readonly number[]): boolean =>
  first.length === second.length && first.every((category) => second.includes(category));

function changeOf(before: Outcome, after: Outcome): DocumentChange['change'] | null {
  if (isRight(before)) return isRight(after) ? null : 'BROKEN';
  if (isRight(after)) return 'FIXED';
  return areSame(before.predicted, after.predicted) ? null : 'STILL_WRONG';
}

function differentLabelsWarning(before: readonly Outcome[], after: readonly Outcome[]): string[] {
  const { length } = before.filter(({ actual }, at) => !areSame(actual, after[at].actual));
  const share = `${length.toLocaleString('en')} of these ${before.length.toLocaleString('en')} documents`;
  return length > 0
    ? [
        `The two models' categories differ, so ${share} have another right answer for each, and the test may favour one.`,
      ]
    : [];
}

/** The judgements must be of the same documents, in the same order. */
export function compare(baseline: Judgement, candidate: Judgement): Comparison {
  const { paths, before, after } = align(baseline, candidate);
  const count = before.length;
  const named = (members: readonly number[]): CategoryPath[] => members.map((category) => paths[category]);
  const documents = before.flatMap((old, at): DocumentChange[] => {
    const { document, actual, predicted } = after[at];
    const change = changeOf(old, after[at]);
    if (!change) return [];
    return [
      {
        document,
        change,
        actual: named(actual),
        baseline: named(old.predicted),
        candidate: named(predicted),
      },
    ];
  });
  const [fixedCount, brokenCount] = ['FIXED', 'BROKEN'].map(
    (kind) => documents.filter(({ change }) => change === kind).length,
  );
  const accuracyChange = (fixedCount - brokenCount) / count;
  const reach = Z_95 * Math.sqrt(((fixedCount + brokenCount) / count - accuracyChange ** 2) / count);
  const pValue = signTest(fixedCount, brokenCount);
  return {
    documentCount: count,
    baselineAccuracy: before.filter(isRight).length / count,
    candidateAccuracy: after.filter(isRight).length / count,
    accuracyChange,
    changeInterval: { low: Math.max(accuracyChange - reach, -1), high: Math.min(accuracyChange + reach, 1) },
    fixedCount,
    brokenCount,
    pValue,
    verdict: pValue >= SIGNIFICANCE ? 'UNDECIDED' : accuracyChange > 0 ? 'BETTER' : 'WORSE',
    categories: categoryChanges(paths, before, after),
    documents,
    warnings: [
      ...trainedOnWarning('The baseline', before),
      ...trainedOnWarning('The candidate', after),
      ...doubtfulPickWarning(candidate.doubtfulPickCount),
      ...differentLabelsWarning(before, after),
    ],
  };
}
