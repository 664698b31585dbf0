import { atan2, cos, sin } from './trig.js';
import type { Quat, Vec3 } from './types.js';
import * as vec from './vec.js';

/** Unit vectors whose cross product is shorter than this span no trustworthy plane. */
const PARALLEL = 1e-8;

export const identity: Quat = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });

/** A right-handed turn about an axis of any length. No axis, no turn. */
export function fromAxisAngle(axis: Vec3, angle: number): Quat {
  const size = vec.length(axis);
  if (size === 0) return identity;
  const factor = sin(angle / 2) / size;
  return { x: axis.x * factor, y: axis.y * factor, z: axis.z * factor, w: cos(angle / 2) };
}

/** A turn in the plane z = 0, from +x towards +y. */
export function aboutZ(angle: number): Quat {
  return { x: 0, y: 0, z: sin(angle / 2), w: cos(angle / 2) };
}

/** Where the nose (+x) points, as an angle from +x towards +y. It undoes `aboutZ`. */
export function heading(q: Quat): number {
  return vec.angle(rotate(q, vec.unitX));
}

/** The turn `b` followed by the turn `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

export function inverse(q: Quat): Quat {
  return { x: 0 - q.x, y: 0 - q.y, z: 0 - q.z, w: q.w };
}

/** Takes a vector from the turned frame to the world's. */
export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return {
    x: v.x + q.w * x + (q.y * z - q.z * y),
    y: v.y + q.w * y + (q.z * x - q.x * z),
    z: v.z + q.w * z + (q.x * y - q.y * x),
  };
}

function dot(a: Quat, b: Quat): number {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/** The unit quaternion along `q`, or the identity if `q` is all zeros. */
export function normalize(q: Quat): Quat {
  const size = Math.sqrt(dot(q, q));
  return size === 0 ? identity : { x: q.x / size, y: q.y / size, z: q.z / size, w: q.w / size };
}

/** A blend the short way round. Its pace is slightly uneven; `turnTowards` keeps an even one. */
export function nlerp(from: Quat, to: Quat, t: number): Quat {
  const keep = 1 - t;
  const take = dot(from, to) < 0 ? -t : t;
  return normalize({
    x: from.x * keep + to.x * take,
    y: from.y * keep + to.y * take,
    z: from.z * keep + to.z * take,
    w: from.w * keep + to.w * take,
  });
}

/** The smallest turn that takes one direction to another. Directions in the plane z = 0 give a turn about z. */
export function between(from: Vec3, to: Vec3): Quat {
  const start = vec.normalize(from);
  const end = vec.normalize(to);
  const axis = vec.cross(start, end);
  const reversed = vec.dot(start, end) < 0 && vec.length(axis) < PARALLEL;
  return fromAxisAngle(reversed ? vec.cross(start, vec.perpendicular(start)) : axis, vec.angleBetween(start, end));
}

/** The orientation whose nose (+x) is along `direction` and whose top (+z) is as near to `up` as it can be. */
export function lookAlong(direction: Vec3, up: Vec3 = vec.unitZ): Quat {
  const nose = vec.normalize(direction, vec.unitX);
  const across = vec.cross(vec.normalize(up), nose);
  const left = vec.length(across) < PARALLEL ? vec.perpendicular(nose) : vec.normalize(across);
  return fromAxes(nose, left, vec.cross(nose, left));
}

/** The orientation with these axes. Each branch is the answer times one of its components; a large one is chosen. */
function fromAxes(x: Vec3, y: Vec3, z: Vec3): Quat {
  const trace = x.x + y.y + z.z;
  if (trace > 0) return normalize({ x: y.z - z.y, y: z.x - x.z, z: x.y - y.x, w: 1 + trace });
  if (x.x > y.y && x.x > z.z) return normalize({ x: 1 + x.x - y.y - z.z, y: x.y + y.x, z: x.z + z.x, w: y.z - z.y });
  if (y.y > z.z) return normalize({ x: x.y + y.x, y: 1 - x.x + y.y - z.z, z: y.z + z.y, w: z.x - x.z });
  return normalize({ x: x.z + z.x, y: y.z + z.y, z: 1 - x.x - y.y + z.z, w: x.y - y.x });
}

/** The angle of the smallest turn from one orientation to another, from 0 to π. */
export function angleBetween(a: Quat, b: Quat): number {
  const turn = multiply(b, inverse(a));
  return 2 * atan2(vec.length(turn), Math.abs(turn.w));
}

/** `from`, turned the short way towards `to` by at most `maxAngle`. */
export function turnTowards(from: Quat, to: Quat, maxAngle: number): Quat {
  if (angleBetween(from, to) <= maxAngle) return to;
  const turn = multiply(to, inverse(from));
  return normalize(multiply(fromAxisAngle(turn, turn.w < 0 ? -maxAngle : maxAngle), from));
}
