import { rotationAxes } from '../../../protocol/trajectory.js';
import { type Bodies, Extra } from '../bodies/bodies.js';
import { ONE_WAY } from '../bodies/flags.js';
import type { Clock } from '../common/clock.js';
import { Vector } from '../common/vector.js';

/** A normal with a smaller share of a one-way body's direction is across it. */
const ACROSS = 1e-9;

const turn = new Float64Array(4);
const axes = new Float64Array(9);
const direction = new Vector();

function blocks(bodies: Bodies, slot: number, normal: Vector, outward: number, clock: Clock): boolean {
  if ((bodies.flags[slot] & ONE_WAY) === 0) return true;
  bodies.copyOrientation(slot, clock.now, turn);
  rotationAxes(turn, 0, axes);
  direction.read(bodies.extras, slot * Extra.size + Extra.oneWay);
  direction.outOfFrame(axes);
  return outward * direction.dot(normal) > ACROSS;
}

/** Whether a one-way body lets a meeting with this normal, from a to b, pass. */
export function passesOneWay(bodies: Bodies, a: number, b: number, normal: Vector, clock: Clock): boolean {
  if (((bodies.flags[a] | bodies.flags[b]) & ONE_WAY) === 0) return false;
  return !blocks(bodies, a, normal, 1, clock) || !blocks(bodies, b, normal, -1, clock);
}
