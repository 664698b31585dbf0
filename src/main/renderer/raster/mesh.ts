import { vec, vec3, type Vec3 } from '../../../math/index.js';
import type { Shape } from '../../../protocol/shapes.js';
import type { Model } from '../../runtime/api/index.js';
import { capCentres, polyhedronOf, type FacetedShape } from './polyhedron.js';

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

const meshes = new WeakMap<Model | FacetedShape, Mesh>();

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

function compileModel(model: Model): Mesh {
  checkModel(model);
  return compile(
    model.vertices.map(([x, y, z]) => vec3(x, y, z)),
    model.faces,
  );
}

function compileShape(shape: FacetedShape): Mesh {
  const { vertices, faces } = polyhedronOf(shape);
  return compile(
    vertices,
    faces.map((corners) => ({ corners })),
  );
}

/** Throws if the model is malformed. */
export function meshOf(source: Model | FacetedShape): Mesh {
  let mesh = meshes.get(source);
  if (!mesh) meshes.set(source, (mesh = 'faces' in source ? compileModel(source) : compileShape(source)));
  return mesh;
}

function reachOfShape(shape: Shape): number {
  if (shape.type === 'point') return vec.length(shape.offset ?? vec.zero);
  if (shape.type === 'sphere') return vec.length(shape.offset ?? vec.zero) + shape.radius;
  if (shape.type === 'capsule') return Math.max(...capCentres(shape).map(vec.length)) + shape.radius;
  return meshOf(shape).radius;
}

/** The radius of the least sphere about the body's origin that holds all of its hit objects. */
export function reachOf(shapes: readonly Shape[]): number {
  let reach = 0;
  for (const shape of shapes) reach = Math.max(reach, reachOfShape(shape));
  return reach;
}
