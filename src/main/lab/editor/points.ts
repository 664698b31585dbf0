// The points of polygons, hulls and meshes, in their shape's own frame.
import { vec3, type Shape, type Vec3 } from 'kollision';

/** None for a shape that is given by its sizes. */
export function pointsOf(shape: Shape): readonly Vec3[] {
  if (shape.type === 'polygon') return shape.points.map(({ x, y }) => vec3(x, y));
  if (shape.type === 'hull') return shape.points;
  return shape.type === 'mesh' ? shape.vertices : [];
}

export function withPoints(shape: Shape, points: readonly Vec3[]): Shape {
  if (shape.type === 'polygon') return { ...shape, points: points.map(({ x, y }) => ({ x, y })) };
  if (shape.type === 'hull') return { ...shape, points };
  return shape.type === 'mesh' ? { ...shape, vertices: points } : shape;
}

/** A mesh loses the triangles that met there. */
export function withoutPoint(shape: Shape, index: number): Shape {
  const rest = withPoints(shape, pointsOf(shape).toSpliced(index, 1));
  if (rest.type !== 'mesh') return rest;
  const renumber = (vertex: number): number => (vertex > index ? vertex - 1 : vertex);
  const triangles = rest.triangles.filter((triangle) => !triangle.includes(index));
  return { ...rest, triangles: triangles.map(([i, j, k]) => [renumber(i), renumber(j), renumber(k)]) };
}
