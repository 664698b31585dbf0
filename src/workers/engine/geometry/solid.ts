import { Vector } from './vector.js';

/** One hit object, turned with its body. A point is a sphere of radius 0. */
export class Solid {
  type = 0;
  /** From the body's position, in world axes. For a wall, a point on it. */
  readonly centre = new Vector();
  /** A box's half sizes. For a wall, its normal out of the world. */
  readonly half = new Vector();
  /** For a box, the distance to its corners. */
  radius = 0;
  readonly axes: Float64Array;

  constructor(axes: Float64Array) {
    this.axes = axes;
  }
}

/** Moves a point, given from a box's centre, to the nearest one in the box. */
export function clampToBox(box: Solid, point: Vector): void {
  const { half } = box;
  point.intoFrame(box.axes);
  point.x = Math.max(-half.x, Math.min(half.x, point.x));
  point.y = Math.max(-half.y, Math.min(half.y, point.y));
  point.z = Math.max(-half.z, Math.min(half.z, point.z));
  point.outOfFrame(box.axes);
}

export const WALL = 3;
