import { List, LIST_BYTES } from './list';

/** Marks are cleared before they could overflow. */
export const LARGEST_BASE = 1 << 30;
export const TALLY_BYTES = 3 * LIST_BYTES + 4;

/** Counts the ids of one text in slots, numbered as the ids are met. Starting afresh costs nothing. */
@unmanaged
export class Tally {
  private base: i32;

  /** By slot. */
  @inline get ids(): List {
    return changetype<List>(changetype<usize>(this) + 4);
  }

  @inline get counts(): List {
    return changetype<List>(changetype<usize>(this) + 4 + LIST_BYTES);
  }

  /** By id: `base` plus its slot plus one. A lower mark is left from an earlier text. */
  @inline get marks(): List {
    return changetype<List>(changetype<usize>(this) + 4 + 2 * LIST_BYTES);
  }

  /** Starts afresh, with room for `slotCount` different ids. */
  @inline reset(slotCount: i32): void {
    this.base += this.ids.length;
    this.ids.length = 0;
    this.ids.reserve(slotCount);
    this.counts.reserve(slotCount);
    if (this.base > LARGEST_BASE) {
      memory.fill(this.marks.items, 0, <usize>this.marks.length << 2);
      this.base = 0;
    }
  }

  /** Returns the id's slot. */
  @inline add(id: i32, count: f32): i32 {
    let slot = this.marks.at(id) - this.base - 1;
    if (slot < 0) {
      slot = this.ids.length++;
      this.marks.set(id, this.base + slot + 1);
      this.ids.set(slot, id);
      this.counts.set<f32>(slot, count);
    } else this.counts.set<f32>(slot, this.counts.floatAt(slot) + count);
    return slot;
  }
}
