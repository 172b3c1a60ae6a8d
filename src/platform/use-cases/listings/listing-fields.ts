import type { Attributes, TextParts } from '../../../engine/base.js';
import {
  checkExternalId,
  cleanAttributes,
  cleanText,
  storable,
  type CleanText,
} from '../../../formats/base/document-fields.js';
import { hashText } from '../../../formats/base/identity.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { requireText } from '../../base/batch.js';
import { PlatformError } from '../../base/errors.js';
import { MAX_METADATA_DEPTH, MAX_METADATA_LENGTH } from '../../base/limits.js';
import { withPublishing, type ListingState } from './listing-state.js';

export interface ListingFields extends TextParts {
  readonly externalId: string;
  /** If absent, the listing keeps its attributes. Null clears them. */
  readonly attributes?: Attributes | null;
  /** If absent, the listing keeps its metadata. Null clears it. */
  readonly metadata?: object | null;
  /** If absent or null, the listing stays as published or private as it is. */
  readonly published?: boolean | null;
}

export interface OwnerFields {
  readonly attributes?: Attributes | null;
  readonly metadata?: ListingState['metadata'];
  readonly published?: boolean;
}

export interface CleanListing extends CleanText, OwnerFields {
  readonly externalId: string;
  readonly textHash: string;
}

/**
 * Owners get their metadata back unchanged, so anything that a database cannot store is refused rather than altered.
 */
function checkStorable(value: unknown, depth: number): void {
  if (typeof value === 'string' && value !== storable(value)) {
    throw new PlatformError(
      'INVALID_INPUT',
      'The metadata holds a NUL or half a surrogate pair.',
      'metadata',
    );
  }
  if (typeof value !== 'object' || value === null) return;
  checkLimit('The metadata', depth, 'or more levels', MAX_METADATA_DEPTH, 'metadata');
  for (const keyOrValue of Object.entries(value).flat()) checkStorable(keyOrValue, depth + 1);
}

function cleanMetadata(metadata?: object | null): OwnerFields['metadata'] {
  if (!metadata) return metadata;
  checkStorable(metadata, 1);
  const json = JSON.stringify(metadata);
  checkLimit('The metadata', json.length, 'characters as JSON', MAX_METADATA_LENGTH, 'metadata');
  return JSON.parse(json) as ListingState['metadata'];
}

export function cleanOwnerFields({
  attributes,
  metadata,
  published,
}: Omit<ListingFields, 'externalId'>): OwnerFields {
  return {
    attributes: attributes === undefined ? undefined : cleanAttributes(attributes),
    metadata: cleanMetadata(metadata),
    published: published ?? undefined,
  };
}

export function cleanListing(fields: ListingFields): CleanListing {
  const text = cleanText(fields);
  requireText(text);
  return {
    ...text,
    externalId: checkExternalId(fields.externalId),
    textHash: hashText(text),
    ...cleanOwnerFields(fields),
  };
}

/** Publishing a listing ends its withdrawal. */
export function withOwnerFields(listing: ListingState, fields: OwnerFields): ListingState {
  const {
    attributes = listing.attributes,
    metadata = listing.metadata,
    published = listing.publishesAfterReview ?? listing.published,
  } = fields;
  return withPublishing(
    { ...listing, attributes, metadata, withdrawn: listing.withdrawn && !published },
    published,
  );
}
