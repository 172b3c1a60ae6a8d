// The answers of a model that knows some or all of its categories only by name.
import type { TextInput } from '../base/document.js';
import { Ranking } from '../base/ranking.js';
import type { ScoredCategory } from '../evaluation/outcome.js';
import { openCountOf } from '../evaluation/placement.js';
import { EMPTY_TEXT, emptyAnswers, EXCLUDED_CATEGORY, writeRanking, type Answers } from '../kinds/answers.js';
import { MergedRanking } from '../kinds/single-label/scoring/merged-ranking.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import type { Memory, NameParameters } from '../names/parameters.js';
import { toProbabilities } from '../names/probabilities.js';
import { rankInto } from '../names/ranked.js';
import { hasWords } from '../text/tokenizer.js';
import { answerWithMachines, type RankingRequest } from './machine-answers.js';
import { visitNameScores } from './name-scores.js';
import { visitJoined, WINNER_PROBABILITY, type Joining, type Suggestions } from './named-suggestions.js';
import type { ServingContext } from './serving-context.js';

async function answerFromMemory(
  { placement }: ServingContext,
  model: Model,
  texts: readonly TextInput[],
  { top, representatives, openEncoder }: RankingRequest,
): Promise<Answers> {
  const { matching, memory } = model.names as NameParameters & { memory: Memory };
  const answers = emptyAnswers(texts.length, top);
  texts.forEach(
    (text, at) => hasWords(text, model.tokenizerVersion) || (answers.categories[at * top] = EMPTY_TEXT),
  );
  const [ranking, merged] = [new Ranking(top), representatives && new MergedRanking(representatives)];
  await visitNameScores(model, placement, texts, openEncoder, (scores, at) => {
    rankInto(merged ?? ranking, toProbabilities(scores, matching.weights, memory.calibration));
    merged?.rankInto(ranking);
    writeRanking(answers, at, ranking);
  });
  return answers;
}

function suggestionsIn(
  { top, categories, probabilities, assigned }: Answers,
  text: number,
  model: Model,
): Suggestions {
  const ranked = Array.from({ length: categories[text * top] < 0 ? 0 : top }, (_, rank): ScoredCategory => [
    categories[text * top + rank],
    model.supportsProbabilities ? probabilities[text * top + rank] : WINNER_PROBABILITY,
  ]);
  return { ranked, assigned: assigned?.[text] };
}

async function answerBesideMachines(
  context: ServingContext,
  model: Model,
  texts: readonly TextInput[],
  request: RankingRequest,
): Promise<Answers> {
  const learntCount = machineCategoryCount(model);
  const representatives = request.representatives?.slice(0, learntCount) ?? null;
  const top = Math.max(Math.min(request.top, openCountOf(representatives, learntCount)), 1);
  const open = await answerWithMachines(context, model, texts, { ...request, top, representatives });
  // Closing a category or asking within a branch must not make the machines look doubtful.
  const all = representatives
    ? await answerWithMachines(context, model, texts, { ...request, top: 1, representatives: null })
    : open;
  const cases = texts.map((text, at): Joining => ({
    text,
    fromMachines: suggestionsIn(open, at, model),
    probability: suggestionsIn(all, at, model).ranked.at(0)?.[1] ?? 0,
  }));

  const answers = emptyAnswers(texts.length, request.top);
  const assigned: Suggestions['assigned'][] = [];
  texts.forEach((_, at) => (answers.categories[at * request.top] = open.categories[at * top]));
  await visitJoined(model, context.placement, cases, request, (joined, at) => {
    // Only a text without known terms has fewer suggestions than were asked for.
    for (let rank = 0; rank < request.top; rank++) {
      const [category, probability] = joined.ranked.at(rank) ?? [EXCLUDED_CATEGORY, 0];
      answers.categories[at * request.top + rank] = category;
      answers.probabilities[at * request.top + rank] = probability;
    }
    assigned[at] = joined.assigned;
  });
  return model.topics ? { ...answers, assigned } : answers;
}

export const answerWithNames: typeof answerWithMachines = (context, model, texts, request) =>
  (model.parameters ? answerBesideMachines : answerFromMemory)(context, model, texts, request);
