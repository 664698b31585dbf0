import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { type Clock, TIME_FUZZ } from '../common/clock.js';
import { IntList } from '../common/int-list.js';
import { Heap, type TieBreaker } from './heap.js';

export const BLOCK_BITS = 6;

/**
 * When each body's next event is due, sorted no sooner than needed. Events of later steps wait in blocks of slots that
 * know their earliest time, so a step passes over bodies at rest 64 at a time. Those of the present step are filed
 * under slices of it, and only the present slice is in a heap.
 */
export class Calendar {
  /** Write a slot's time here, then call `update`. */
  due = new Float64Array(0);
  isOpen = false;
  private readonly clock: Clock;
  private readonly heap: Heap;
  private earliest = new Float64Array(0);
  private readonly collected = new IntList();
  /** Events up to this time belong to the step. */
  private horizon = 0;
  private slicesPerSecond = 0;
  private slice = 0;
  private peeked = 0;
  /** By slice, its first entry. */
  private readonly slices = new IntList();
  /** Each is a slot, then the slice's next entry. One whose slot has since been given another time is passed over. */
  private readonly entries = new IntList();

  constructor(clock: Clock, ties: TieBreaker) {
    this.clock = clock;
    this.heap = new Heap(ties);
  }

  grow(capacity: number): void {
    this.heap.grow(capacity);
    this.due = this.heap.times;
    this.earliest = lengthened(this.earliest, capacity >> BLOCK_BITS, Infinity);
    this.collected.reserve(capacity + 1);
  }

  get first(): number {
    return this.heap.first;
  }

  /** Lists the slots that are due within the step. Until `open`, only these may become due within it anew. */
  collect(): IntList {
    const { due, earliest, collected } = this;
    const { data } = collected;
    const horizon = (this.horizon = this.clock.stepEnd * (1 + TIME_FUZZ));
    let count = 0;
    for (let block = 0; block < earliest.length; block++) {
      if (earliest[block] > horizon) continue;
      const before = count;
      const end = (block + 1) << BLOCK_BITS;
      for (let slot = block << BLOCK_BITS; slot < end; slot++) {
        data[count] = slot;
        count = (count + Number(due[slot] <= horizon)) | 0;
      }
      // A busy block is simply looked at again.
      if (count > before) continue;
      let rest = Infinity;
      for (let slot = block << BLOCK_BITS; slot < end; slot++) if (due[slot] < rest) rest = due[slot];
      earliest[block] = rest;
    }
    collected.length = count;
    return collected;
  }

  open(): void {
    const { collected, slices, due, horizon } = this;
    let count = 0;
    for (let i = 0; i < collected.length; i++) {
      collected.data[count] = collected.data[i];
      count += Number(due[collected.data[i]] <= horizon);
    }
    const span = horizon - this.clock.stepStart;
    this.slicesPerSecond = span > 1e-200 ? count / span : 0;
    if (count + 2 > slices.data.length) slices.reserve(2 * count + 2);
    slices.length = count + 2;
    this.empty();
    this.slice = this.peeked = 0;
    this.isOpen = true;
    for (let i = 0; i < count; i++) this.update(collected.data[i]);
  }

  /** Whether the step has another event, which is then `first`. */
  hasNext(): boolean {
    const { heap, slices, entries, due } = this;
    while (heap.size === 0 && this.slice + 1 < slices.length) {
      for (let entry = slices.data[++this.slice]; entry !== NONE; entry = entries.data[entry + 1]) {
        const slot = entries.data[entry];
        if (due[slot] <= this.horizon && this.#sliceOf(slot) === this.slice) heap.put(slot);
      }
    }
    return heap.size > 0;
  }

  /** Lists some slots that are due soon, each time from where the last list ended. Returns false if it is too early. */
  peek(slots: IntList, most: number): boolean {
    const { slices, entries } = this;
    if (this.peeked > this.slice || this.slice + 1 >= slices.length) return false;
    slots.length = 0;
    for (this.peeked = this.slice; slots.length < most && this.peeked + 1 < slices.length;) {
      for (let entry = slices.data[++this.peeked]; entry !== NONE; entry = entries.data[entry + 1]) {
        slots.push(entries.data[entry]);
      }
    }
    return true;
  }

  /** What a step that stopped early left undone is found again by its block. */
  close(): void {
    this.isOpen = false;
    while (this.heap.size > 0) this.heap.takeAny();
  }

  /** For when every body is about to be scheduled anew. */
  empty(): void {
    while (this.heap.size > 0) this.heap.takeAny();
    this.slices.data.fill(NONE, 0, this.slices.length);
    this.entries.length = 0;
  }

  update(slot: number): void {
    const { earliest, entries } = this;
    const time = this.due[slot];
    if (time < earliest[slot >> BLOCK_BITS]) earliest[slot >> BLOCK_BITS] = time;
    if (!this.isOpen) return;
    if (time > this.horizon) return this.heap.drop(slot);
    const slice = this.#sliceOf(slot);
    if (slice <= this.slice) return this.heap.put(slot);
    this.heap.drop(slot);
    entries.push(slot);
    entries.push(this.slices.data[slice]);
    this.slices.data[slice] = entries.length - 2;
  }

  #sliceOf(slot: number): number {
    return ((this.due[slot] - this.clock.stepStart) * this.slicesPerSecond) | 0;
  }
}
