import { MOST_PLACES, NONE } from '../../../../protocol/layout.js';
import { lengthened } from '../../../../protocol/packets.js';
import type { Attachments } from '../../bodies/attachments.js';
import { PairIndex } from '../../bodies/pair-index.js';
import type { IntList } from '../../common/int-list.js';

// The bits of a contact's state.
/** Its start has been reported. Without this it is only a pair of neighbours. */
export const TOUCHING = 1;
/** The solver keeps its places apart. */
export const SOLVED = 2;
/** It was last solved in a small island, or to the end. */
export const EXACT = 4;
export const CONTACT_STATES = 7;

/** One place of a contact. The impulses are the last tick's, for warm starting. */
export const Place = {
  normal: 0,
  gap: 3,
  impulse: 4,
  friction: 5,
  /** What turning adds to the velocity of b's surface less a's. */
  turning: 8,
  shapeA: 11,
  shapeB: 12,
  partA: 13,
  partB: 14,
  /** 1 if the normal is another place's. */
  isBorrowed: 15,
  size: 16,
} as const;

/** The neighbour lists of the bodies in lasting contact, with the places where each two touch. */
export class ContactTable {
  readonly index = new PairIndex();
  // By contact.
  states = new Int32Array(0);
  counts = new Int32Array(0);
  widths = new Float64Array(0);
  /** The order of making, which is that of each body's chain. */
  serials = new Float64Array(0);
  /** The last search through the contacts that came by. */
  visits = new Int32Array(0);
  /** The first place of every contact, then the second, and so on. Most have only one. */
  readonly places = Array.from({ length: MOST_PLACES }, () => new Float64Array(0));
  private made = 0;

  constructor(private readonly attachments: Attachments) {}

  /** The older body. */
  a(contact: number): number {
    return this.index.partners[2 * contact + 1];
  }

  /** The younger one, or the bounds. */
  b(contact: number): number {
    return this.index.partners[2 * contact];
  }

  has(contact: number, state: number): boolean {
    return contact !== NONE && (this.states[contact] & state) !== 0;
  }

  set(contact: number, state: number, isSet: boolean): void {
    this.states[contact] = isSet ? this.states[contact] | state : this.states[contact] & ~state;
  }

  add(a: number, b: number): number {
    const contact = this.index.add(a, b);
    if (contact >= this.states.length) this.#grow(this.index.capacity);
    this.states[contact] = EXACT;
    this.counts[contact] = this.visits[contact] = this.widths[contact] = 0;
    this.serials[contact] = ++this.made;
    return contact;
  }

  remove(contact: number): void {
    this.index.remove(contact);
    this.states[contact] = this.counts[contact] = this.serials[contact] = 0;
  }

  /** The array that has a contact's place, at `contact * Place.size`. */
  reservePlace(place: number): Float64Array {
    const size = this.states.length * Place.size;
    if (this.places[place].length < size) this.places[place] = lengthened(this.places[place], size);
    return this.places[place];
  }

  /** Lists the contacts of a body and of all that it carries. */
  list(root: number, into: IntList): void {
    const riders = this.attachments.ridersOf(root);
    into.length = 0;
    this.append(root, into);
    for (let i = 0; i < riders.length; i++) this.append(riders[i], into);
  }

  append(slot: number, into: IntList): void {
    const { firstEnds, nextEnds } = this.index;
    for (let end = firstEnds[slot]; end !== NONE; end = nextEnds[end]) into.push(end >> 1);
  }

  /** The root at the far end of one of a root's contacts. */
  otherRoot(contact: number, root: number): number {
    const rootA = this.attachments.rootOf(this.a(contact));
    return rootA === root ? this.attachments.rootOf(this.b(contact)) : rootA;
  }

  /** Oldest first. */
  all(): number[] {
    const { serials } = this;
    return [...serials.keys()].filter((contact) => serials[contact] > 0).sort((a, b) => serials[a] - serials[b]);
  }

  #grow(capacity: number): void {
    this.states = lengthened(this.states, capacity);
    this.counts = lengthened(this.counts, capacity);
    this.widths = lengthened(this.widths, capacity);
    this.serials = lengthened(this.serials, capacity);
    this.visits = lengthened(this.visits, capacity);
    this.reservePlace(0);
  }
}
