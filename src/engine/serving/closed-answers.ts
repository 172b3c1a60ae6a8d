// A sofa is no toy just because Sofas has been retired. So where a closed category would have won, the model abstains.
import type { TextInput } from '../base/document.js';
import { CLOSED, representativesWithin, type Placement } from '../evaluation/placement.js';
import type { AnswerOptions, Classification } from './classification.js';

/** From this probability on, no other category can have more. */
const MAJORITY = 0.5;

/** In place. `winnersAmong` gives each text's best category with these representatives. */
export async function abstainWhereClosed(
  answers: Classification[],
  texts: readonly TextInput[],
  { paths, representatives }: Placement,
  { within }: AnswerOptions,
  winnersAmong: (texts: TextInput[], representatives: Int32Array) => Promise<Int32Array>,
): Promise<void> {
  if (!representatives?.includes(CLOSED)) return;
  const doubtful = [...answers.keys()].filter(
    (at) => (answers[at].suggestions.at(0)?.probability ?? 1) < MAJORITY,
  );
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
