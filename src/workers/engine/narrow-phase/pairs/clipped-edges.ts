// The point of contact between two shapes with flat faces: the middle of those parts of their edges that lie in the other.
import { Vector } from '../../common/vector.js';
import { clampToBox, PlacedShape } from '../../shapes/placed-shape.js';
import { CUBE, DOT } from '../../shapes/polytope.js';
import { ClosestPoints, findClosestPoints } from './gjk.js';
import { Interval, PairInput } from './pairing.js';
import { Slabs } from './slabs.js';

const PROJECTIONS = 32;
/** No edge that is further than this many margins from a shape is clipped by it. */
const NEAR = 1024;
const POINT = new PlacedShape();

const slabs = new Slabs();
/** An edge as a sweep: its middle, and half of it as the velocity, for times from −1 to 1. */
const edge = new PairInput();
const inside = new Interval();
const middle = new Vector();
const local = new Vector();
const reach = new Float64Array(2);
const closest = new ClosestPoints();

/** Writes an edge's middle, from its shape's centre, and half of it as `edge.velocity`. */
function loadEdge(shape: PlacedShape, index: number): void {
  const { velocity } = edge;
  const { corners, edges } = shape.core;
  const { half } = shape;
  const from = 3 * edges[2 * index];
  const to = 3 * edges[2 * index + 1];
  middle.set(corners[from] + corners[to], corners[from + 1] + corners[to + 1], corners[from + 2] + corners[to + 2]);
  velocity.set(corners[to] - corners[from], corners[to + 1] - corners[from + 1], corners[to + 2] - corners[from + 2]);
  middle.set((middle.x / 2) * half.x, (middle.y / 2) * half.y, (middle.z / 2) * half.z);
  velocity.set((velocity.x / 2) * half.x, (velocity.y / 2) * half.y, (velocity.z / 2) * half.z);
  middle.outOfFrame(shape.axes);
  velocity.outOfFrame(shape.axes);
}

/** Adds the middle of each clipped edge of `shape` to `sum`, and returns how many there were. */
function addEdges(
  shape: PlacedShape,
  other: PlacedShape,
  isB: boolean,
  input: PairInput,
  normal: Vector,
  sum: Vector,
): number {
  const { offset, velocity } = edge;
  let count = 0;
  const { corners, edges } = shape.core;
  // Most edges lie to one side of the other shape along the normal, which is far cheaper to see than to clip them.
  const centre = (isB ? -1 : 1) * input.offset.dot(normal);
  other.reach(normal, reach);
  const low = centre - reach[0] - NEAR * input.margin;
  const high = centre + reach[1] + NEAR * input.margin;
  local.copy(normal);
  local.intoFrame(shape.axes);
  const x = local.x * shape.half.x;
  const y = local.y * shape.half.y;
  const z = local.z * shape.half.z;
  slabs.loadFaces(other, POINT);
  for (let index = 0; 2 * index < edges.length; index++) {
    const from = 3 * edges[2 * index];
    const to = 3 * edges[2 * index + 1];
    const start = corners[from] * x + corners[from + 1] * y + corners[from + 2] * z;
    const end = corners[to] * x + corners[to + 1] * y + corners[to + 2] * z;
    if ((start < low && end < low) || (start > high && end > high)) continue;
    loadEdge(shape, index);
    if (isB) middle.add(input.offset);
    offset.copy(middle);
    if (!isB) offset.subtract(input.offset);
    if (!slabs.sweepFaces(edge, inside) || inside.enter > 1 || inside.exit < -1) continue;
    middle.addScaled(velocity, (Math.max(inside.enter, -1) + Math.min(inside.exit, 1)) / 2);
    sum.add(middle);
    count++;
  }
  return count;
}

export function locateByClippedEdges(
  a: PlacedShape,
  b: PlacedShape,
  input: PairInput,
  out: Vector,
  normal: Vector,
): void {
  const { offset } = input;
  out.set(0, 0, 0);
  edge.shrink = -2 * input.margin;
  const count =
    (b.core === DOT ? 0 : addEdges(a, b, false, input, normal, out)) + addEdges(b, a, true, input, normal, out);
  if (count > 0) return out.set(out.x / count, out.y / count, out.z / count);
  if (a.core !== CUBE || b.core !== CUBE) {
    findClosestPoints(a, b, offset, closest);
    return out.copy(closest.onA);
  }
  // They are apart. Going back and forth between two boxes closes in on where they are nearest.
  for (let round = 0; round < PROJECTIONS; round++) {
    out.subtract(offset);
    clampToBox(b, out);
    out.add(offset);
    clampToBox(a, out);
  }
}
