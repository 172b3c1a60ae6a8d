import { quote } from '../../formats/base/errors.js';
import { MAX_ID } from '../../platform/database/collection.js';
import { PlatformError } from '../../platform/base/errors.js';
import { globalIdOf } from '../../platform/base/global-id.js';

const NODE_KINDS = [
  'Account',
  'ApiKey',
  'Category',
  'Corpus',
  'Document',
  'Experiment',
  'Feedback',
  'Job',
  'Listing',
  'Model',
  'Prediction',
  'Reclassification',
  'Rule',
  'Taxonomy',
  'Trial',
  'Vocabulary',
  'Webhook',
  'WebhookDelivery',
] as const;

/** The name of a type that implements `Node`. */
export type NodeKind = (typeof NODE_KINDS)[number];

export const toGlobalId: (kind: NodeKind, id: number) => string = globalIdOf;

export function parseGlobalId(globalId: string): { kind: NodeKind; id: number } | null {
  const match = /^(\w+):([1-9]\d*)$/.exec(globalId);
  const kind = NODE_KINDS.find((known) => known === match?.[1]);
  const id = Number(match?.[2]);
  return kind && id <= MAX_ID ? { kind, id } : null;
}

/** The row id within a global id. Null if the global id is malformed or belongs to another kind of object. */
export function rowIdOf(kind: NodeKind, globalId: string): number | null {
  const parsed = parseGlobalId(globalId);
  return parsed?.kind === kind ? parsed.id : null;
}

/** The row id within a global id. Throws NOT_FOUND unless the global id belongs to this kind of object. */
export function idOf(kind: NodeKind, globalId: string, field = 'id'): number {
  const id = rowIdOf(kind, globalId);
  if (id !== null) return id;
  throw new PlatformError('NOT_FOUND', `There is no ${kind} with the id ${quote(globalId)}.`, field);
}

export function optionalIdOf(kind: NodeKind, globalId: string | null | undefined, field: string) {
  return globalId == null ? undefined : idOf(kind, globalId, field);
}
