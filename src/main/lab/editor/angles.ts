import { clamp, quat, vec, vec3, type Quat, type Vec3 } from 'kollision';
import { degrees, radians } from '../format.js';

/** Degrees about x, then y, then z. */
export function fromAngles({ x, y, z }: Vec3): Quat {
  const about = (axis: Vec3, angle: number): Quat => quat.fromAxisAngle(axis, radians(angle));
  return quat.multiply(about(vec.unitZ, z), quat.multiply(about(vec.unitY, y), about(vec.unitX, x)));
}

export function toAngles(orientation: Quat): Vec3 {
  const [nose, left, top] = [vec.unitX, vec.unitY, vec.unitZ].map((axis) => quat.rotate(orientation, axis));
  const pitch = Math.asin(clamp(-nose.z, -1, 1));
  // With the nose along z, the turns about x and z are one and the same.
  const [roll, yaw] =
    Math.hypot(nose.x, nose.y) < 1e-9
      ? [0, Math.atan2(-left.x, left.y)]
      : [Math.atan2(left.z, top.z), Math.atan2(nose.y, nose.x)];
  return vec3(degrees(roll), degrees(pitch), degrees(yaw));
}
