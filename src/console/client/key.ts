// The API key is kept in sessionStorage until the tab closes. GraphiQL reads the same entry.
import { useSyncExternalStore } from 'react';
import { forgetKept } from './kept.js';

const ENTRY = 'pigeonhole:key';
const listeners = new Set<() => void>();

export const currentKey = (): string | null => sessionStorage.getItem(ENTRY);

export function setKey(key: string | null): void {
  if (key !== currentKey()) forgetKept();
  if (key === null) sessionStorage.removeItem(ENTRY);
  else sessionStorage.setItem(ENTRY, key);
  for (const listener of listeners) listener();
}

/** A link may carry a key after `#key=`, which browsers never send to a server. */
export function takeKeyFromLink(): void {
  const linked = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!linked) return;
  history.replaceState(null, '', location.pathname + location.search);
  setKey(linked);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useKey(): string | null {
  return useSyncExternalStore(subscribe, currentKey);
}
