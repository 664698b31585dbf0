import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';

/** Orders two slots that are due at the same time. */
export interface TieBreaker {
  goesFirst(a: number, b: number): boolean;
}

/** Slots in the order of their times. */
export class Heap {
  /** By slot. After a change to that of a slot in the heap, `put` or `drop` it. */
  times = new Float64Array(0);
  size = 0;
  private slots = new Int32Array(64);
  private places = new Int32Array(0);
  private readonly ties: TieBreaker;

  constructor(ties: TieBreaker) {
    this.ties = ties;
  }

  grow(capacity: number): void {
    this.times = lengthened(this.times, capacity, Infinity);
    this.places = lengthened(this.places, capacity, NONE);
  }

  get first(): number {
    return this.slots[0];
  }

  put(slot: number): void {
    if (this.places[slot] !== NONE) return this.#settle(slot, this.places[slot]);
    if (this.size === this.slots.length) this.slots = lengthened(this.slots, 2 * this.size);
    this.#settle(slot, this.size++);
  }

  drop(slot: number): void {
    const place = this.places[slot];
    if (place === NONE) return;
    this.places[slot] = NONE;
    if (place < --this.size) this.#settle(this.slots[this.size], place);
  }

  /** Takes out some slot without comparing any. */
  takeAny(): number {
    const slot = this.slots[--this.size];
    this.places[slot] = NONE;
    return slot;
  }

  #precedes(a: number, b: number): boolean {
    const { times } = this;
    return times[a] === times[b] ? this.ties.goesFirst(a, b) : times[a] < times[b];
  }

  /** Starts from a vacant place, and moves up or down from there. */
  #settle(slot: number, vacant: number): void {
    const { slots, places, size } = this;
    let place = vacant;
    for (let above = (place - 1) >> 1; place > 0 && this.#precedes(slot, slots[above]); above = (place - 1) >> 1) {
      places[(slots[place] = slots[above])] = place;
      place = above;
    }
    for (let below = place === vacant ? 2 * place + 1 : size; below < size; below = 2 * place + 1) {
      if (below + 1 < size) below += Number(this.#precedes(slots[below + 1], slots[below]));
      if (!this.#precedes(slots[below], slot)) break;
      places[(slots[place] = slots[below])] = place;
      place = below;
    }
    slots[place] = slot;
    places[slot] = place;
  }
}
