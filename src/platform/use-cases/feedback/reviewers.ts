// Tells reviewers apart, so that they get different listings and none overwrites another unawares.
import { showPath } from '../../../engine/base.js';
import { quote } from '../../../formats/base/errors.js';
import { cleanName } from '../../../formats/base/names.js';
import type { Viewer } from '../../access/scopes.js';
import { PlatformError } from '../../base/errors.js';
import { categoryIn, type Tree } from '../../caches/tree.js';
import type { Listing } from '../../database/generated/client.js';
import { UNFILED, type Place } from '../listings/listing-state.js';

/** A reviewer is a key or, where people share one, a session of that key. */
export function reviewerOf({ keyId }: Viewer, session?: string | null): string {
  return [keyId ?? 'admin', session == null ? '' : cleanName(session, 'session')].join(':');
}

export function reviewedPlace(categoryId: number, viewer: Viewer, session?: string | null): Place {
  return {
    ...UNFILED,
    categoryId,
    filer: 'REVIEWER',
    reviewer: reviewerOf(viewer, session),
    reviewerName: viewer.keyName,
  };
}

/** What has happened to a listing, for someone whose view of it is out of date. */
export function describePlace({ categoryId, filer, reviewerName }: Listing, tree: Tree): string {
  if (categoryId === null) return 'The listing waits for review.';
  const who =
    reviewerName === null ? `A ${filer?.toLowerCase()}` : `A reviewer with the key ${quote(reviewerName)}`;
  return `${who} has filed the listing under ${quote(showPath(categoryIn(tree, categoryId).path))}.`;
}

/** Refuses to replace what another reviewer has decided, since the listing has left the queue with that. */
export function requireUndecided(listing: Listing, categoryId: number, reviewer: string, tree: Tree): void {
  const isOthers = listing.reviewer !== null && listing.reviewer !== reviewer && listing.certainty === null;
  if (isOthers && listing.categoryId !== categoryId)
    throw new PlatformError(
      'CONFLICT',
      `${describePlace(listing, tree)} To change that decision, refile the listing.`,
    );
}
