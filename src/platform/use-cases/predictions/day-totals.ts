import type { WordCensus } from '../../../engine/inspect.js';
import type { Transaction } from '../../database/database.js';
import type { Classification } from './classification.js';
import { confidenceOf } from './apply-rules.js';
import { CATEGORY_COUNTS } from './stored-json.js';

const DAY_MS = 86_400_000;

export const dayOf = (time: Date): number => Math.floor(time.getTime() / DAY_MS);
export const startOf = (day: number): Date => new Date(day * DAY_MS);

/** Adds new answers of one version to its totals for today, and returns those. */
export async function tallyDay(
  transaction: Transaction,
  answers: readonly Classification[],
  words: WordCensus,
) {
  if (answers.length === 0) return null;
  const key = { modelId: answers[0].model.id, day: dayOf(new Date()) };
  const where = { modelId_day: key };
  const before = await transaction.modelDay.findUnique({ where });
  const categoryCounts = before ? CATEGORY_COUNTS.read(before.categoryCounts) : {};
  for (const { suggestions } of answers) {
    const id = suggestions.at(0)?.category.id;
    if (id !== undefined) categoryCounts[id] = id in categoryCounts ? categoryCounts[id] + 1 : 1;
  }
  const totals = {
    volume: (before?.volume ?? 0) + answers.length,
    abstentionCount:
      (before?.abstentionCount ?? 0) +
      answers.filter(({ abstention }) => abstention && abstention !== 'HELD_BY_RULE').length,
    confidenceSum: answers.reduce((sum, answer) => sum + confidenceOf(answer), before?.confidenceSum ?? 0),
    wordCount: (before?.wordCount ?? 0) + words.wordCount,
    unknownWordCount: (before?.unknownWordCount ?? 0) + words.unknownCount,
    categoryCounts: CATEGORY_COUNTS.write(categoryCounts),
  };
  return transaction.modelDay.upsert({ where, create: { ...key, ...totals }, update: totals });
}
