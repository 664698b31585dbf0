import fc from 'fast-check';
import { convexHull, type Hull } from '../../../src/math/geometry/index.js';
import { quat, vec, vec3, type Vec3 } from '../../../src/math/index.js';
import { fuzzParameters } from '../../support/fuzz.js';

const range = (length: number) => [...Array(length).keys()];
const lattice = (n: number) => range(n ** 3).map((i) => vec3(i % n, Math.floor(i / n) % n, Math.floor(i / n / n)));
const cylinder = (sides: number) =>
  [-1, 0, 1].flatMap((z) => [
    vec3(0, 0, z),
    ...range(sides).map((i) => ({ ...vec.fromAngle((2 * Math.PI * i) / sides), z })),
  ]);

const whole = (most: number) => fc.integer({ min: -most, max: most });
const cloud = (most: number) =>
  fc.array(fc.record({ x: whole(most), y: whole(most), z: whole(most) }), { minLength: 4, maxLength: 60, size: 'max' });

/** Turns, scales and moves points, which leaves round-off in every one. */
const placing = fc
  .tuple(fc.record({ x: whole(9), y: whole(9), z: whole(9), w: whole(9) }), whole(100), fc.constantFrom(0, 3, 1e4, 1e7))
  .map(([turn, exponent, offset]) => ({ turn, scale: 10 ** exponent, offset }));
type Placing = typeof placing extends fc.Arbitrary<infer T> ? T : never;
const placed = (points: Vec3[], { turn, scale, offset }: Placing) =>
  points.map((p) => vec.scale(vec.add(quat.rotate(quat.normalize(turn), p), vec3(offset, -offset, offset)), scale));

const census = (hull: Hull | undefined) => hull && [hull.vertices.length, hull.faces.map((f) => f.length).sort()];

/** For whole coordinates, where all of this is exact. */
function faultsOf(points: Vec3[], { vertices, faces }: Hull): string[] {
  const faults: string[] = [];
  const edges = faces.flatMap((face) => face.map((from, i) => [from, face[(i + 1) % face.length]]));
  const names = new Set(edges.map(String));
  if (names.size !== edges.length || !edges.every(([a, b]) => names.has(`${b},${a}`))) faults.push('not closed');
  if (vertices.length - edges.length / 2 + faces.length !== 2) faults.push('not a ball');
  for (const face of faces) {
    const at = (i: number) => vertices[face[i % face.length]];
    const bend = (i: number) => vec.cross(vec.sub(at(i + 1), at(i)), vec.sub(at(i + 2), at(i + 1)));
    const height = (point: Vec3) => vec.dot(vec.sub(point, at(0)), bend(0));
    if (points.some((point) => height(point) > 0)) faults.push('a point is outside');
    if (face.some((_, i) => vec.dot(bend(i), bend(0)) <= 0)) faults.push('a face is not strictly convex');
    if (vertices.some((v, i) => (height(v) === 0) !== face.includes(i))) faults.push('a face is not its whole plane');
  }
  return faults;
}

function isFlat(points: Vec3[]): boolean {
  const arms = points.map((point) => vec.sub(point, points[0]));
  return arms.every((a) => arms.every((b) => arms.every((c) => vec.dot(vec.cross(a, b), c) === 0)));
}

describe('convexHull', () => {
  it('is closed, holds every point, and has one face for each plane', () => {
    const property = fc.property(fc.oneof(cloud(1), cloud(2), cloud(100)), (points) => {
      const hull = convexHull(points);
      return hull ? faultsOf(points, hull).length === 0 : isFlat(points);
    });
    expect(() => fc.assert(property, fuzzParameters(200))).not.toThrow();
  });

  it('has the same corners and faces when turned, at any scale and far from the origin', () => {
    const solids = fc.oneof(cloud(1), cloud(3), fc.constantFrom(lattice(4), cylinder(24)));
    const property = fc.property(solids, placing, (points, how) => {
      return String(census(convexHull(placed(points, how)))) === String(census(convexHull(points)));
    });
    expect(() => fc.assert(property, fuzzParameters(200))).not.toThrow();
  });

  it('makes a cube of a lattice with repeats, and two caps and a band of a cylinder', () => {
    const nudged = lattice(5).map((point) => vec.scale(point, 1 + Number.EPSILON));
    expect(census(convexHull([...lattice(5), ...nudged, ...lattice(5)]))).toEqual([8, Array(6).fill(4)]);
    expect(census(convexHull(cylinder(100)))).toEqual([200, [100, 100, ...Array(100).fill(4)]]);
  });

  it('finds nothing in a plane, a line or a point, but does in a thin plate', () => {
    const property = fc.property(cloud(50), placing, fc.nat(2), (points, how, axes) => {
      const flat = points.map(({ x, y }) => vec3(axes > 0 ? x : 0, axes > 1 ? y : 0));
      return convexHull(placed(flat, how)) === undefined;
    });
    expect(() => fc.assert(property, fuzzParameters(100))).not.toThrow();
    expect(convexHull([])).toBeUndefined();
    expect(census(convexHull(lattice(3).map((p) => ({ ...p, z: p.z * 1e-9 }))))).toEqual([8, Array(6).fill(4)]);
  });
});
