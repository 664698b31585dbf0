// Any shape with one of the world's walls, which fills all the space behind it.
import { ShapeType } from '../../../protocol/shape-records.js';
import type { Gauge, Pairing } from './gauge.js';
import type { Solid } from './solid.js';
import { Vector } from './vector.js';

/** A box's edge that leans less than this lies flat on the wall. */
const LEVEL = 4 * Number.EPSILON;

const local = new Vector();

function separate(shape: Solid, { half: outward }: Solid, gauge: Gauge): void {
  let reach = shape.radius;
  if (shape.type === ShapeType.box) {
    local.copy(outward);
    local.intoFrame(shape.axes);
    reach = shape.half.x * Math.abs(local.x) + shape.half.y * Math.abs(local.y) + shape.half.z * Math.abs(local.z);
  }
  gauge.gap = gauge.offset.dot(outward) - reach;
  gauge.overlaps = gauge.gap < 0;
  gauge.normal.copy(outward);
  gauge.tieCount = 0;
}

function sweep(shape: Solid, wall: Solid, gauge: Gauge): boolean {
  separate(shape, wall, gauge);
  const gap = gauge.gap + gauge.shrink;
  const closing = -gauge.velocity.dot(wall.half);
  gauge.enter = closing > 0 ? gap / closing : -Infinity;
  gauge.exit = closing < 0 ? gap / closing : Infinity;
  return closing !== 0 || gap < 0;
}

function locate({ type, half, axes, radius }: Solid, { half: outward }: Solid, { point }: Gauge): void {
  point.copy(outward);
  if (type !== ShapeType.box) {
    point.x *= radius;
    point.y *= radius;
    point.z *= radius;
    return;
  }
  point.intoFrame(axes);
  point.x = Math.abs(point.x) < LEVEL ? 0 : half.x * Math.sign(point.x);
  point.y = Math.abs(point.y) < LEVEL ? 0 : half.y * Math.sign(point.y);
  point.z = Math.abs(point.z) < LEVEL ? 0 : half.z * Math.sign(point.z);
  point.outOfFrame(axes);
}

export const shapeWall: Pairing = { sweep, separate, locate };
