import { EngineError } from '../../engine/base.js';
import { FormatError } from '../../formats/base/errors.js';

export type PlatformErrorCode =
  | 'INVALID_INPUT'
  | 'NOT_FOUND'
  | 'ALREADY_EXISTS'
  | 'IN_USE'
  | 'CONFLICT'
  | 'FORBIDDEN'
  | 'STORAGE_FULL'
  | 'OUT_OF_MEMORY'
  | 'UNAVAILABLE';

/** A request that the stored state does not allow. Its message is written for the user. */
export class PlatformError extends Error {
  override readonly name = 'PlatformError';

  constructor(
    readonly code: PlatformErrorCode,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

/** An error that the user can fix, as opposed to a bug or a crash. */
export type Refusal = PlatformError | FormatError | EngineError;

export function isRefusal(error: unknown): error is Refusal {
  return error instanceof PlatformError || error instanceof FormatError || error instanceof EngineError;
}

/** Returns a row that was looked up, or refuses because there is none. */
export function found<Row>(row: Row | null | undefined, kind: string, field = 'id'): Row {
  if (row == null) throw new PlatformError('NOT_FOUND', `There is no ${kind} with that id.`, field);
  return row;
}

/**
 * Refuses a deletion while other objects depend on the subject. `users` has a truthy value for each kind of object that
 * does.
 */
export function refuseIfUsed(subject: string, users: Record<string, unknown>): void {
  const kinds = Object.keys(users).filter((kind) => users[kind]);
  if (kinds.length === 0) return;
  const list = new Intl.ListFormat('en').format(kinds);
  throw new PlatformError('IN_USE', `${subject} still has ${list}, so it cannot be deleted.`, 'id');
}
