// The gap between two shapes from all their triangles and edges. It shares no code with the engine.
import type { BodyInit, Shape } from 'kollision/engine';
import { quat, vec, vec3, type Vec3 } from '../../../../src/math/index.js';

type Triangle = readonly [Vec3, Vec3, Vec3];

/** Triangles, perhaps without area, that cover a shape's core, and how far its surface lies outside them. */
export interface Skeleton {
  readonly triangles: readonly Triangle[];
  readonly radius: number;
}

function trianglesOf(shape: Shape): Triangle[] {
  if (shape.type === 'capsule')
    return [[vec3(-shape.length / 2, 0), vec3(shape.length / 2, 0), vec3(shape.length / 2, 0)]];
  if (shape.type === 'mesh')
    return shape.triangles.map(([i, j, k]) => [shape.vertices[i], shape.vertices[j], shape.vertices[k]]);
  if (shape.type === 'hull') {
    const { points } = shape;
    return points.flatMap((a, i) =>
      points.slice(0, i).flatMap((b, j) => points.slice(0, j).map((c): Triangle => [a, b, c])),
    );
  }
  if (shape.type === 'box') {
    const { x, y, z } = vec.scale(shape.size, 0.5);
    return trianglesOf({ type: 'polygon', points: [vec3(x, y), vec3(-x, y), vec3(-x, -y), vec3(x, -y)], depth: 2 * z });
  }
  if (shape.type !== 'polygon') return [[vec.zero, vec.zero, vec.zero]];
  return shape.points.flatMap((from, i): Triangle[] => {
    const to = shape.points[(i + 1) % shape.points.length];
    const [low, high] = [-shape.depth / 2, shape.depth / 2].map((z): Triangle => [
      vec3(0, 0, z),
      vec3(from.x, from.y, z),
      vec3(to.x, to.y, z),
    ]);
    return [low, high, [low[1], low[2], high[1]], [high[1], high[2], low[2]]];
  });
}

/** A body of one shape, some seconds into its flight. */
export function skeletonAt(body: BodyInit, gravity: Vec3, time: number): Skeleton {
  const [shape] = body.shapes;
  const { velocity = vec.zero, angularVelocity = vec.zero, orientation = quat.identity } = body;
  const fall = body.immovable ? 0 : ((body.gravityScale ?? 1) * time * time) / 2;
  const position = vec.addScaled(vec.addScaled(body.position, velocity, time), gravity, fall);
  const rate = vec.length(angularVelocity);
  const turn = rate === 0 ? orientation : quat.multiply(quat.fromAxisAngle(angularVelocity, rate * time), orientation);
  const place = (point: Vec3) =>
    vec.add(
      position,
      quat.rotate(turn, vec.add(shape.offset ?? vec.zero, quat.rotate(shape.orientation ?? quat.identity, point))),
    );
  return {
    triangles: trianglesOf(shape).map(([a, b, c]) => [place(a), place(b), place(c)]),
    radius: 'radius' in shape ? shape.radius : 0,
  };
}

function pointToEdge(point: Vec3, from: Vec3, to: Vec3): number {
  const along = vec.sub(to, from);
  const share = vec.dot(vec.sub(point, from), along) / vec.lengthSquared(along) || 0;
  return vec.distance(point, vec.addScaled(from, along, Math.max(0, Math.min(1, share))));
}

function edgeToEdge(p: Vec3, q: Vec3, r: Vec3, s: Vec3): number {
  const [u, v, between] = [vec.sub(q, p), vec.sub(s, r), vec.sub(r, p)];
  const normal = vec.cross(u, v);
  const shares = [v, u].map((other) => vec.dot(vec.cross(between, other), normal) / vec.lengthSquared(normal));
  if (vec.length(normal) > 1e-9 && shares.every((share) => share > 0 && share < 1))
    return Math.abs(vec.dot(between, normal)) / vec.length(normal);
  return Math.min(pointToEdge(p, r, s), pointToEdge(r, p, q), pointToEdge(q, r, s), pointToEdge(s, p, q));
}

/** From an edge to the inside of a triangle. Where it goes through, minus how far. */
function edgeToFace(p: Vec3, q: Vec3, face: Triangle): number {
  const cross = vec.cross(vec.sub(face[1], face[0]), vec.sub(face[2], face[0]));
  if (vec.length(cross) < 1e-9) return Infinity;
  const normal = vec.normalize(cross);
  const isOver = (point: Vec3) =>
    face.every(
      (corner, i) => vec.dot(vec.cross(vec.sub(face[(i + 1) % 3], corner), vec.sub(point, corner)), normal) >= 0,
    );
  const [hp, hq] = [p, q].map((end) => vec.dot(vec.sub(end, face[0]), normal));
  const through = vec.lerp(p, q, hp / (hp - hq));
  if (hp * hq < 0 && isOver(through))
    return -Math.min(
      Math.abs(hp),
      Math.abs(hq),
      ...face.map((corner, i) => pointToEdge(through, corner, face[(i + 1) % 3])),
    );
  return isOver(p) ? Math.abs(hp) : Infinity;
}

/** Negative where the surfaces cut each other. */
export function bruteGap(one: Skeleton, other: Skeleton): number {
  let least = Infinity;
  for (const a of one.triangles) {
    for (const b of other.triangles) {
      for (let i = 0; i < 3; i++) {
        const next = (i + 1) % 3;
        least = Math.min(least, edgeToFace(a[i], a[next], b), edgeToFace(b[i], b[next], a));
        for (let j = 0; j < 3; j++) least = Math.min(least, edgeToEdge(a[i], a[next], b[j], b[(j + 1) % 3]));
      }
    }
  }
  return least - one.radius - other.radius;
}
