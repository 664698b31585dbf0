import { vec, vec3, type Vec3 } from '../../../math/index.js';
import type { BoxShape, Shape } from '../../../protocol/shapes.js';
import type { Model } from '../../runtime/api/index.js';

export interface MeshFace {
  readonly corners: readonly number[];
  readonly normal: Vec3;
  /** The plane's distance from the origin, along the normal. */
  readonly offset: number;
  readonly color: number | undefined;
  readonly glow: boolean;
}

/** A model with what drawing needs worked out once. */
export interface Mesh {
  /** x, y, z of each. */
  readonly vertices: Float64Array;
  readonly faces: readonly MeshFace[];
  readonly radius: number;
  /** What it looks like from afar, if any face has a colour of its own. */
  readonly mainColor: number | undefined;
}

/** Corner i of a box is on the positive side of x, y and z where bit 0, 1 and 2 of i is set. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

const meshes = new WeakMap<Model | BoxShape, Mesh>();

export function boxCorners({ size, offset = vec.zero }: BoxShape): Vec3[] {
  const side = (corner: number, bit: number): number => (corner & bit ? 0.5 : -0.5);
  return Array.from({ length: 8 }, (_, corner) =>
    vec.add(offset, vec3(side(corner, 1) * size.x, side(corner, 2) * size.y, side(corner, 4) * size.z)),
  );
}

function compile(points: readonly Vec3[], faces: Model['faces']): Mesh {
  const areas = new Map<number | undefined, number>();
  const compiled = faces.map(({ corners, color, glow = false }): MeshFace => {
    const ring = corners.map((index) => points[index]);
    const spokes = ring.map((point) => vec.sub(point, ring[0]));
    const area = spokes.slice(1).reduce((sum, spoke, index) => vec.add(sum, vec.cross(spokes[index], spoke)), vec.zero);
    areas.set(color, (areas.get(color) ?? 0) + vec.length(area));
    const normal = vec.normalize(area);
    return { corners, normal, offset: vec.dot(normal, ring[0]), color, glow };
  });
  return {
    vertices: Float64Array.from(points.flatMap(({ x, y, z }) => [x, y, z])),
    faces: compiled,
    radius: points.reduce((radius, point) => Math.max(radius, vec.length(point)), 0),
    mainColor: [...areas].sort((a, b) => b[1] - a[1]).at(0)?.[0],
  };
}

function checkModel({ vertices, faces }: Model): void {
  vertices.forEach((vertex, index) => {
    if (vertex.length === 3 && vertex.every(Number.isFinite)) return;
    throw new RangeError(`vertices[${index}] must be three finite numbers, but is [${vertex.join(', ')}]`);
  });
  faces.forEach(({ corners }, index) => {
    if (corners.length >= 3 && corners.every((corner) => corner in vertices)) return;
    throw new RangeError(
      `faces[${index}].corners must be three or more indices below ${vertices.length}, but is [${corners.join(', ')}]`,
    );
  });
}

/** Throws if the model is malformed. */
export function meshOf(source: Model | BoxShape): Mesh {
  let mesh = meshes.get(source);
  if (!mesh) {
    if (!('size' in source)) checkModel(source);
    mesh =
      'faces' in source
        ? compile(
            source.vertices.map(([x, y, z]) => vec3(x, y, z)),
            source.faces,
          )
        : compile(
            boxCorners(source),
            BOX_FACES.map((corners) => ({ corners })),
          );
    meshes.set(source, mesh);
  }
  return mesh;
}

function reachOfShape(shape: Shape): number {
  const { x, y, z } = shape.offset ?? vec.zero;
  if (shape.type !== 'box') return Math.sqrt(x * x + y * y + z * z) + (shape.type === 'sphere' ? shape.radius : 0);
  const { size } = shape;
  return vec.length(vec3(Math.abs(x) + size.x / 2, Math.abs(y) + size.y / 2, Math.abs(z) + size.z / 2));
}

/** The radius of the least sphere about the body's origin that holds all of its hit objects. */
export function reachOf(shapes: readonly Shape[]): number {
  let reach = 0;
  for (const shape of shapes) reach = Math.max(reach, reachOfShape(shape));
  return reach;
}
