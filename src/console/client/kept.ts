// Values that last until the tab closes or the key changes, through reloads and other views.
import { useSyncExternalStore } from 'react';

const PREFIX = 'pigeonhole:kept:';
const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function kept<Value>(name: string, initial: Value) {
  function get(): Value {
    if (!values.has(name))
      values.set(name, JSON.parse(sessionStorage.getItem(PREFIX + name) ?? 'null') ?? initial);
    return values.get(name) as Value;
  }
  function set(value: Value): void {
    values.set(name, value);
    for (const listener of listeners) listener();
    try {
      sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      // With the storage full, the value lasts until a reload.
      sessionStorage.removeItem(PREFIX + name);
    }
  }
  return { get, set };
}

export const useKept = <Value>({ get }: { get: () => Value }): Value => useSyncExternalStore(subscribe, get);

export function forgetKept(): void {
  values.clear();
  for (const name of Object.keys(sessionStorage))
    if (name.startsWith(PREFIX)) sessionStorage.removeItem(name);
}
