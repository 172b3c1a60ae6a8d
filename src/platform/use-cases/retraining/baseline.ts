// What a retraining starts from.
import { quote } from '../../../formats/base/errors.js';
import { PlatformError } from '../../base/errors.js';
import { cleanModelName } from '../../base/model-name.js';
import type { Reader } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import { referenceOf, requireModel } from '../models/references.js';
import { RETRAINING_REPORT } from './stored-json.js';

/** An uploaded version takes the corpus of the newest that has one. A trained one never takes another's. */
async function corpusIdOf(reader: Reader, baseline: Model): Promise<number | undefined> {
  const { id, name, taxonomyId, corpusId, readsListings, lastDocumentId } = baseline;
  if (corpusId !== null) return corpusId;
  if (readsListings && lastDocumentId === 0) return undefined;
  const isUploaded = await reader.vocabulary.count({ where: { model: { id }, statisticsFileId: null } });
  const where = { name, taxonomyId, corpusId: { not: null } };
  const other = isUploaded ? await reader.model.findFirst({ where, orderBy: { id: 'desc' } }) : null;
  if (other?.corpusId) return other.corpusId;
  const cause = isUploaded
    ? `No version of ${quote(name)} has a corpus in its taxonomy`
    : `The corpus of ${referenceOf(baseline)} has been deleted`;
  throw new PlatformError('INVALID_INPUT', `${cause}. Train a version on a corpus, and promote it.`, 'name');
}

/** The production version, and what it learns from. */
export async function findBaseline(reader: Reader, name: string) {
  const baseline = await requireModel(reader, cleanModelName(name));
  const taxonomyId = baseline.readsListings ? baseline.taxonomyId : undefined;
  return { baseline, origin: { corpusId: await corpusIdOf(reader, baseline), taxonomyId } };
}

export type Plan = Awaited<ReturnType<typeof findBaseline>>;

/** Changes with all that a retraining learns from or is compared on. */
export async function dataStampOf(reader: Reader, { baseline, origin }: Plan, testCorpusId?: number) {
  const { taxonomyId } = baseline;
  const corpora = await reader.corpus.findMany({
    where: { id: { in: [origin.corpusId ?? [], testCorpusId ?? []].flat() } },
    select: { id: true, revision: true },
    orderBy: { id: 'asc' },
  });
  const taxonomy = await reader.taxonomy.findUnique({ where: { id: taxonomyId }, select: { version: true } });
  const listings =
    origin.taxonomyId !== undefined &&
    (await reader.listing.aggregate({ where: { taxonomyId }, _count: true, _max: { updatedAt: true } }));
  return JSON.stringify([corpora, taxonomy, listings]);
}

/**
 * Whether the name's newest version came from retraining on this very data. Doing so again would store a copy, and undo a
 * rollback. But a version in production that was compared on withheld documents has yet to learn those.
 */
export async function wouldRepeat(
  reader: Reader,
  { baseline }: Plan,
  dataStamp: string,
  hasTestCorpus: boolean,
) {
  const newest = await reader.model.findFirst({ where: { name: baseline.name }, orderBy: { id: 'desc' } });
  if (!newest || (newest.id === baseline.id && !hasTestCorpus)) return false;
  const job = await reader.job.findFirst({ where: { modelId: newest.id, kind: 'RETRAIN' } });
  return job?.retraining != null && RETRAINING_REPORT.read(job.retraining).dataStamp === dataStamp;
}
