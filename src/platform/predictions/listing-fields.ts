import type { TextParts } from '../../engine/document.js';
import { checkExternalId, cleanText, type CleanText, storable } from '../../formats/document-fields.js';
import { checkLimit } from '../../formats/limits.js';
import { requireText } from '../batch.js';
import { PlatformError } from '../errors.js';
import { MAX_METADATA_DEPTH, MAX_METADATA_LENGTH } from '../limits.js';

export interface ListingFields extends TextParts {
  readonly externalId: string;
  /** Absent keeps what the listing has; null clears it. */
  readonly metadata?: object | null;
  /** Absent or null keeps what the listing has. */
  readonly published?: boolean | null;
}

export interface CleanListing extends CleanText {
  readonly externalId: string;
  /** As JSON. */
  readonly metadata?: string | null;
  readonly published?: boolean;
}

/** Metadata goes back to its owner unchanged, so what a database cannot hold is refused rather than mended. */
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

function metadataJson(metadata: object): string {
  checkStorable(metadata, 1);
  const json = JSON.stringify(metadata);
  checkLimit('The metadata', json.length, 'characters as JSON', MAX_METADATA_LENGTH, 'metadata');
  return json;
}

export function cleanListing(fields: ListingFields): CleanListing {
  const text = cleanText(fields);
  requireText(text);
  return {
    ...text,
    externalId: checkExternalId(fields.externalId),
    metadata: fields.metadata && metadataJson(fields.metadata),
    published: fields.published ?? undefined,
  };
}
