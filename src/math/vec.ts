import { lerp as lerpNumber } from './scalar.js';
import { atan2, cos, sin } from './trig.js';
import type { Vec3 } from './types.js';

export const zero: Vec3 = Object.freeze({ x: 0, y: 0, z: 0 });
export const unitX: Vec3 = Object.freeze({ x: 1, y: 0, z: 0 });
export const unitY: Vec3 = Object.freeze({ x: 0, y: 1, z: 0 });
export const unitZ: Vec3 = Object.freeze({ x: 0, y: 0, z: 1 });

export function add(a: Vec3, b: Vec3): Vec3 {
  return { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z };
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

export function scale(v: Vec3, factor: number): Vec3 {
  return { x: v.x * factor, y: v.y * factor, z: v.z * factor };
}

export function negate(v: Vec3): Vec3 {
  // Subtracting from zero keeps a zero component positive.
  return { x: 0 - v.x, y: 0 - v.y, z: 0 - v.z };
}

/** a + b × factor. */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return { x: a.x + b.x * factor, y: a.y + b.y * factor, z: a.z + b.z * factor };
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function lengthSquared(v: Vec3): number {
  return dot(v, v);
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

export function distanceSquared(a: Vec3, b: Vec3): number {
  return lengthSquared(sub(a, b));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(sub(a, b));
}

/** The unit vector along `v`, or `fallback` if `v` has no length. */
export function normalize(v: Vec3, fallback: Vec3 = zero): Vec3 {
  const size = length(v);
  return size === 0 ? fallback : { x: v.x / size, y: v.y / size, z: v.z / size };
}

export function lerp(from: Vec3, to: Vec3, t: number): Vec3 {
  return { x: lerpNumber(from.x, to.x, t), y: lerpNumber(from.y, to.y, t), z: lerpNumber(from.z, to.z, t) };
}

/** `v`, shortened to `maxLength` if it is longer. */
export function limit(v: Vec3, maxLength: number): Vec3 {
  const size = length(v);
  return size > maxLength ? scale(v, maxLength / size) : v;
}

/** `v` mirrored in the plane with this unit normal. */
export function reflect(v: Vec3, normal: Vec3): Vec3 {
  return addScaled(v, normal, -2 * dot(v, normal));
}

/** A unit vector at a right angle to `v`. It lies in the plane z = 0, to the left of `v`, unless `v` is along z. */
export function perpendicular(v: Vec3): Vec3 {
  return normalize({ x: 0 - v.y, y: v.x, z: 0 }, unitY);
}

/** The angle between two vectors, from 0 to π. */
export function angleBetween(a: Vec3, b: Vec3): number {
  return atan2(length(cross(a, b)), dot(a, b));
}

/** The vector in the plane z = 0 at this angle from +x towards +y. */
export function fromAngle(angle: number, size: number = 1): Vec3 {
  return { x: cos(angle) * size, y: sin(angle) * size, z: 0 };
}

/** The angle of `v` from +x towards +y, from −π to π. */
export function angle(v: Vec3): number {
  return atan2(v.y, v.x);
}
