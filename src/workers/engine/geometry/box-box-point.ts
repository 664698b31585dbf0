// The point of contact between two boxes: the middle of those parts of their edges that lie in the other.
import { Gauge } from './gauge.js';
import { Slabs } from './slabs.js';
import { clampToBox, Solid } from './solid.js';
import { Vector } from './vector.js';

const PROJECTIONS = 32;
const POINT = new Solid(new Float64Array(9));

const slabs = new Slabs();
/** An edge as a sweep: its middle, and half of it as the velocity, for times from −1 to 1. */
const edge = new Gauge();
const middle = new Vector();
const half = new Float64Array(3);
const corner = new Float64Array(3);

/** Adds the middle of each clipped edge of `box` to `gauge.point`, and returns how many there were. */
function addEdges(box: Solid, other: Solid, boxIsB: boolean, gauge: Gauge): number {
  const { offset, velocity } = edge;
  let count = 0;
  box.half.write(half, 0);
  slabs.aroundBox(other, POINT);
  for (let index = 0; index < 12; index++) {
    const k = index >> 2;
    corner[k] = 0;
    corner[(k + 1) % 3] = half[(k + 1) % 3] * ((index & 1) === 0 ? 1 : -1);
    corner[(k + 2) % 3] = half[(k + 2) % 3] * ((index & 2) === 0 ? 1 : -1);
    middle.read(corner, 0);
    middle.outOfFrame(box.axes);
    if (boxIsB) middle.add(gauge.offset);
    offset.copy(middle);
    if (!boxIsB) offset.subtract(gauge.offset);
    velocity.x = box.axes[3 * k] * half[k];
    velocity.y = box.axes[3 * k + 1] * half[k];
    velocity.z = box.axes[3 * k + 2] * half[k];
    if (!slabs.sweep(edge) || edge.enter > 1 || edge.exit < -1) continue;
    const along = (Math.max(edge.enter, -1) + Math.min(edge.exit, 1)) / 2;
    gauge.point.x += middle.x + velocity.x * along;
    gauge.point.y += middle.y + velocity.y * along;
    gauge.point.z += middle.z + velocity.z * along;
    count++;
  }
  return count;
}

export function locateBetweenBoxes(a: Solid, b: Solid, gauge: Gauge): void {
  const { point, offset } = gauge;
  point.set(0, 0, 0);
  edge.shrink = -2 * gauge.margin;
  const count = addEdges(a, b, false, gauge) + addEdges(b, a, true, gauge);
  if (count > 0) {
    point.x /= count;
    point.y /= count;
    point.z /= count;
    return;
  }
  // They are apart. Going back and forth between them closes in on where they are nearest.
  for (let round = 0; round < PROJECTIONS; round++) {
    point.subtract(offset);
    clampToBox(b, point);
    point.add(offset);
    clampToBox(a, point);
  }
}
