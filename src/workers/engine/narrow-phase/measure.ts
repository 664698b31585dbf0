// Fills in an impact whose parts and delay are known.
import { travelled } from '../../../protocol/trajectory.js';
import { NEVER } from '../common/clock.js';
import { Vector } from '../common/vector.js';
import { Family } from '../shapes/placed-shape.js';
import type { BodyPair } from './body-pair.js';
import type { Impact } from './impact.js';

const spot = new Vector();

/** Names the pair in an impact. */
export function beginImpact(pair: BodyPair, out: Impact): void {
  out.a = pair.a;
  out.b = pair.b;
  out.reference = pair.reference;
  out.isStraight = pair.isStraight;
  out.isCheckpoint = false;
}

/** Sets the manifold and the approach speed. */
export function measureImpact(pair: BodyPair, impact: Impact): void {
  const { manifold, velocity, turning } = impact;
  const { normal, ties } = manifold;
  pair.selectAt(impact);
  pair.separate(manifold);
  impact.planar = pair.input.planar;
  impact.margin = pair.input.margin;
  impact.slack = pair.slack;
  impact.drift = pair.drift;
  velocity.copy(pair.input.velocity);
  turning.set(0, 0, 0);
  if (pair.colliderA.spin || pair.colliderB.spin) addTurning(pair, impact);
  impact.speed = -velocity.dot(normal);
  // Of equally true normals take the gentlest: a path that does not press along every one of them only slides.
  for (let at = 3; at < 3 * manifold.tieCount; at += 3) {
    const speed = -(velocity.x * ties[at] + velocity.y * ties[at + 1] + velocity.z * ties[at + 2]);
    if (speed >= impact.speed) continue;
    impact.speed = speed;
    normal.read(ties, at);
  }
}

/** After `measureImpact`, sets the point and the shapes. */
export function locateImpact(pair: BodyPair, impact: Impact): void {
  const { origin, velocityA: v, accelerationA: a, shapeA, shapeB, input } = pair;
  const { point, armA, armB, delay } = impact;
  pair.pairing.locate(shapeA, shapeB, input, armA, impact.manifold.normal);
  armB.copy(armA);
  armB.subtract(input.offset);
  armB.add(shapeB.centre);
  armA.add(shapeA.centre);
  point.x = travelled(origin.x, v.x, a.x, delay) + armA.x;
  point.y = travelled(origin.y, v.y, a.y, delay) + armA.y;
  point.z = travelled(origin.z, v.z, a.z, delay) + armA.z;
  impact.shapeA = pair.colliderA.shapeOf(impact.partA);
  impact.shapeB = pair.colliderB.shapeOf(impact.partB);
}

function addTurning(pair: BodyPair, impact: Impact): void {
  const { turning } = impact;
  locateImpact(pair, impact);
  turning.cross(pair.colliderB.rate, impact.armB);
  spot.cross(pair.colliderA.rate, impact.armA);
  turning.subtract(spot);
  impact.velocity.add(turning);
}

/**
 * Measures the parts that overlap most or are nearest, at `out.delay`. Parts further apart than `pair.parts.limit` may
 * be passed over, and the gap is then infinite.
 */
export function findClosestWithin(pair: BodyPair, out: Impact): void {
  const { parts, input } = pair;
  const { manifold } = out;
  let least = NEVER;
  let bestA = 0;
  let bestB = 0;
  beginImpact(pair, out);
  parts.from = out.delay;
  parts.begin(pair, false);
  const isOnly = pair.colliderA.partCount === 1 && pair.colliderB.partCount === 1;
  while (!isOnly && parts.next(pair)) {
    out.partA = parts.partA;
    out.partB = parts.partB;
    pair.selectAt(out);
    const atLeast = input.offset.length() - pair.shapeA.radius - pair.shapeB.radius;
    if (pair.shapeB.family !== Family.wall && atLeast > Math.max(least, 0)) continue;
    pair.separate(manifold);
    if (manifold.gap > least || (manifold.gap === least && !parts.precedes(bestA, bestB))) continue;
    least = manifold.gap;
    parts.limit = Math.min(parts.limit, least);
    bestA = parts.partA;
    bestB = parts.partB;
  }
  out.partA = bestA;
  out.partB = bestB;
  if (isOnly || least < NEVER) return measureImpact(pair, out);
  manifold.gap = NEVER;
  manifold.overlaps = false;
}

/** Measures the parts that overlap most or are nearest, as the pair was loaded. */
export function findClosest(pair: BodyPair, out: Impact): void {
  out.delay = 0;
  pair.parts.limit = NEVER;
  findClosestWithin(pair, out);
}

/** Whether the bodies overlap by more than round-off as they were loaded. If so, the deepest parts are measured. */
export function overlapsDeeply(pair: BodyPair, out: Impact): boolean {
  findClosest(pair, out);
  return out.manifold.gap < -pair.slack;
}
