// The loading, empty and error states.
import type { ReactNode } from 'react';
import type { Loading, Pages } from '../client/hooks.js';
import { count } from './format.js';
import { inScreenWords } from './screen-words.js';

export function Waiting() {
  return (
    <p className="waiting" role="status">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Failure({
  error,
  onRetry,
  onDismiss,
}: {
  error?: Pick<Error, 'message'> | null;
  onRetry?: () => unknown;
  onDismiss?: () => void;
}) {
  if (!error) return null;
  return (
    <div className="notice failure" role="alert">
      <span>{inScreenWords(error.message)}</span>
      {onRetry && (
        <button type="button" onClick={() => onRetry()}>
          Try again
        </button>
      )}
      {onDismiss && (
        <button type="button" onClick={onDismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}

export function Warnings({ messages }: { messages: readonly string[] }) {
  if (messages.length === 0) return null;
  return (
    <ul className="notice warning">
      {messages.map((message, at) => (
        <li key={at}>{inScreenWords(message)}</li>
      ))}
    </ul>
  );
}

/** Says what was just done, with a way back. */
export function Undoable({
  children,
  undo,
  onUndo,
}: {
  children: ReactNode;
  undo: { isPending: boolean; error: Error | null };
  onUndo: () => void;
}) {
  return (
    <>
      <div className="notice success last-decision" role="status">
        <span className="excerpt">{children}</span>
        <button disabled={undo.isPending} onClick={onUndo}>
          Undo
        </button>
      </div>
      <Failure error={undo.error} />
    </>
  );
}

interface LoadedProps<Data> {
  readonly query: Loading<Data>;
  /** Shown in place of `children` when the data is an empty list. */
  readonly empty?: ReactNode;
  readonly children: (data: Data) => ReactNode;
}

/** Loaded data stays on screen when a refetch fails, so that nothing the user has typed there is lost. */
export function Loaded<Data>({ query: { data, error, refetch }, empty, children }: LoadedProps<Data>) {
  const isEmpty = empty !== undefined && Array.isArray(data) && data.length === 0;
  return (
    <>
      <Failure error={error} onRetry={refetch} />
      {data === undefined ? !error && <Waiting /> : isEmpty ? <Empty>{empty}</Empty> : children(data)}
    </>
  );
}

export function More({ shown, total, onMore }: { shown: number; total?: number; onMore?: () => void }) {
  if (!onMore) return null;
  return (
    <p className="more">
      <button type="button" onClick={onMore}>
        Show more
      </button>
      {total !== undefined && `${count(shown)} of ${count(total)}`}
    </p>
  );
}

export function Paged<Item>({
  query,
  empty,
  children,
}: LoadedProps<readonly Item[]> & { query: Pages<Item> }) {
  return (
    <Loaded query={query} empty={empty}>
      {(items) => (
        <>
          {children(items)}
          <More shown={items.length} total={query.totalCount} onMore={query.showMore} />
        </>
      )}
    </Loaded>
  );
}
