// Where a listing is filed, who decided that, and whether it waits for review.
import type { Listing } from '../../database/generated/client.js';

export const FILERS = ['MODEL', 'RULE', 'PARTNER', 'REVIEWER'] as const;
export type Filer = (typeof FILERS)[number];

export const REVIEW_REASONS = ['HELD_BY_RULE', 'CLOSED_CATEGORY', 'TEXT_CHANGED', 'RETURNED'] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

/** The `certainty` of a probability of 1. */
export const FULL_CERTAINTY = 1_000_000;

/** The account and taxonomy that a listing belongs to. An external id is unique within such a pair. */
export type Owner = Pick<Listing, 'accountId' | 'taxonomyId'>;

export const KEY = ['accountId', 'taxonomyId', 'externalId'] as const;
/** The fields that the owner sees. A change to one of them enters the feed of changes. */
export const SHOWN = [
  'text',
  'title',
  'description',
  'attributes',
  'metadata',
  'published',
  'withdrawn',
  'categoryId',
  'filer',
  'reviewReason',
  'publishesAfterReview',
] as const;
export const STATE = [
  ...SHOWN,
  'textHash',
  'modelId',
  'certainty',
  'ruleId',
  'reviewer',
  'reviewerName',
  'decidedText',
] as const;

export type ListingState = Pick<Listing, (typeof KEY | typeof STATE)[number]>;

/** All that one decision sets. */
export interface Place extends Pick<
  Listing,
  'categoryId' | 'filer' | 'certainty' | 'ruleId' | 'reviewReason' | 'reviewer' | 'reviewerName'
> {
  readonly isHeld: boolean;
}

export const UNFILED: Place = {
  categoryId: null,
  filer: null,
  certainty: null,
  ruleId: null,
  reviewReason: null,
  reviewer: null,
  reviewerName: null,
  isHeld: false,
};

export const isHeld = ({ publishesAfterReview }: ListingState): boolean => publishesAfterReview !== null;

export const isFiledByPerson = ({ filer }: Pick<Listing, 'filer'>): boolean =>
  filer === 'PARTNER' || filer === 'REVIEWER';

export function placeOf(listing: ListingState): Place {
  const { categoryId, filer, certainty, ruleId, reviewReason, reviewer, reviewerName } = listing;
  return {
    categoryId,
    filer,
    certainty,
    ruleId,
    reviewReason,
    reviewer,
    reviewerName,
    isHeld: isHeld(listing),
  };
}

/** A held listing stays unpublished, and remembers its owner's wish. */
export function withPublishing(
  listing: ListingState,
  isWanted: boolean,
  holds = isHeld(listing),
): ListingState {
  return { ...listing, published: isWanted && !holds, publishesAfterReview: holds ? isWanted : null };
}

export function placed(listing: ListingState, { isHeld: holds, ...place }: Place): ListingState {
  return withPublishing(
    { ...listing, ...place, decidedText: null },
    listing.publishesAfterReview ?? listing.published,
    holds,
  );
}
