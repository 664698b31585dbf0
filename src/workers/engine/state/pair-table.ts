import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import type { IntList } from './int-list.js';

// The first three are the protocol's `PAIR_STATES`.
export const INSIDE = 0;
export const PASSING = 1;
export const OVERLAPPING = 2;
/** One has left the other no room, and moves on through it. */
export const CRUSHING = 3;
/** One is crushed against the other, which stays solid but reports no hits. */
export const JAMMED = 4;
/** `OVERLAPPING`, but no longer solid in this step. */
export const UNHOOKED = 5;

/** Whether a pair in this state moves through each other until it has separated. */
export function isPermeable(state: number): boolean {
  return state === INSIDE || state === PASSING || state === CRUSHING || state === UNHOOKED;
}

/**
 * What is remembered of pairs that overlap. Record r has two ends, 2r and 2r + 1, each in the chain of one of its
 * bodies, and is found by a hash of both slots.
 */
export class PairTable {
  size = 0;
  /** How many records are `OVERLAPPING` or a later state, and so need a look at every step's start. */
  troubled = 0;
  /** By slot. */
  firstEnds = new Int32Array(0);
  /** By end. */
  partners = new Int32Array(0);
  nextEnds = new Int32Array(0);
  private previousEnds = new Int32Array(0);
  /** By record; `NONE` in a free one. */
  states = new Int32Array(0);
  private nextInBucket = new Int32Array(0);
  private buckets = new Int32Array(1).fill(NONE);
  private free: number = NONE;

  grow(capacity: number): void {
    this.firstEnds = lengthened(this.firstEnds, capacity, NONE);
  }

  /** `NONE` if nothing is remembered. */
  state(a: number, b: number): number {
    const record = this.#find(a, b);
    return record === NONE ? NONE : this.states[record];
  }

  set(a: number, b: number, state: number): void {
    let record = this.#find(a, b);
    if (record === NONE) record = this.#add(a, b);
    if (this.states[record] >= OVERLAPPING) this.troubled--;
    if (state >= OVERLAPPING) this.troubled++;
    this.states[record] = state;
  }

  forget(a: number, b: number): void {
    const record = this.#find(a, b);
    if (record === NONE) return;
    const { buckets, nextInBucket } = this;
    const bucket = this.#bucketOf(a, b);
    if (buckets[bucket] === record) buckets[bucket] = nextInBucket[record];
    else {
      let before = buckets[bucket];
      while (nextInBucket[before] !== record) before = nextInBucket[before];
      nextInBucket[before] = nextInBucket[record];
    }
    this.#unlink(2 * record);
    this.#unlink(2 * record + 1);
    if (this.states[record] >= OVERLAPPING) this.troubled--;
    this.states[record] = NONE;
    nextInBucket[record] = this.free;
    this.free = record;
    this.size--;
  }

  listPartners(slot: number, into: IntList): void {
    into.length = 0;
    for (let end = this.firstEnds[slot]; end !== NONE; end = this.nextEnds[end]) into.push(this.partners[end]);
  }

  #find(a: number, b: number): number {
    if (this.size === 0 || this.firstEnds[a] === NONE || this.firstEnds[b] === NONE) return NONE;
    const { partners, nextInBucket } = this;
    for (let record = this.buckets[this.#bucketOf(a, b)]; record !== NONE; record = nextInBucket[record]) {
      const first = partners[2 * record];
      const second = partners[2 * record + 1];
      if ((first === a && second === b) || (first === b && second === a)) return record;
    }
    return NONE;
  }

  #bucketOf(a: number, b: number): number {
    const mixed = Math.imul(Math.min(a, b), 0x9e3779b1) ^ Math.imul(Math.max(a, b), 0x85ebca6b);
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1);
  }

  #add(a: number, b: number): number {
    if (this.free === NONE) this.#double();
    const record = this.free;
    this.free = this.nextInBucket[record];
    this.#link(2 * record, a, b);
    this.#link(2 * record + 1, b, a);
    this.#enterBucket(record);
    this.size++;
    return record;
  }

  #enterBucket(record: number): void {
    const bucket = this.#bucketOf(this.partners[2 * record], this.partners[2 * record + 1]);
    this.nextInBucket[record] = this.buckets[bucket];
    this.buckets[bucket] = record;
  }

  #link(end: number, owner: number, partner: number): void {
    const next = this.firstEnds[owner];
    this.partners[end] = partner;
    this.nextEnds[end] = next;
    this.previousEnds[end] = NONE;
    if (next !== NONE) this.previousEnds[next] = end;
    this.firstEnds[owner] = end;
  }

  #unlink(end: number): void {
    const next = this.nextEnds[end];
    const previous = this.previousEnds[end];
    if (next !== NONE) this.previousEnds[next] = previous;
    if (previous !== NONE) this.nextEnds[previous] = next;
    else this.firstEnds[this.partners[end ^ 1]] = next;
  }

  #double(): void {
    const used = this.states.length;
    const capacity = Math.max(64, 2 * used);
    this.partners = lengthened(this.partners, 2 * capacity);
    this.nextEnds = lengthened(this.nextEnds, 2 * capacity);
    this.previousEnds = lengthened(this.previousEnds, 2 * capacity);
    this.states = lengthened(this.states, capacity, NONE);
    this.nextInBucket = new Int32Array(capacity);
    this.buckets = new Int32Array(capacity).fill(NONE);
    for (let record = 0; record < used; record++) this.#enterBucket(record);
    for (let record = capacity - 1; record >= used; record--) {
      this.nextInBucket[record] = this.free;
      this.free = record;
    }
  }
}
