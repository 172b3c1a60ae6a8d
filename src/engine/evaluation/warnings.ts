// Why a figure may not be what a model achieves on new, ordinary documents.
import type { Judgement, Outcome } from './outcome.js';

const shareText = (count: number, total: number): string =>
  `${count.toLocaleString('en')} of these ${total.toLocaleString('en')} documents`;

export function trainedOnWarning(subject: string, outcomes: readonly Outcome[]): string[] {
  const { length } = outcomes.filter(({ wasTrainedOn }) => wasTrainedOn);
  return length > 0
    ? [`${subject} was trained on ${shareText(length, outcomes.length)}, which flatters it.`]
    : [];
}

export function doubtfulPickWarning(count = 0): string[] {
  return count > 0
    ? [
        `Test documents that were picked as doubtful: ${count.toLocaleString('en')}. They are harder than the rest, so the figures are biased. For fair ones, test on documents that are picked at random.`,
      ]
    : [];
}

function unknownLabelWarning({ categories, outcomes }: Judgement): string[] {
  const { length } = outcomes.filter(({ actual }) => actual.some((at) => categories[at].group === null));
  const share = shareText(length, outcomes.length);
  return length > 0 ? [`The model has not learnt the category of ${share}, which count as mistakes.`] : [];
}

export const evaluationWarnings = (judgement: Judgement): string[] => [
  ...trainedOnWarning('The model', judgement.outcomes),
  ...unknownLabelWarning(judgement),
  ...doubtfulPickWarning(judgement.doubtfulPickCount),
];
