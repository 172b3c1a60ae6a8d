import { countWords } from '../../../engine/inspect.js';
import type { Collection } from '../../database/collection.js';
import type { Database, Reader } from '../../database/database.js';
import type { Model, ModelDay } from '../../database/generated/client.js';
import type { Services } from '../../caches/services.js';
import { dayOf, startOf } from '../predictions/day-totals.js';
import { sharesOf } from '../predictions/drift.js';
import { withAttributes } from '../../database/attributes-column.js';

/** How many of a day's newest listings are read. That is enough to show the day's frequent unknown words. */
const SAMPLED_LISTINGS = 5000;

export type DayReport = Awaited<ReturnType<typeof reportDays>>[number];

async function reportDays(reader: Reader, model: Model, rows: readonly ModelDay[]) {
  const reviews = await reader.feedback.groupBy({
    by: ['day', 'wasRight'],
    where: { modelId: model.id, status: 'ACCEPTED', day: { in: rows.map(({ day }) => day) } },
    _count: true,
  });
  return rows.map((row) => {
    const count = (wasRight: boolean): number =>
      reviews.find((each) => each.day === row.day && each.wasRight === wasRight)?._count ?? 0;
    const reviewedCount = count(true) + count(false);
    return {
      ...row,
      model,
      date: startOf(row.day),
      ...sharesOf({ ...row, model }),
      reviewedCount,
      reviewedAccuracy: reviewedCount > 0 ? count(true) / reviewedCount : null,
    };
  });
}

/** The days on which the version made predictions, newest first. */
export function listDays({ read }: Database, model: Model): Collection<DayReport> {
  return {
    slice: async ({ after, limit }) => {
      const where = { modelId: model.id, day: { lt: after } };
      const rows = await read.modelDay.findMany({ where, orderBy: { day: 'desc' }, take: limit });
      return (await reportDays(read, model, rows)).map((item) => ({ key: item.day, item }));
    },
    count: () => read.modelDay.count({ where: { modelId: model.id } }),
  };
}

/**
 * The day's words that the model does not know. They are read from the listings, not stored, so an erased listing
 * leaves no word behind.
 */
export async function unknownWordsOf({ database, models }: Services, { modelId, day }: DayReport) {
  const predictions = await database.read.prediction.findMany({
    where: { modelId, createdAt: { gte: startOf(day), lt: startOf(day + 1) } },
    select: { textHash: true, listing: true },
    orderBy: { id: 'desc' },
    take: SAMPLED_LISTINGS,
  });
  const texts = predictions
    .filter(({ textHash, listing }) => listing.textHash === textHash)
    .map(({ listing }) => withAttributes(listing));
  return [...countWords((await models.load(modelId)).trained, texts).unknown]
    .map(([word, count]) => ({ word, count }))
    .sort((a, b) => b.count - a.count);
}

export const RECENT_DAYS = 30;

/** Leaves out the versions that have made no prediction lately. */
export async function recentVolumes(reader: Reader, modelIds: number[]) {
  const where = { modelId: { in: modelIds }, day: { gt: dayOf(new Date()) - RECENT_DAYS } };
  const sums = await reader.modelDay.groupBy({ by: 'modelId', where, _sum: { volume: true } });
  return sums.map(({ modelId, _sum: { volume } }) => ({ modelId, volume }));
}
