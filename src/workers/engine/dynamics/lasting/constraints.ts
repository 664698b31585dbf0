import { NONE } from '../../../../protocol/layout.js';
import { lengthened } from '../../../../protocol/packets.js';
import { IntList } from '../../common/int-list.js';
import { LinearSystem } from './linear-system.js';

/** What is known of a body besides its unknown: its velocity until now, what gravity adds to that, and more. */
export const Start = {
  velocity: 0,
  kick: 3,
  position: 6,
  width: 9,
  maxSpeed: 10,
  friction: 11,
  size: 12,
} as const;

/** What is known of a row besides its inequality. */
export const Detail = {
  gap: 0,
  /** The gap when the seconds are over, shifts aside. */
  finalGap: 1,
  width: 2,
  /** How fast the surfaces approached before solving, gravity included. */
  approach: 3,
  friction: 4,
  size: 5,
} as const;
/** Only for a row with friction or with a support: its friction impulse, and what the bodies' velocities lack of the slip. */
export const Surface = { impulse: 0, velocity: 3, size: 6 } as const;

/** The velocity problem of one island, or of part of one. Each row is a place of contact. */
export class Constraints {
  readonly system = new LinearSystem();
  /** By body. */
  readonly slots = new IntList();
  starts = new Float64Array(64 * Start.size);
  /** By row. Those of one contact follow each other. */
  readonly contacts = new IntList();
  details = new Float64Array(64 * Detail.size);
  surfaces = new Float64Array(64 * Surface.size);
  /** The rows with an immovable body, and those with friction. */
  readonly supports = new IntList();
  readonly rubbing = new IntList();
  /** The velocities hold for this many seconds. */
  seconds = NaN;
  /** The share of the last tick's impulses that the rows start with. */
  warmth = NaN;
  /** The rows from this one on are of two plain balls. */
  firstBallRow = 0;
  /** The highest speed of any body or surface before solving, and of any immovable or turning surface. */
  fastest = NaN;
  fastestSurface = NaN;

  clear(): void {
    this.system.clear();
    this.contacts.length = this.supports.length = this.rubbing.length = this.slots.length = 0;
    this.fastest = this.fastestSurface = 0;
    this.slots.push(NONE);
  }

  addBody(slot: number): number {
    const body = this.system.addBody();
    if (body * Start.size === this.starts.length) this.starts = lengthened(this.starts, 2 * this.starts.length);
    this.slots.push(slot);
    return body;
  }

  addRow(contact: number, a: number, b: number): number {
    const row = this.system.addRow(a, b);
    if (row * Detail.size === this.details.length) this.#growRows();
    this.contacts.push(contact);
    if (a === 0 || b === 0) this.supports.push(row);
    return row;
  }

  /** Adds a row for each of these contacts, which the caller fills in. Returns the first. */
  addBallRows({ data, length }: IntList): number {
    this.firstBallRow = this.system.rowCount;
    this.system.addBlankRows(length);
    while (this.system.rowCount * Detail.size > this.details.length) this.#growRows();
    for (let i = 0; i < length; i++) this.contacts.push(data[i]);
    return this.firstBallRow;
  }

  #growRows(): void {
    this.details = lengthened(this.details, 2 * this.details.length);
    this.surfaces = lengthened(this.surfaces, 2 * this.surfaces.length);
  }
}
