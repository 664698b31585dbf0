import type { Vec3 } from '../types.js';
import * as vec from '../vec.js';
import { quickhull, type Triangle } from './quickhull.js';

export interface Hull {
  /** Those of the given points that are corners, in their order. */
  readonly vertices: Vec3[];
  /** Convex polygons, as indices into `vertices`, counter-clockwise from outside. */
  readonly faces: number[][];
}

/** What counts as round-off: this share of the hull's size, plus some last bits of its coordinates. */
const SHARE_OF_SIZE = 1e-11;
const SHARE_OF_COORDINATES = 16 * Number.EPSILON;
/** A hull is thicker than this many round-offs, so that its two sides are never taken for one face. */
const LEAST_THICKNESS = 4;
/** No lattice has many points at one place along this direction. */
const SKEW: Vec3 = { x: 0.7548776662, y: 0.569840291, z: 0.3247179572 };

const largestPart = ({ x, y, z }: Vec3): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(z));

/** The indices of the points, with one left of each cluster that is within `tolerance`. */
function distinct(points: readonly Vec3[], tolerance: number): number[] {
  const along = points.map((point) => vec.dot(point, SKEW));
  const kept: number[] = [];
  for (const index of [...points.keys()].sort((a, b) => along[a] - along[b])) {
    let isNew = true;
    for (let k = kept.length - 1; isNew && k >= 0 && along[index] - along[kept[k]] <= tolerance; k--) {
      isNew = vec.distance(points[index], points[kept[k]]) > tolerance;
    }
    if (isNew) kept.push(index);
  }
  return kept;
}

/** Hands out the triangles of a hull, each once, by the planes that they lie in. */
class Planes {
  readonly #points: readonly Vec3[];
  readonly #tolerance: number;
  /** Twice each free triangle's area, along its normal. The largest come first, since their planes are the truest. */
  readonly #free: Map<Triangle, Vec3>;

  constructor(triangles: readonly Triangle[], points: readonly Vec3[], tolerance: number) {
    this.#points = points;
    this.#tolerance = tolerance;
    const areas = triangles.map((triangle): [Triangle, Vec3] => {
      const [a, b, c] = triangle.corners.map((corner) => points[corner]);
      return [triangle, vec.cross(vec.sub(b, a), vec.sub(c, a))];
    });
    this.#free = new Map(areas.sort(([, a], [, b]) => vec.lengthSquared(b) - vec.lengthSquared(a)));
  }

  /** Each plane's first triangle, and a function that takes another if that is free and in the plane. */
  *[Symbol.iterator](): Generator<[Triangle, (other: Triangle) => boolean]> {
    for (const [first, area] of this.#free) {
      this.#free.delete(first);
      const normal = vec.normalize(area);
      const origin = this.#points[first.corners[0]];
      const isInPlane = (corner: number): boolean =>
        Math.abs(vec.dot(vec.sub(this.#points[corner], origin), normal)) <= this.#tolerance;
      const take = (other: Triangle): boolean => {
        const otherArea = this.#free.get(other);
        if (!otherArea || vec.dot(otherArea, normal) < -this.#tolerance) return false;
        return other.corners.every(isInPlane) && this.#free.delete(other);
      };
      yield [first, take];
    }
  }
}

/** The points where three planes or more meet. The others lie within an edge or a face. */
function trueCorners(planes: Planes): number[] {
  const planeCounts = new Map<number, number>();
  for (const [first, take] of planes) {
    const region = [first];
    for (const { neighbours } of region) region.push(...neighbours.filter(take));
    for (const corner of new Set(region.flatMap(({ corners }) => corners))) {
      planeCounts.set(corner, (planeCounts.get(corner) ?? 0) + 1);
    }
  }
  return [...planeCounts].filter(([, count]) => count >= 3).map(([corner]) => corner);
}

/** Grows a polygon by one new corner at a time, so that its rim stays a single loop. */
function growFace(first: Triangle, take: (other: Triangle) => boolean): number[] {
  const next = new Map(first.corners.map((corner, i) => [corner, first.corners[(i + 1) % 3]]));
  const region = [first];
  for (const triangle of region) {
    for (const [side, neighbour] of triangle.neighbours.entries()) {
      const tip = neighbour.corners[(neighbour.neighbours.indexOf(triangle) + 2) % 3];
      if (next.has(tip) || !take(neighbour)) continue;
      next.set(triangle.corners[side], tip).set(tip, triangle.corners[(side + 1) % 3]);
      region.push(neighbour);
    }
  }
  const face = [first.corners[0]];
  while (face.length < next.size) face.push(next.get(face[face.length - 1]) as number);
  return face;
}

/** The convex hull of finite points, or `undefined` if they lie in one plane, to within round-off. */
export function convexHull(points: readonly Vec3[]): Hull | undefined {
  const offsets = points.map((point) => vec.sub(point, points[0]));
  const size = offsets.reduce((most, offset) => Math.max(most, largestPart(offset)), 0);
  if (size === 0) return undefined;
  // At a size of 1, no product overflows or vanishes.
  const scaled = offsets.map(({ x, y, z }) => ({ x: x / size, y: y / size, z: z / size }));
  const tolerance = SHARE_OF_SIZE + SHARE_OF_COORDINATES * (largestPart(points[0]) / size);
  const planesOf = (indices: readonly number[]): Planes | undefined => {
    const triangles = quickhull(scaled, indices, LEAST_THICKNESS * tolerance);
    return triangles && new Planes(triangles, scaled, tolerance);
  };

  const rough = planesOf(distinct(scaled, tolerance));
  const planes = rough && planesOf(trueCorners(rough));
  if (!planes) return undefined;
  const faces = Array.from(planes, ([first, take]) => growFace(first, take));
  const corners = [...new Set(faces.flat())].sort((a, b) => a - b);
  const places = new Map(corners.map((corner, place) => [corner, place]));
  return {
    vertices: corners.map((corner) => points[corner]),
    faces: faces.map((face) => face.map((corner) => places.get(corner) as number)),
  };
}
