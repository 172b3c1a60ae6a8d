import { IntList } from '../base/number-lists.js';

export const ABSENT = -1;

/** A slot holds a fingerprint's high half and its id plus one; zero marks it empty. The low half picks the slot. */
const SLOT_SIZE = 2;
/** Linear probing slows down sharply in a fuller table. */
const MAX_LOAD = 0.7;
const LARGE_CAPACITY = 2 ** 20;

function firstSlot(slots: Int32Array, low: number): number {
  // Scales the hash to the table, which therefore need not be a power of two.
  return Math.floor((low >>> 0) * 2 ** -32 * (slots.length / SLOT_SIZE)) * SLOT_SIZE;
}

/** The slot that holds the fingerprint, or the empty one where it belongs. */
function probe(slots: Int32Array, high: number, low: number): number {
  let slot = firstSlot(slots, low);
  while (slots[slot + 1] !== 0 && slots[slot] !== high) {
    slot += SLOT_SIZE;
    if (slot === slots.length) slot = 0;
  }
  return slot;
}

/** Draws the slot into the cache. The caller must keep the result, or V8 drops the read. */
export function touchSlot(slots: Int32Array, low: number): number {
  return slots[firstSlot(slots, low) + 1];
}

export function findFingerprint(slots: Int32Array, high: number, low: number): number {
  return slots[probe(slots, high, low) + 1] - 1;
}

/** A table that maps each fingerprint to its position in the two lists, with room for `capacity` in all. */
export function fingerprintSlots(highs: Int32Array, lows: Int32Array, capacity = highs.length): Int32Array {
  const slots = new Int32Array((Math.ceil(capacity / MAX_LOAD) + 1) * SLOT_SIZE);
  for (let id = 0; id < highs.length; id++) {
    const slot = probe(slots, highs[id], lows[id]);
    slots[slot] = highs[id];
    slots[slot + 1] = id + 1;
  }
  return slots;
}

/** Numbers fingerprints in the order they first appear. */
export class FingerprintIndex {
  readonly highs = new IntList();
  readonly lows = new IntList();
  private capacity = 4096;
  private touched = 0;
  private slots = this.rebuiltSlots();

  get size(): number {
    return this.highs.length;
  }

  expect(low: number): void {
    this.touched ^= touchSlot(this.slots, low);
  }

  /** The fingerprint's id. A new fingerprint gets the next id, which is `size` before the call. */
  intern(high: number, low: number): number {
    const slot = probe(this.slots, high, low);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1] - 1;
    this.highs.push(high);
    this.lows.push(low);
    this.slots[slot] = high;
    this.slots[slot + 1] = this.size;
    if (this.size === this.capacity) {
      // Placing every fingerprint again costs more than a small table's spare room.
      this.capacity *= this.capacity < LARGE_CAPACITY ? 4 : 2;
      this.slots = this.rebuiltSlots();
    }
    return this.size - 1;
  }

  private rebuiltSlots(): Int32Array {
    return fingerprintSlots(this.highs.view(), this.lows.view(), this.capacity);
  }
}
