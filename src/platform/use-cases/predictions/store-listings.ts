// Stores listings that have just been classified, and weighs each answer against what a person has decided before.
import type { Reader, Transaction } from '../../database/database.js';
import { withAttributes } from '../../database/attributes-column.js';
import { withOwnerFields, type CleanListing } from '../listings/listing-fields.js';
import {
  isFiledByPerson,
  placed,
  UNFILED,
  type ListingState,
  type Owner,
} from '../listings/listing-state.js';
import { saveListings } from '../listings/save-listings.js';
import { rulesLetStand } from './apply-rules.js';
import type { Classification } from './classification.js';
import { DECIDED_TEXT, decidedTextOf, outlivesEdit } from './edits.js';
import { filedByAnswer, type Answers } from './filing.js';
import type { Answered } from './predictions.js';

const NEW_LISTING = {
  attributes: null,
  metadata: null,
  published: false,
  publishesAfterReview: null,
  withdrawn: false,
  modelId: null,
};

export interface Submission extends Answers {
  readonly owner: Owner;
  readonly listings: readonly CleanListing[];
  readonly isEdit: boolean;
  /** By listing id: the answer for the text that a person filed, where the listing now gets another text. */
  readonly decided: ReadonlyMap<number, Classification>;
}

/** The stored listings that a person filed, and that these would give another text. */
export async function findRewritten(reader: Reader, owner: Owner, listings: readonly CleanListing[]) {
  const hashes = new Map(listings.map(({ externalId, textHash }) => [externalId, textHash]));
  const where = { ...owner, externalId: { in: [...hashes.keys()] }, filedBy: 'PERSON' as const };
  return (await reader.listing.findMany({ where }))
    .filter(({ externalId, textHash }) => hashes.get(externalId) !== textHash)
    .map((row) => ({
      id: row.id,
      text: { ...decidedTextOf(row), attributes: withAttributes(row).attributes },
    }));
}

/** `decided` is the answer for the text that a person filed, where this is another text. It is missing if they filed it a moment ago. */
function filed(
  before: ListingState,
  submitted: ListingState,
  answer: Classification,
  decided: Classification | undefined,
  answers: Answers,
): ListingState {
  if (!isFiledByPerson(before)) return filedByAnswer(submitted, answer);
  const isRewritten = before.textHash !== submitted.textHash;
  const decidedText = isRewritten
    ? (DECIDED_TEXT.write(decidedTextOf(before)) as ListingState['decidedText'])
    : before.decidedText;
  const kept = { ...submitted, modelId: answer.model.id, decidedText };
  if (isRewritten && !outlivesEdit(kept, decided, answer))
    return filedByAnswer({ ...submitted, reviewReason: submitted.reviewReason ?? 'TEXT_CHANGED' }, answer);
  return before.filer === 'REVIEWER' || rulesLetStand(kept, answers)
    ? kept
    : filedByAnswer(submitted, answer);
}

/** Creates or updates the listings. If two have the same external id, the later one wins. */
export async function storeListings(transaction: Transaction, submission: Submission): Promise<Answered[]> {
  const { owner, listings, answers, isEdit } = submission;
  const where = { ...owner, externalId: { in: listings.map(({ externalId }) => externalId) } };
  const stored = new Map((await transaction.listing.findMany({ where })).map((row) => [row.externalId, row]));
  const latest = new Map<string, { submitted: ListingState; answer: Classification }>();
  listings.forEach(({ attributes, metadata, published, ...words }, at) => {
    const before =
      latest.get(words.externalId)?.submitted ??
      stored.get(words.externalId) ??
      placed({ ...owner, ...NEW_LISTING, ...words } as ListingState, UNFILED);
    const edited = { ...before, ...words, withdrawn: isEdit && before.withdrawn };
    latest.set(words.externalId, {
      submitted: withOwnerFields(edited, { attributes, metadata, published }),
      answer: answers[at],
    });
  });

  const revisions = [...latest].map(([externalId, { submitted, answer }]) => {
    const before = stored.get(externalId);
    const after = before
      ? filed(before, submitted, answer, submission.decided.get(before.id), submission)
      : filedByAnswer(submitted, answer);
    return { before, after };
  });
  const ids = await saveListings(transaction, revisions);
  const byExternalId = new Map(revisions.map(({ after }, at) => [after.externalId, ids[at]]));
  return listings.map(({ externalId, textHash }, at) => ({
    listingId: byExternalId.get(externalId) as number,
    textHash,
    answer: answers[at],
  }));
}
