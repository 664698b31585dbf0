// A short cut past `BodyPair` for the commonest predictions, which makes a gas half as fast again. It hands the same
// solver the same numbers, and leaves every borderline case to `timeOfImpact`.
import { SLOT_BITS } from '../../../protocol/layout.js';
import { coasted, SINCE, VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Environment } from '../bodies/environment.js';
import { type Clock, NEVER, TIME_FUZZ } from '../common/clock.js';
import { DRIFT, ROUND_OFF } from '../common/round-off.js';
import type { Impact } from './impact.js';
import { Approach } from './pairs/approach.js';

/** A case is clear if it is this many times further from a borderline than round-off reaches. */
const CLEAR = 16;

const approach = new Approach();

/**
 * For two balls in straight flight. Returns whether the case is clear. If so `out` has the time, which may be never,
 * as it is for two that draw apart and could only `bounce`.
 */
export function clearTimeOfImpact(
  bodies: Bodies,
  one: number,
  other: number,
  planar: boolean,
  bounce: boolean,
  clock: Clock,
  out: Impact,
): boolean {
  const { trajectories: rows } = bodies;
  const { offset: d, velocity: w } = approach;
  const f = (one & SLOT_BITS) * TRAJECTORY;
  const g = (other & SLOT_BITS) * TRAJECTORY;
  const reference = Math.max(rows[f + SINCE], rows[g + SINCE]);
  const age = reference - rows[f + SINCE];
  const otherAge = reference - rows[g + SINCE];
  if (bodies.hasGravity && (bodies.falls[one] !== 0 || bodies.falls[other] !== 0)) return false;
  d.x = coasted(rows[g], rows[g + VELOCITY], otherAge) - coasted(rows[f], rows[f + VELOCITY], age);
  d.y = coasted(rows[g + 1], rows[g + VELOCITY + 1], otherAge) - coasted(rows[f + 1], rows[f + VELOCITY + 1], age);
  d.z = coasted(rows[g + 2], rows[g + VELOCITY + 2], otherAge) - coasted(rows[f + 2], rows[f + VELOCITY + 2], age);
  w.x = rows[g + VELOCITY] - rows[f + VELOCITY];
  w.y = rows[g + VELOCITY + 1] - rows[f + VELOCITY + 1];
  w.z = rows[g + VELOCITY + 2] - rows[f + VELOCITY + 2];
  const reach = (approach.radius = rows[f + RADIUS] + rows[g + RADIUS]);
  if (planar && (d.z !== 0 || w.z !== 0)) return false;
  out.time = NEVER;
  if ((bounce && d.dot(w) >= 0) || !approach.solve()) return true;
  out.partB = 0;
  out.delay = approach.first;
  out.time = reference + approach.first;
  // No less than the pair's speeds and coordinates.
  const closing = Math.abs(w.x) + Math.abs(w.y) + Math.abs(w.z);
  const speed =
    2 * (Math.abs(rows[f + VELOCITY]) + Math.abs(rows[f + VELOCITY + 1]) + Math.abs(rows[f + VELOCITY + 2])) + closing;
  const far = Math.abs(rows[f]) + Math.abs(rows[f + 1]) + Math.abs(rows[f + 2]);
  const scale = far + Math.abs(d.x) + Math.abs(d.y) + Math.abs(d.z) + reach + speed * (age + otherAge);
  const { room, root } = approach;
  const isDeep = room > CLEAR * ROUND_OFF * scale * reach && root > CLEAR * DRIFT * speed * scale;
  return (
    isDeep && approach.first > 0 && out.time >= clock.now && root > CLEAR * TIME_FUZZ * clock.now * closing * closing
  );
}

/** The same for a ball in straight flight and the walls. If the case is clear, `out` also has the wall. */
export function clearTimeToWalls(
  bodies: Bodies,
  slot: number,
  { planes, wallCount }: Environment,
  clock: Clock,
  out: Impact,
): boolean {
  const { trajectories: rows } = bodies;
  const f = (slot & SLOT_BITS) * TRAJECTORY;
  const speed = Math.abs(rows[f + VELOCITY]) + Math.abs(rows[f + VELOCITY + 1]) + Math.abs(rows[f + VELOCITY + 2]);
  if (bodies.hasGravity && bodies.falls[slot] !== 0) return false;
  out.delay = NEVER;
  for (let wall = 0; wall < wallCount; wall++) {
    const outward = 2 * (wall & 1) - 1;
    const position = rows[f + (wall >> 1)];
    const closing = outward * rows[f + VELOCITY + (wall >> 1)];
    const gap = outward * (planes[wall] - position) - rows[f + RADIUS];
    if (gap < -(ROUND_OFF / 2) * Math.abs(position)) return false;
    if (closing <= 0 || gap / closing >= out.delay) continue;
    if (gap <= 0 || closing < CLEAR * DRIFT * speed) return false;
    out.delay = gap / closing;
    out.partB = wall;
  }
  out.time = rows[f + SINCE] + out.delay;
  return out.time >= clock.now;
}
