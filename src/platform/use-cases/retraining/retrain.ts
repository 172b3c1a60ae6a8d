// Trains a name again as its production version was trained, and promotes the result unless it is worse.
import { collect, type LabelledDocument } from '../../../engine/base.js';
import { compare, freshSample, judge, trainedOnTest } from '../../../engine/evaluate.js';
import { settingsFromStored, type Model as EngineModel } from '../../../engine/model.js';
import { quote } from '../../../formats/base/errors.js';
import { hashText } from '../../../formats/base/identity.js';
import { PlatformError } from '../../base/errors.js';
import { cleanModelName } from '../../base/model-name.js';
import type { Services } from '../../caches/services.js';
import type { Reader, Transaction } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { withCorpusFor } from '../corpora/training-documents.js';
import { pointAlias } from '../models/aliases.js';
import { findModel, PRODUCTION, referenceOf, requireModel } from '../models/references.js';
import { storeModel } from '../models/store-model.js';
import { learn, withSource, type SourceDocument } from '../models/train-model.js';
import { RETRAINING_REPORT, type RetrainingReport } from './stored-json.js';
import { FEWEST_COMPARED, reportOn, tooFewReport } from './verdict.js';

export interface RetrainingRequest {
  readonly name: string;
  /** A corpus to compare on, in place of some of the new documents. */
  readonly testCorpusId?: number;
  /** For a schedule, which would otherwise store a version each night that nobody can judge. */
  readonly needsComparison?: boolean;
}

/** The production version, and what it learns from. One that was uploaded takes the corpus of the newest that has one. */
export async function findBaseline(reader: Reader, given: string) {
  const name = cleanModelName(given);
  const baseline = await requireModel(reader, name);
  const { taxonomyId, readsListings } = baseline;
  const where = { name, taxonomyId, corpusId: { not: null } };
  const corpusId =
    baseline.corpusId ??
    (readsListings ? null : (await reader.model.findFirst({ where, orderBy: { id: 'desc' } }))?.corpusId);
  if (corpusId == null && !readsListings)
    throw new PlatformError(
      'INVALID_INPUT',
      `No version of ${quote(name)} has a corpus to learn from. Train one on a corpus first.`,
      'name',
    );
  return {
    baseline,
    origin: { corpusId: corpusId ?? undefined, taxonomyId: readsListings ? taxonomyId : undefined },
  };
}

type Plan = Awaited<ReturnType<typeof findBaseline>>;

async function chooseTest(
  { database }: Services,
  { baseline, origin }: Plan,
  learnt: EngineModel,
  testCorpusId?: number,
) {
  if (testCorpusId === undefined) {
    const sample = await withSource(database, origin, ({ documents }) =>
      freshSample(learnt, documents, baseline.id),
    );
    return sample.test.length >= FEWEST_COMPARED ? sample : null;
  }
  const wasTrainedOn = trainedOnTest(learnt);
  const all = await withCorpusFor(database, testCorpusId, baseline, ({ documents }) => collect(documents));
  const test = all.filter(
    (document) => (document.labels.length > 0 || learnt.topics) && !wasTrainedOn(document),
  );
  return test.length >= FEWEST_COMPARED ? { test, withheld: test } : null;
}

async function* without(documents: AsyncIterable<SourceDocument>, withheld: readonly LabelledDocument[]) {
  const hashes = new Set(withheld.map(hashText));
  for await (const document of documents) if (!hashes.has(hashText(document))) yield document;
}

export async function retrain(
  services: Services,
  request: RetrainingRequest,
  context: WorkContext,
): Promise<RetrainingReport> {
  const { database, models, trees, openEncoder } = services;
  const plan = await findBaseline(database.read, request.name);
  const { baseline, origin } = plan;
  const loaded = await models.load(baseline.id);
  context.onProgress({ fraction: 0, stage: 'Choosing documents to compare on' });
  const chosen = await chooseTest(services, plan, loaded.trained, request.testCorpusId);
  let report = tooFewReport(baseline, null);
  const saveReport = (transaction: Transaction) =>
    transaction.job.updateMany({
      where: { id: context.jobId ?? 0 },
      data: { retraining: RETRAINING_REPORT.write(report) },
    });
  if (!chosen && request.needsComparison) {
    await context.commit((transaction) =>
      saveReport(transaction).then(() => ({ warnings: [report.message] })),
    );
    return report;
  }

  const learnt = await withSource(database, origin, (source) =>
    learn(
      { ...source, documents: without(source.documents, chosen?.withheld ?? []) },
      settingsFromStored(baseline.settings),
      { ...context, openEncoder },
    ),
  );
  const { placement } = loaded.placedIn(await trees.tree(baseline.taxonomyId));
  const wasTrainedOn = trainedOnTest(learnt.trained);
  const test = chosen?.test.filter((document) => !wasTrainedOn(document)) ?? [];
  const comparison =
    test.length >= FEWEST_COMPARED &&
    compare(
      await judge(loaded.trained, test, { placement, openEncoder }),
      await judge(learnt.trained, test, { openEncoder }),
    );

  async function afterwards(transaction: Transaction, candidate: Model): Promise<void> {
    const isStillProduction = (await findModel(transaction, baseline.name))?.id === baseline.id;
    report = comparison
      ? reportOn(baseline, candidate, comparison, isStillProduction)
      : tooFewReport(baseline, candidate);
    if (report.outcome === 'PROMOTED') await pointAlias(transaction, candidate, PRODUCTION);
    await saveReport(transaction);
  }
  const hasFit = await database.read.thresholdFit.count({ where: { modelId: baseline.id } });
  const warnings = [
    ...learnt.warnings,
    ...(hasFit
      ? [`The thresholds that were fitted for ${referenceOf(baseline)} do not carry over. Fit them again.`]
      : []),
  ];
  const newModel = {
    ...learnt,
    warnings,
    name: baseline.name,
    readsListings: origin.taxonomyId !== undefined,
    afterwards,
  };
  await storeModel(database, newModel, context);
  return report;
}
