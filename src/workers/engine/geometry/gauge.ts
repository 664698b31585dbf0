import type { Solid } from './solid.js';
import { Vector } from './vector.js';

/** A normal whose part in the plane is shorter than this gives a planar world no direction to act in. */
export const FLAT = 1e-6;
const MOST_TIES = 15;

/** What the tests on two shapes, a and b, read and write. */
export class Gauge {
  /** From a's centre to b's. */
  readonly offset = new Vector();
  /** b's velocity less a's. */
  readonly velocity = new Vector();
  /** A sweep shrinks the shapes by this much together, or grows them if it is negative. */
  shrink = 0;
  /** Distances that differ by less than this are round-off. */
  margin = 0;
  planar = false;
  /** Picks a direction where two shapes have the same centre. */
  seed = 0;

  /** When the shapes begin and cease to overlap. Either may lie in the past. */
  enter = 0;
  exit = 0;

  /** Negative for a depth. Between boxes that are apart, it is the widest gap along a separating axis. */
  gap = 0;
  /** The overlap test, with its pairing's rule for shapes that only touch. */
  overlaps = false;
  readonly normal = new Vector();
  /** Where an edge or corner of a box is met, several normals are equally true. They include `normal`. */
  readonly ties = new Float64Array(3 * MOST_TIES);
  tieCount = 0;

  /** From a's centre. */
  readonly point = new Vector();
}

export interface Pairing {
  /** Sets `enter` and `exit`, or returns false if the shapes never overlap. */
  sweep(a: Solid, b: Solid, gauge: Gauge): boolean;
  /** Sets `gap`, `overlaps`, `normal` and `ties`. */
  separate(a: Solid, b: Solid, gauge: Gauge): void;
  /** After `separate`, sets `point` to one that both share, or that lies between them. */
  locate(a: Solid, b: Solid, gauge: Gauge): void;
}
