// Refuses SVMs that would be too many or too large, before any is trained.
import { checkSize } from '../base/size-limits.js';
import type { Settings } from '../settings/fields.js';
import { pairCount } from './multiclass/pairs.js';

export const FEWER_PAIRS = 'Use structure TWO_STAGE with smaller groups, or multiclass ONE_VS_ALL.';

export function checkKernelRows(rowCount: number, { solver }: Settings): void {
  if (solver !== 'SMO') return;
  const advice =
    'Use the LINEAR kernel with COORDINATE_DESCENT, or imbalance EVEN_SAMPLE with a smaller sampleSize.';
  checkSize('kernelRows', rowCount, 'A kernel SVM on this corpus', advice, 'kernel');
}

export function checkPairCount(size: number, { multiclass }: Settings): void {
  if (multiclass !== 'ONE_VS_ALL')
    checkSize(
      'pairs',
      pairCount(size),
      () => `${multiclass} among ${size.toLocaleString('en')} categories`,
      FEWER_PAIRS,
      'multiclass',
    );
}

export const dependsOnCorpusSize = ({ structure, solver }: Settings): boolean =>
  structure === 'FLAT' || solver === 'SMO';

/** The checks that need only the numbers of documents and categories. */
export function checkCorpusSize(documentCount: number, categoryCount: number, settings: Settings): void {
  if (settings.structure === 'FLAT') checkPairCount(categoryCount, settings);
  if (settings.imbalance !== 'DOWN_SIZE' && settings.imbalance !== 'EVEN_SAMPLE')
    checkKernelRows(documentCount, settings);
}
