// The distance between the cores of two shapes, after Gilbert, Johnson and Keerthi (1988).
import { DRIFT } from '../../common/round-off.js';
import { Vector } from '../../common/vector.js';
import type { PlacedShape } from '../../shapes/placed-shape.js';

export class ClosestPoints {
  /** From a's centre. */
  readonly onA = new Vector();
  /** From there to b's core; zero if the cores overlap. */
  readonly way = new Vector();
}

const MOST_ROUNDS = 64;
/** Edges that span less than this, squared, make no triangle or tetrahedron. */
const DEGENERATE = 1e-24;

// The simplex: points of b less points of a, the newest last, with those points of a.
const points = [0, 1, 2, 3].map(() => new Vector());
const witnesses = [0, 1, 2, 3].map(() => new Vector());
const weights = new Float64Array(4);
const bestWeights = new Float64Array(4);
const nearest = new Vector();
const u = new Vector();
const v = new Vector();
const w = new Vector();
const normal = new Vector();
const across = new Vector();

function edgeTo(index: number, apex: Vector, out: Vector): void {
  out.copy(points[index]);
  out.subtract(apex);
}

function volume(a: Vector, b: Vector, c: Vector): number {
  across.cross(a, b);
  return across.dot(c);
}

/** Projects the origin on the span of the newest point and some others. Returns whether it falls between them. */
function project(newest: number, others: number): boolean {
  const apex = points[newest];
  const i = 31 - Math.clz32(others & -others);
  const j = 31 - Math.clz32(others);
  weights.fill(0);
  nearest.copy(apex);
  if (others !== 0) edgeTo(i, apex, u);
  if (i !== j) edgeTo(j, apex, v);
  if (others === 7) {
    edgeTo(1, apex, w);
    const whole = volume(u, w, v);
    if (whole * whole <= DEGENERATE * u.dot(u) * v.dot(v) * w.dot(w)) return false;
    weights[0] = -volume(apex, w, v) / whole;
    weights[1] = -volume(u, apex, v) / whole;
    weights[2] = -volume(u, w, apex) / whole;
    nearest.set(0, 0, 0);
  } else if (i !== j) {
    normal.cross(u, v);
    const square = normal.dot(normal);
    if (square <= DEGENERATE * u.dot(u) * v.dot(v)) return false;
    weights[i] = -volume(apex, v, normal) / square;
    weights[j] = -volume(u, apex, normal) / square;
    nearest.copy(normal);
    nearest.scale(normal.dot(apex) / square);
  } else if (others !== 0) {
    weights[i] = -apex.dot(u) / u.dot(u);
    nearest.addScaled(u, weights[i]);
  }
  weights[newest] = 1 - (weights[0] + weights[1] + weights[2]);
  return weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && weights[3] >= 0;
}

/** Cuts the simplex down to the points with a weight. Returns how many are left. */
function reduce(count: number, out: ClosestPoints): number {
  let kept = 0;
  out.onA.set(0, 0, 0);
  for (let i = 0; i < count; i++) {
    if (bestWeights[i] === 0) continue;
    out.onA.addScaled(witnesses[i], bestWeights[i]);
    points[kept].copy(points[i]);
    witnesses[kept++].copy(witnesses[i]);
  }
  return kept;
}

/** `offset` leads from a's centre to b's. */
export function findClosestPoints(a: PlacedShape, b: PlacedShape, offset: Vector, out: ClosestPoints): void {
  const { way } = out;
  let least = Infinity;
  way.copy(offset);
  for (let round = 0, count = 0; round < MOST_ROUNDS && count < 4 && least > 0; round++) {
    const point = points[count];
    a.support(way, witnesses[count]);
    point.copy(way);
    point.negate();
    b.support(point, point);
    point.add(offset);
    point.subtract(witnesses[count]);
    if (count > 0 && least - way.dot(point) <= DRIFT * least) return;
    const before = least;
    for (let others = (1 << count) - 1; others >= 0; others--) {
      if (!project(count, others) || nearest.dot(nearest) >= least) continue;
      least = nearest.dot(nearest);
      way.copy(nearest);
      bestWeights.set(weights);
    }
    if (least === before) return;
    count = reduce(count + 1, out);
  }
}
