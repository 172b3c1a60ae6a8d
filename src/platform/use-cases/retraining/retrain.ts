// Trains a name again as its production version was trained, and promotes the result unless it is worse.
import { collect, type LabelledDocument } from '../../../engine/base.js';
import { compare, freshSample, judge, trainedOnTest } from '../../../engine/evaluate.js';
import { settingsFromStored, type Model as EngineModel } from '../../../engine/model.js';
import { hashText } from '../../../formats/base/identity.js';
import type { Services } from '../../caches/services.js';
import type { Transaction } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { withCorpusFor } from '../corpora/training-documents.js';
import { pointAlias } from '../models/aliases.js';
import { findModel, PRODUCTION, referenceOf } from '../models/references.js';
import { storeModel } from '../models/store-model.js';
import { learn, withSource, type SourceDocument } from '../models/train-model.js';
import { findByPath } from '../taxonomies/look-up.js';
import { dataStampOf, findBaseline, wouldRepeat, type Plan } from './baseline.js';
import { RETRAINING_REPORT, type RetrainingReport } from './stored-json.js';
import { FEWEST_COMPARED, reportOn, tooFewReport, unchangedReport } from './verdict.js';

export interface RetrainingRequest {
  readonly name: string;
  /** A corpus to compare on, in place of some of the new documents. */
  readonly testCorpusId?: number;
  /** For a schedule, which would otherwise store a version each night that nobody can judge. */
  readonly needsComparison?: boolean;
}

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
  const test = await withCorpusFor(database, testCorpusId, baseline, async ({ documents, modelTree }) =>
    // Both versions would miss a label of another tree, and so pass as equally good.
    (await collect(documents)).filter(
      (document) =>
        (document.labels.length > 0 || learnt.topics) &&
        document.labels.every((label) => findByPath(modelTree, label)) &&
        !wasTrainedOn(document),
    ),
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
  const { testCorpusId, needsComparison } = request;
  const dataStamp = await dataStampOf(database.read, plan, testCorpusId);
  const isRepeat =
    needsComparison && (await wouldRepeat(database.read, plan, dataStamp, testCorpusId !== undefined));
  const chosen = isRepeat ? null : await chooseTest(services, plan, loaded.trained, testCorpusId);
  let report = isRepeat ? unchangedReport(baseline) : tooFewReport(baseline, null);
  const saveReport = (transaction: Transaction) =>
    transaction.job.updateMany({
      where: { id: context.jobId ?? 0 },
      data: { retraining: RETRAINING_REPORT.write({ ...report, dataStamp }) },
    });
  if (!chosen && needsComparison) {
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
    ...(comparison ? comparison.warnings : []),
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
