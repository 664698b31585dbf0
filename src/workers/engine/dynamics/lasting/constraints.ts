import { NONE } from '../../../../protocol/layout.js';
import { lengthened } from '../../../../protocol/packets.js';
import { IntList } from '../../common/int-list.js';
import { squaredLength } from '../../common/vector.js';

/** A body in the solver. Body 0 stands for all that is immovable: their velocities are in the rows. */
export const Mover = { velocity: 0, inverseMass: 3, shift: 4, size: 8 } as const;
/** What the solver reads of a body only before and after: its velocity until now, and what gravity adds to that. */
export const Start = { velocity: 0, kick: 3, maxSpeed: 6, width: 7, size: 8 } as const;

/** One place of contact: (v_b − v_a) · normal ≥ target. */
export const Row = {
  normal: 0,
  /** The effective mass along any direction, since contacts turn nothing. */
  mass: 3,
  target: 4,
  impulse: 5,
  friction: 6,
  /** The last change of the impulse, and the direction that the changes have been taking. */
  change: 7,
  trend: 8,
  frictionImpulse: 9,
  /** What the bodies' own velocities lack of that of b's surface less a's. */
  surface: 12,
  gap: 15,
  width: 16,
  /** How fast the surfaces approached before solving, gravity included. */
  approach: 17,
  /** How far the two have to be shifted apart. */
  shortfall: 18,
  size: 19,
} as const;
/** A row's whole numbers. */
export const Link = { a: 0, b: 1, contact: 2, place: 3, crushes: 4, size: 5 } as const;

/** The velocity problem of one island, or of part of one, in flat arrays. */
export class Constraints {
  /** By body: its slot. */
  readonly slots = new IntList();
  movers = new Float64Array(64 * Mover.size);
  starts = new Float64Array(64 * Start.size);
  rowCount = 0;
  rows = new Float64Array(64 * Row.size);
  links = new Int32Array(64 * Link.size);
  /** The velocities hold for this many seconds. */
  seconds = NaN;
  planar = false;
  /** The highest speed of any body or surface before solving. */
  fastest = NaN;
  hasSupport = false;
  hasMovingSupport = false;

  clear(): void {
    this.slots.length = this.rowCount = this.fastest = 0;
    this.hasSupport = this.hasMovingSupport = false;
    this.slots.push(NONE);
  }

  addBody(slot: number): number {
    const body = this.slots.length;
    if (body * Mover.size === this.movers.length) {
      this.movers = lengthened(this.movers, 2 * this.movers.length);
      this.starts = lengthened(this.starts, 2 * this.starts.length);
    }
    this.slots.push(slot);
    return body;
  }

  addRow(): number {
    if (this.rowCount * Row.size === this.rows.length) {
      this.rows = lengthened(this.rows, 2 * this.rows.length);
      this.links = lengthened(this.links, 2 * this.links.length);
    }
    return this.rowCount++;
  }

  isSupport(row: number): boolean {
    return this.links[row * Link.size + Link.a] === 0 || this.links[row * Link.size + Link.b] === 0;
  }

  /** b's velocity or shift less a's, along a row's normal. */
  along(row: number, field: number): number {
    const { movers, rows, links } = this;
    const at = row * Row.size;
    const a = links[row * Link.size + Link.a] * Mover.size + field;
    const b = links[row * Link.size + Link.b] * Mover.size + field;
    return (
      (movers[b] - movers[a]) * rows[at] +
      (movers[b + 1] - movers[a + 1]) * rows[at + 1] +
      (movers[b + 2] - movers[a + 2]) * rows[at + 2]
    );
  }

  /** How much faster than it may a row approaches. */
  excess(row: number): number {
    return this.rows[row * Row.size + Row.target] - this.along(row, Mover.velocity);
  }

  /** A row's gap when the seconds are over, shifts aside. */
  finalGap(row: number): number {
    return Math.min(0, this.rows[row * Row.size + Row.gap]) - this.excess(row) * this.seconds;
  }

  /** Adds to one body's velocity or shift along a row's normal. */
  nudge(body: number, field: number, row: number, amount: number): void {
    const { movers, rows } = this;
    const at = body * Mover.size + field;
    movers[at] += amount * rows[row * Row.size];
    movers[at + 1] += amount * rows[row * Row.size + 1];
    movers[at + 2] += amount * rows[row * Row.size + 2];
  }

  /** The square of a body's speed. */
  squaredSpeed(body: number): number {
    return squaredLength(this.movers, body * Mover.size);
  }
}
