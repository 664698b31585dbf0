import { clamp, quat, vec, vec3, type Quat, type Vec3 } from 'kollision';
import { degrees, radians } from '../format.js';

/** Many sets of angles give one turn, so the set that a turn was made from is remembered, and shown again. */
const madeFrom = new WeakMap<Quat, Vec3>();

/** Degrees about x, then y, then z. */
export function fromAngles(angles: Vec3): Quat {
  const about = (axis: Vec3, angle: number): Quat => quat.fromAxisAngle(axis, radians(angle));
  const { x, y, z } = angles;
  const turn = quat.multiply(about(vec.unitZ, z), quat.multiply(about(vec.unitY, y), about(vec.unitX, x)));
  madeFrom.set(turn, angles);
  return turn;
}

const rounded = (angle: number): number => Number(degrees(angle).toFixed(9)) + 0;
const opposite = (angle: number): number => (angle > 0 ? angle - Math.PI : angle + Math.PI);

/** Of the two sets within half a turn, the one that has less about x and z. */
export function toAngles(orientation: Quat): Vec3 {
  const known = madeFrom.get(orientation);
  if (known) return known;
  const turn = quat.normalize(orientation);
  const [nose, left, top] = [vec.unitX, vec.unitY, vec.unitZ].map((axis) => quat.rotate(turn, axis));
  const pitch = Math.asin(clamp(-nose.z, -1, 1));
  // With the nose along z, the turns about x and z are one and the same.
  const [roll, yaw] =
    Math.hypot(nose.x, nose.y) < 1e-9
      ? [0, Math.atan2(-left.x, left.y)]
      : [Math.atan2(left.z, top.z), Math.atan2(nose.y, nose.x)];
  const flips = Math.abs(roll) + Math.abs(yaw) > Math.PI + 1e-9;
  const [x, y, z] = (flips ? [opposite(roll), -opposite(pitch), opposite(yaw)] : [roll, pitch, yaw]).map(rounded);
  return vec3(x, y, z);
}
