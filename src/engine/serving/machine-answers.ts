import type { TextInput } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { resolveThreads } from '../base/threads.js';
import { emptyAnswers, NO_KNOWN_TERMS, type Answers } from '../kinds/answers.js';
import type { Model } from '../model/model.js';
import { encodeTexts } from './encode-texts.js';
import { answerOnThreads } from './pool.js';
import type { AnswerRequest } from './requests.js';
import type { ServingContext } from './serving-context.js';

/** A linear model reads fewer texts in less time than threads take to start, and its encoder has threads of its own. */
const FEW_BESIDE_ENCODER = 6000;

export interface RankingRequest extends WithEncoders, Pick<AnswerRequest, 'top' | 'representatives'> {
  readonly threads?: number;
}

function threadsFor({ parameters, settings }: Model, textCount: number, threads?: number): number {
  const areFew = parameters?.meaning && settings.kernel === 'LINEAR' && textCount < FEW_BESIDE_ENCODER;
  return resolveThreads(threads ?? (areFew ? 1 : undefined));
}

/** The runs as one, in arrays that may be changed. */
function joinRuns(runs: readonly Answers[], textCount: number, top: number): Answers {
  if (runs.length === 1) return runs[0];
  const joined = emptyAnswers(textCount, top);
  const openTotals = new Float64Array(textCount);
  let slot = 0;
  for (const { categories, probabilities, openTotals: own = [] } of runs) {
    openTotals.set(own, slot / top);
    joined.categories.set(categories, slot);
    joined.probabilities.set(probabilities, slot);
    slot += categories.length;
  }
  const assigned = runs.flatMap((run) =>
    Array.from({ length: run.assigned ? run.categories.length / top : 0 }, (_, at) => run.assigned?.[at]),
  );
  return {
    ...joined,
    openTotals,
    doubts: runs.flatMap(({ doubts = [] }) => doubts),
    ...(assigned.length > 0 && { assigned }),
  };
}

/** Asks the words first, and then the encoder about the texts that they leave in doubt. */
export async function answerWithMachines(
  { thread }: ServingContext,
  model: Model,
  texts: readonly TextInput[],
  { top, representatives, threads, openEncoder }: RankingRequest,
): Promise<Answers> {
  async function answer(some: Pick<AnswerRequest, 'texts' | 'vectors'>): Promise<Answers> {
    const request = { ...some, top, representatives };
    const runs = await (thread?.answer(request) ??
      answerOnThreads(model, request, threadsFor(model, some.texts.length, threads)));
    return joinRuns(runs, some.texts.length, top);
  }
  const answers = await answer({ texts });
  const doubted = (answers.doubts ?? []).flatMap((isInDoubt, at) => (isInDoubt ? at : []));
  if (doubted.length === 0) return answers;
  const doubtedTexts = doubted.map((at) => texts[at]);
  const fused = await answer({
    texts: doubtedTexts,
    vectors: await encodeTexts(model, doubtedTexts, openEncoder),
  });
  const assigned = answers.assigned && [...answers.assigned];
  doubted.forEach((text, at) => {
    if (fused.categories[at * top] === NO_KNOWN_TERMS) return;
    answers.categories.set(fused.categories.subarray(at * top, (at + 1) * top), text * top);
    answers.probabilities.set(fused.probabilities.subarray(at * top, (at + 1) * top), text * top);
    if (assigned) assigned[text] = fused.assigned?.[at];
  });
  // The encoder has changed the probabilities that the totals came from.
  return { ...answers, assigned, openTotals: undefined };
}
