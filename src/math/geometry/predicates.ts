// Shewchuk's adaptive predicates: their signs are exact, so no two answers can contradict each other.
import { orient2d, orient3d } from 'robust-predicates';
import type { Vec3 } from '../types.js';

export interface Point2 {
  readonly x: number;
  readonly y: number;
}

/** Twice the signed area of a triangle: above 0 if it is counter-clockwise, with y up. */
export function turn(a: Point2, b: Point2, c: Point2): number {
  return -orient2d(a.x, a.y, b.x, b.y, c.x, c.y);
}

/** Six times the signed volume of a tetrahedron: above 0 if a, b and c are counter-clockwise when seen from `point`. */
export function volume(a: Vec3, b: Vec3, c: Vec3, point: Vec3): number {
  return -orient3d(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, point.x, point.y, point.z);
}
