// How much room a scene takes, and where there is some left.
import { vec, vec3, type Bounds, type Vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import { reachOf } from './shapes.js';

/** Walls that are this much wider than all the bodies would leave them too small to see. */
const ROOMY = 4;
/** Walls are shown round a few bodies, though, unless they are this much wider than the largest. */
const VAST = 40;

export const sizeOf = ({ min, max }: Bounds): number => vec.distance(min, max);

function around(balls: readonly { readonly position: Vec3; readonly reach: number }[]): Bounds {
  const edge = (side: number, pick: (a: number, b: number) => number): Vec3 => {
    const along = (axis: keyof Vec3): number =>
      balls.reduce((best, { position, reach }) => pick(best, position[axis] + side * reach), -side * Infinity);
    return vec3(along('x'), along('y'), along('z'));
  };
  return { min: edge(-1, Math.min), max: edge(1, Math.max) };
}

/** The walls, or else the bodies with some room round them. */
export function overview({ bodies, bounds }: Pick<Scene, 'bodies' | 'bounds'>): Bounds {
  const balls = bodies.map((body) => ({ position: body.position, reach: reachOf(body) }));
  const { min, max } = around(balls.length > 0 ? balls : [{ position: vec.zero, reach: 0 }]);
  const size = vec.distance(min, max) || 10;
  const widest = balls.reduce((best, { reach }) => Math.max(best, 2 * reach), 0);
  if (bounds && sizeOf(bounds) < Math.max(ROOMY * size, VAST * widest)) return bounds;
  const room = vec3(size / 8, size / 8, 0);
  return { min: vec.sub(min, room), max: vec.add(max, room) };
}

/** The nearest place on a grid round `wanted` that is clear of the bodies up to about that reach. */
export function clearPlace({ bodies }: Scene, wanted: Vec3, reach: number): Vec3 {
  const spacing = Number((2.5 * reach).toPrecision(2));
  const near = bodies.filter((body) => reachOf(body) <= 3 * reach && vec.distance(body.position, wanted) < 9 * spacing);
  const steps = [0, 1, -1, 2, -2, 3, -3];
  const places = steps
    .flatMap((row) => steps.map((column) => vec3(column, row)))
    .sort((a, b) => vec.lengthSquared(a) - vec.lengthSquared(b))
    .map((step) => vec.addScaled(wanted, step, spacing));
  const isClear = (place: Vec3): boolean =>
    near.every((body) => vec.distance(body.position, place) > reach + reachOf(body));
  const { x, y, z } = places.find(isClear) ?? places[1];
  return vec3(Number(x.toPrecision(14)), Number(y.toPrecision(14)), z);
}
