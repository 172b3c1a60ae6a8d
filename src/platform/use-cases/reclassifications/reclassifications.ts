import { checkAnswerOptions } from '../../../engine/classify.js';
import { may, type Viewer } from '../../access/scopes.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Job, Move, Prisma, Reclassification } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import { submitJob } from '../../jobs/jobs.js';
import { requireModel } from '../models/references.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import type { Services } from '../../caches/services.js';
import { DRAFT_RULE, type Rule } from '../../database/rule-row.js';
import { checkRule, type RuleFields } from '../rules/check-rule.js';
import { accountsAmong, positionOf } from '../rules/rules.js';
import { reclassificationJob } from './reclassify-job.js';
import { ANSWER_OPTIONS, type ThresholdAnswerOptions } from './stored-json.js';

const ownOf = (viewer: Viewer) => (may(viewer, 'MANAGE') ? {} : { accountId: viewer.accountId });

export function maySeeReclassification(viewer: Viewer, { accountId }: Reclassification): boolean {
  return may(viewer, 'MANAGE') || accountId === viewer.accountId;
}

function jobFor({ id, modelId, accountId }: Reclassification, applies: boolean) {
  const input = { reclassificationId: id, applies };
  return { input, modelId, accountId, reclassification: { connect: { id } } };
}

/** A rule to preview, and where it would stand in the list. */
interface RuleDraft {
  readonly rule: RuleFields;
  readonly beforeId?: number;
}

async function checkDraft(
  { trees }: Services,
  transaction: Transaction,
  taxonomyId: number,
  { rule, beforeId }: RuleDraft,
): Promise<Rule> {
  const checked = checkRule(
    rule,
    await trees.tree(taxonomyId, transaction),
    await accountsAmong(transaction, [rule]),
  );
  return {
    ...checked,
    id: 0,
    taxonomyId,
    position: (await positionOf(transaction, taxonomyId, beforeId)) - 0.5,
  };
}

/** Queues the preview, for the viewer's own listings or, for MANAGE, those of one account or of all. */
export function startReclassification(
  services: ServicesWithQueue,
  viewer: Viewer,
  request: { model: string; accountId?: number; answerOptions: ThresholdAnswerOptions; draft?: RuleDraft },
): Promise<Job> {
  const { answerOptions, accountId = ownOf(viewer).accountId } = request;
  return submitJob(services, reclassificationJob, async (transaction) => {
    const model = await requireModel(transaction, request.model);
    checkAnswerOptions(model, answerOptions);
    if (accountId !== undefined)
      found(await transaction.account.findUnique({ where: { id: accountId } }), 'account', 'accountId');
    const last = await transaction.listing.findFirst({ orderBy: { id: 'desc' }, select: { id: true } });
    const data = {
      accountId,
      taxonomyId: model.taxonomyId,
      modelId: model.id,
      answerOptions: ANSWER_OPTIONS.write(answerOptions),
      draftRule:
        request.draft &&
        DRAFT_RULE.write(await checkDraft(services, transaction, model.taxonomyId, request.draft)),
      lastListingId: last?.id ?? 0,
    };
    return jobFor(await transaction.reclassification.create({ data }), false);
  });
}

async function idleReclassification(transaction: Transaction, viewer: Viewer, id: number) {
  const row = await transaction.reclassification.findFirst({
    where: { id, ...ownOf(viewer) },
    include: { job: true },
  });
  const reclassification = found(row, 'reclassification');
  if (reclassification.job && !reclassification.job.finishedAt)
    throw new PlatformError('IN_USE', 'The reclassification’s job has not finished.', 'id');
  return reclassification;
}

export function applyReclassification(services: ServicesWithQueue, viewer: Viewer, id: number): Promise<Job> {
  return submitJob(services, reclassificationJob, async (transaction) => {
    const reclassification = await idleReclassification(transaction, viewer, id);
    const refuse = (reason: string) => new PlatformError('INVALID_INPUT', reason, 'id');
    if (reclassification.draftRule !== null)
      throw refuse('This is the preview of a rule. Create the rule, and then start a reclassification.');
    if (reclassification.stage === 'NEW')
      throw refuse('The reclassification’s preview did not finish. Start a new reclassification.');
    if (reclassification.stage === 'APPLIED') throw refuse('The reclassification has already been applied.');
    if (reclassification.modelId === null)
      throw refuse('The reclassification’s model version has been deleted.');
    return jobFor(reclassification, true);
  });
}

export async function deleteReclassification(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    await idleReclassification(transaction, viewer, id);
    await transaction.reclassification.delete({ where: { id } });
  });
}

export function listReclassifications({ read }: Database, viewer: Viewer) {
  return rowsOf<Reclassification, Prisma.ReclassificationWhereInput>(
    read.reclassification,
    ownOf(viewer),
    'desc',
  );
}

export function listMoves({ read }: Database, reclassificationId: number, applied?: boolean) {
  return rowsOf<Move, Prisma.MoveWhereInput>(read.move, { reclassificationId, applied }, 'asc');
}

/** How many listings go from each category to each other, most first. */
export async function countFlows({ read }: Database, reclassificationId: number) {
  const flows = await read.move.groupBy({
    by: ['fromId', 'toId', 'holds'],
    where: { reclassificationId },
    _count: true,
  });
  return flows
    .map(({ _count: count, ...ends }) => ({ ...ends, count }))
    .sort((a, b) => b.count - a.count || (a.fromId ?? 0) - (b.fromId ?? 0) || a.toId - b.toId);
}
