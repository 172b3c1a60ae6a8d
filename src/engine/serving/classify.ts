import type { TextInput } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { JUDGED_RANKS } from '../evaluation/outcome.js';
import { openCountOf, representativesWithin } from '../evaluation/placement.js';
import type { Model } from '../model/model.js';
import { checkAnswerOptions, cutoffsOf, DEFAULT_TOP } from './answer-options.js';
import { AnswerReader } from './answer-reader.js';
import type { AnswerOptions, Classification } from './classification.js';
import { abstainWhereClosed } from './closed-answers.js';
import { answerWithMachines } from './machine-answers.js';
import { answerWithNames } from './name-answers.js';
import { hasNamedCategories } from './named-suggestions.js';
import type { ServingContext } from './serving-context.js';

/** The answers hold the placement's own path arrays, so a caller can look them up by identity. */
export async function classifyIn(
  context: ServingContext,
  model: Model,
  texts: readonly TextInput[],
  options: AnswerOptions & WithEncoders & { readonly threads?: number },
): Promise<Classification[]> {
  checkAnswerOptions(model, options);
  const { placement } = context;
  const { top = DEFAULT_TOP, within, targetPrecision, threads, openEncoder } = options;
  const cutoffs = cutoffsOf(context, model, options);
  const representatives = within ? representativesWithin(placement, within) : placement.representatives;
  const openCount = openCountOf(representatives, placement.paths.length);
  // A fallback is worked out from the same number of suggestions, whatever `top` is.
  const wanted = cutoffs.minProbability + cutoffs.minForTarget > 0 ? Math.max(top, JUDGED_RANKS) : top;
  const rankedCount = model.supportsProbabilities ? Math.max(Math.min(wanted, openCount), 1) : 1;

  const answer = hasNamedCategories(model, placement) ? answerWithNames : answerWithMachines;
  const answers = await answer(context, model, texts, {
    top: rankedCount,
    representatives,
    threads,
    openEncoder,
  });
  const read = new AnswerReader(model, placement, cutoffs, { top, within, targetPrecision }).readAll(answers);
  // A topic does not compete with the others, so closing one gives none of them its texts.
  if (model.topics) return read;
  await abstainWhereClosed(
    read,
    texts,
    answers.openTotals,
    placement,
    options,
    async (doubtful, reopened) => {
      const request = { top: 1, representatives: reopened, threads, openEncoder };
      return (await answer(context, model, doubtful, request)).categories;
    },
  );
  return read;
}
