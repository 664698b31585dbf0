import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';

export const BLOCK_BITS = 6;

/** Orders two slots that are due at the same time. */
export interface TieBreaker {
  goesFirst(a: number, b: number): boolean;
}

/**
 * When each body's next event is due. Those of the present step are in a heap. The others wait in blocks of slots
 * that know their earliest time, so a step passes over bodies at rest 64 at a time.
 */
export class Calendar {
  /** Write a slot's time here, then call `update`. */
  due = new Float64Array(0);
  /** Events up to this time are in the heap. */
  horizon = -Infinity;
  size = 0;
  private earliest = new Float64Array(0);
  private heap = new Int32Array(64);
  private heapTimes = new Float64Array(64);
  private places = new Int32Array(0);
  private readonly ties: TieBreaker;

  constructor(ties: TieBreaker) {
    this.ties = ties;
  }

  grow(capacity: number): void {
    this.due = lengthened(this.due, capacity, Infinity);
    this.places = lengthened(this.places, capacity, NONE);
    this.earliest = lengthened(this.earliest, capacity >> BLOCK_BITS, Infinity);
  }

  get first(): number {
    return this.heap[0];
  }

  /** Collects what is due by `horizon`. */
  open(): void {
    const { due, earliest, horizon } = this;
    for (let block = 0; block < earliest.length; block++) {
      if (earliest[block] > horizon) continue;
      let rest = Infinity;
      for (let slot = block << BLOCK_BITS, end = slot + (1 << BLOCK_BITS); slot < end; slot++) {
        const time = due[slot];
        if (time <= horizon) this.settle(slot, this.extend());
        else if (time < rest) rest = time;
      }
      earliest[block] = rest;
    }
  }

  /** Puts back what a step that stopped early left undone. */
  close(): void {
    this.horizon = -Infinity;
    while (this.size > 0) this.update(this.heap[this.size - 1]);
  }

  /** For when every body is about to be scheduled anew. */
  empty(): void {
    while (this.size > 0) this.places[this.heap[--this.size]] = NONE;
  }

  update(slot: number): void {
    const time = this.due[slot];
    const place = this.places[slot];
    if (time <= this.horizon) return this.settle(slot, place === NONE ? this.extend() : place);
    if (time < this.earliest[slot >> BLOCK_BITS]) this.earliest[slot >> BLOCK_BITS] = time;
    if (place === NONE) return;
    this.places[slot] = NONE;
    if (place < --this.size) this.settle(this.heap[this.size], place);
  }

  private extend(): number {
    if (this.size === this.heap.length) {
      this.heap = lengthened(this.heap, 2 * this.size);
      this.heapTimes = lengthened(this.heapTimes, 2 * this.size);
    }
    return this.size++;
  }

  /** Puts a slot into the heap, starting from a vacant place and moving up or down from there. */
  private settle(slot: number, vacant: number): void {
    const { heap, heapTimes, places, size, ties } = this;
    const time = this.due[slot];
    let place = vacant;
    while (place > 0) {
      const above = (place - 1) >> 1;
      if (heapTimes[above] < time || (heapTimes[above] === time && !ties.goesFirst(slot, heap[above]))) break;
      heapTimes[place] = heapTimes[above];
      places[(heap[place] = heap[above])] = place;
      place = above;
    }
    for (let below = place === vacant ? 2 * place + 1 : size; below < size; below = 2 * place + 1) {
      if (below + 1 < size) {
        const tied = heapTimes[below + 1] === heapTimes[below];
        below += Number(tied ? ties.goesFirst(heap[below + 1], heap[below]) : heapTimes[below + 1] < heapTimes[below]);
      }
      if (time < heapTimes[below] || (time === heapTimes[below] && !ties.goesFirst(heap[below], slot))) break;
      heapTimes[place] = heapTimes[below];
      places[(heap[place] = heap[below])] = place;
      place = below;
    }
    heap[place] = slot;
    heapTimes[place] = time;
    places[slot] = place;
  }
}
