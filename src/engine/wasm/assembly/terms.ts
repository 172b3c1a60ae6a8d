// Gives terms their ids, from a model's table or else by asking JavaScript. `text/fingerprint-index.ts` describes the table.
import { expectTerm, resolveTerm } from './host';
import { List, LIST_BYTES } from './list';

export const ABSENT = -1;
export const WORD = 0;
export const PHRASE = 1;
export const LETTERS = 2;

const SLOT_BYTES: usize = 8;
/** For each term that waits: its fingerprint's halves, source and extent. */
const pending = changetype<List>(memory.data(LIST_BYTES, 4));
const PENDING_FIELDS = 4;
const touched = memory.data(4, 4);

let slots: usize = 0;
let slotCount: usize = 0;

export function useTermTable(table: usize, count: usize): void {
  slots = table;
  slotCount = count;
}

@inline
function firstSlot(table: usize, count: usize, low: i32): usize {
  return table + <usize>(<f64>(<u32>low) * (1.0 / 4294967296.0) * <f64>count) * SLOT_BYTES;
}

/** The address of the slot that holds the fingerprint, or of the empty one where it belongs. */
@inline
export function probe(table: usize, count: usize, high: i32, low: i32): usize {
  let slot = firstSlot(table, count, low);
  while (load<i32>(slot, 4) != 0 && load<i32>(slot) != high) {
    slot += SLOT_BYTES;
    if (slot == table + count * SLOT_BYTES) slot = table;
  }
  return slot;
}

@inline
export function termOf(high: i32, low: i32, kind: i32, source: i32, extent: i32): i32 {
  return slots ? load<i32>(probe(slots, slotCount, high, low), 4) - 1 : resolveTerm(high, low, kind, source, extent);
}

/** Draws the term's slot into the cache. Misses that overlap cost far less than one after another. */
@inline
export function queueTerm(high: i32, low: i32, source: i32, extent: i32): void {
  if (slots) store<i32>(touched, load<i32>(firstSlot(slots, slotCount, low)));
  else expectTerm(low);
  pending.reserve(PENDING_FIELDS);
  const at = pending.length;
  pending.set(at, high);
  pending.set(at + 1, low);
  pending.set(at + 2, source);
  pending.set(at + 3, extent);
  pending.length = at + PENDING_FIELDS;
}

/** Adds the ids of the queued terms that have one to `found`. */
export function resolveQueued(kind: i32, found: List): void {
  for (let at = 0; at < pending.length; at += PENDING_FIELDS) {
    const term = termOf(pending.at(at), pending.at(at + 1), kind, pending.at(at + 2), pending.at(at + 3));
    if (term != ABSENT) found.push(term);
  }
  pending.length = 0;
}
