import { allocate } from './host';

export const LIST_BYTES = 12;
const FIRST_CAPACITY = 64;

/** A growing list of 32-bit numbers. What it outgrows is not freed, so it suits an instance that lives for one job. */
@unmanaged
export class List {
  items: usize;
  length: i32;
  capacity: i32;

  @inline at(position: i32): i32 {
    return load<i32>(this.items + (<usize>position << 2));
  }

  @inline floatAt(position: i32): f32 {
    return load<f32>(this.items + (<usize>position << 2));
  }

  @inline set<T>(position: i32, value: T): void {
    store<T>(this.items + (<usize>position << 2), value);
  }

  @inline push<T>(value: T): void {
    this.reserve(1);
    this.set<T>(this.length++, value);
  }

  @inline reserve(extra: i32): void {
    if (this.length + extra > this.capacity) this.grow(extra);
  }

  /** Lengthens the list with zeros, unless it is that long already. */
  padTo(length: i32): void {
    if (length <= this.length) return;
    this.reserve(length - this.length);
    memory.fill(this.items + (<usize>this.length << 2), 0, <usize>(length - this.length) << 2);
    this.length = length;
  }

  private grow(extra: i32): void {
    this.capacity = max(max(this.length + extra, 2 * this.capacity), FIRST_CAPACITY);
    const items = allocate(4 * <f64>this.capacity);
    memory.copy(items, this.items, <usize>this.length << 2);
    this.items = items;
  }
}

/** Sets a list's length, and returns the address of its items. */
export function resizeList(list: List, length: i32): usize {
  list.reserve(length - list.length);
  list.length = length;
  return list.items;
}
