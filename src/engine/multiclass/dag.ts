import { pairIndex } from './pairs.js';

/** The decision DAG of Platt, Cristianini and Shawe-Taylor (2000): each of k − 1 SVMs removes one class. */
export function walkDag(classCount: number, pairMargin: (pair: number) => number): number {
  let survivor = 0;
  for (let challenger = 1; challenger < classCount; challenger++) {
    if (pairMargin(pairIndex(survivor, challenger)) < 0) survivor = challenger;
  }
  return survivor;
}
