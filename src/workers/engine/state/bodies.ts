import { NONE } from '../../../protocol/layout.js';
import { ShapeRecord, ShapeType } from '../../../protocol/shape-records.js';
import { lengthened } from '../../../protocol/packets.js';
import { ALIVE, BALL, HAS_EXTRAS, MEMBERSHIPS, TURNED } from './flags.js';
import { ShapePool } from './shape-pool.js';

// A flight: where a body was at its last event (0 to 2), when that was, its velocity since, and its bounding radius.
export const SINCE = 3;
export const VX = 4;
export const RADIUS = 7;
export const FLIGHT = 8;

/** What most bodies never use. Times are world times. */
export const Extra = { acceleration: 0, drag: 3, expiry: 4, tangibleFrom: 5, pierce: 6, ignores: 7, size: 8 } as const;
export const DEFAULT_EXTRAS: readonly number[] = [0, 0, 0, 0, Infinity, 0, 0, NONE];

/** Every body's own state, in columns by slot. */
export class Bodies {
  flights = new Float64Array(0);
  ids = new Float64Array(0);
  masses = new Float64Array(0);
  restitutions = new Float64Array(0);
  flags = new Int32Array(0);
  kinds = new Int32Array(0);
  /** Raised to void the predictions that name a body. */
  versions = new Int32Array(0);
  /** Where a body's list starts in `shapes`; `NONE` for a ball. */
  shapeLists = new Int32Array(0);
  /** These two columns are made when the first body needs them. */
  orientations = new Float64Array(0);
  extras = new Float64Array(0);
  readonly shapes = new ShapePool();
  /** Raised whenever any body is turned or reshaped, so that placed shapes can be cached. */
  shapeEpoch = 0;
  /** How many are alive. */
  count = 0;

  grow(capacity: number): void {
    this.flights = lengthened(this.flights, capacity * FLIGHT);
    this.ids = lengthened(this.ids, capacity, NONE);
    this.masses = lengthened(this.masses, capacity);
    this.restitutions = lengthened(this.restitutions, capacity);
    this.flags = lengthened(this.flags, capacity);
    this.kinds = lengthened(this.kinds, capacity);
    this.versions = lengthened(this.versions, capacity);
    this.shapeLists = lengthened(this.shapeLists, capacity, NONE);
  }

  isAlive(slot: number): boolean {
    return (this.flags[slot] & ALIVE) !== 0;
  }

  /** Gives a slot the defaults of a new body. */
  reset(slot: number): void {
    this.flags[slot] = (this.flags[slot] & MEMBERSHIPS) | ALIVE;
    this.masses[slot] = 1;
    this.restitutions[slot] = 1;
  }

  setShapes(slot: number, data: Float64Array, start: number): void {
    let radius = 0;
    let centred = true;
    for (let left = data[start], at = start + 1; left > 0; left--, at += ShapeRecord.size) {
      const o = at + ShapeRecord.offset;
      const h = at + ShapeRecord.half;
      const offset = Math.sqrt(data[o] * data[o] + data[o + 1] * data[o + 1] + data[o + 2] * data[o + 2]);
      const corner = Math.sqrt(data[h] * data[h] + data[h + 1] * data[h + 1] + data[h + 2] * data[h + 2]);
      radius = Math.max(radius, offset + (data[at + ShapeRecord.type] === ShapeType.box ? corner : data[h]));
      centred &&= data[o] === 0 && data[o + 1] === 0 && data[o + 2] === 0;
    }
    const isBall = centred && data[start] === 1 && data[start + 1 + ShapeRecord.type] === ShapeType.sphere;
    if (this.shapeLists[slot] !== NONE) this.shapes.release(this.shapeLists[slot]);
    this.shapeLists[slot] = isBall ? NONE : this.shapes.store(data, start);
    this.flags[slot] = isBall ? this.flags[slot] | BALL : this.flags[slot] & ~BALL;
    this.flights[slot * FLIGHT + RADIUS] = radius;
    this.shapeEpoch = (this.shapeEpoch + 1) | 0;
  }

  /** A body's shapes as a list in the protocol's layout. */
  shapeList(slot: number): Float64Array {
    const start = this.shapeLists[slot];
    const radius = this.flights[slot * FLIGHT + RADIUS];
    if (start === NONE) return Float64Array.of(1, ShapeType.sphere, 0, 0, 0, radius, radius, radius, 0, 0, 0, 1, NONE);
    const { data } = this.shapes.packet;
    return data.subarray(start, start + 1 + data[start] * ShapeRecord.size);
  }

  setOrientation(slot: number, data: Float64Array, at: number): void {
    this.shapeEpoch = (this.shapeEpoch + 1) | 0;
    this.flags[slot] &= ~TURNED;
    if (data[at + 3] === 1 && data[at] === 0 && data[at + 1] === 0 && data[at + 2] === 0) return;
    if (slot * 4 >= this.orientations.length) this.orientations = lengthened(this.orientations, this.ids.length * 4);
    for (let i = 0; i < 4; i++) this.orientations[slot * 4 + i] = data[at + i];
    this.flags[slot] |= TURNED;
  }

  copyOrientation(slot: number, target: Float64Array, at: number): void {
    const turned = (this.flags[slot] & TURNED) !== 0;
    for (let i = 0; i < 4; i++) target[at + i] = turned ? this.orientations[slot * 4 + i] : i === 3 ? 1 : 0;
  }

  extra(slot: number, field: number): number {
    return (this.flags[slot] & HAS_EXTRAS) === 0 ? DEFAULT_EXTRAS[field] : this.extras[slot * Extra.size + field];
  }

  /** Where a body's row starts in `extras`, which may be a new array afterwards. */
  extrasOf(slot: number): number {
    const start = slot * Extra.size;
    if ((this.flags[slot] & HAS_EXTRAS) !== 0) return start;
    if (start >= this.extras.length) this.extras = lengthened(this.extras, this.ids.length * Extra.size);
    for (let i = 0; i < Extra.size; i++) this.extras[start + i] = DEFAULT_EXTRAS[i];
    this.flags[slot] |= HAS_EXTRAS;
    return start;
  }
}

export const PROBE_SLOT = 1;
