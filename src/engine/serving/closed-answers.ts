// A sofa is no toy just because Sofas has been retired. So where a closed category would have won, the model abstains.
import type { TextInput } from '../base/document.js';
import { CLOSED, representativesWithin, type Placement } from '../evaluation/placement.js';
import type { AnswerOptions, Classification } from './classification.js';

/** In place. `winnersAmong` gives each text's best category with these representatives. */
export async function abstainWhereClosed(
  answers: Classification[],
  texts: readonly TextInput[],
  openTotals: Float64Array | undefined,
  { paths, representatives }: Placement,
  { within }: AnswerOptions,
  winnersAmong: (texts: TextInput[], representatives: Int32Array) => Promise<Int32Array>,
): Promise<void> {
  if (!representatives?.includes(CLOSED)) return;
  const doubtful: number[] = [];
  answers.forEach(({ suggestions }, at) => {
    const best = suggestions.at(0)?.probability ?? 1;
    // A closed category has no more than the open ones leave.
    if (best < 1 - Math.max(best, openTotals?.[at] ?? 0)) doubtful.push(at);
  });
  if (doubtful.length === 0) return;
  const reopened = representatives.map((each, category) => (each === CLOSED ? category : each));
  const winners = await winnersAmong(
    doubtful.map((at) => texts[at]),
    within ? representativesWithin({ paths, representatives: reopened }, within) : reopened,
  );
  doubtful.forEach((at, row) => {
    if (representatives[winners[row]] === CLOSED)
      answers[at] = {
        ...answers[at],
        category: null,
        probability: null,
        fallback: null,
        abstention: 'CLOSED_CATEGORY',
      };
  });
}
