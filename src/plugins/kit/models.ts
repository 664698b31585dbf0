import { trig, vec, vec3, type BoxShape, type Color, type Face, type Model, type Vec3 } from 'kollision';

export type Corner = readonly [x: number, y: number, z: number];

/** Points that are nearer than this to a plane lie in it. */
const FLAT = 1e-9;

/** The corners, with the mirror image in y of each that is off the middle. */
export function mirrored(corners: readonly Corner[]): Corner[] {
  return corners.flatMap(([x, y, z]): Corner[] => (y === 0 ? [[x, y, z]] : [y, -y].map((side) => [x, side, z])));
}

/** The convex solid around a few corners. */
export function convex(corners: readonly Corner[], color?: Color, glow: boolean = false): Model {
  const points = corners.map(([x, y, z]) => vec3(x, y, z));
  const faces = new Map<string, Face>();
  for (let a = 0; a < points.length; a++) {
    for (let b = a + 1; b < points.length; b++) {
      for (let c = b + 1; c < points.length; c++) {
        const outline = faceThrough(points, a, b, c);
        if (outline) faces.set([...outline].sort().join(), { corners: outline, color, glow });
      }
    }
  }
  return { vertices: corners, faces: [...faces.values()] };
}

/** The points in the plane through three of them, anticlockwise from outside; undefined if it cuts the solid. */
function faceThrough(points: readonly Vec3[], a: number, b: number, c: number): number[] | undefined {
  const normal = vec.cross(vec.sub(points[b], points[a]), vec.sub(points[c], points[a]));
  const level = vec.dot(normal, points[a]);
  const above = points.some((point) => vec.dot(normal, point) - level > FLAT);
  const below = points.some((point) => vec.dot(normal, point) - level < -FLAT);
  if (above === below) return undefined;
  const middle = vec.scale(vec.add(points[a], vec.add(points[b], points[c])), 1 / 3);
  const across = vec.normalize(vec.sub(points[a], middle));
  const along = vec.cross(vec.normalize(above ? vec.negate(normal) : normal), across);
  const bearing = (index: number): number => {
    const arm = vec.sub(points[index], middle);
    return trig.atan2(vec.dot(arm, along), vec.dot(arm, across));
  };
  return [...points.keys()]
    .filter((index) => Math.abs(vec.dot(normal, points[index]) - level) <= FLAT)
    .sort((one, two) => bearing(one) - bearing(two));
}

/** A convex part on the left, such as a wing, and its mirror image on the right. */
export function paired(corners: readonly Corner[], color?: Color, glow: boolean = false): Model {
  const right = corners.map(([x, y, z]): Corner => [x, -y, z]);
  return modelOf(convex(corners, color, glow), convex(right, color, glow));
}

/** Parts should touch and not cut through each other, since faces are drawn by depth. */
export function modelOf(...parts: Model[]): Model {
  const vertices: Corner[] = [];
  const faces: Face[] = [];
  for (const part of parts) {
    const first = vertices.length;
    vertices.push(...part.vertices);
    faces.push(...part.faces.map((face) => ({ ...face, corners: face.corners.map((index) => index + first) })));
  }
  return { vertices, faces };
}

export function boxAt(size: Corner, offset: Corner = [0, 0, 0]): BoxShape {
  return { type: 'box', size: vec3(...size), offset: vec3(...offset) };
}
