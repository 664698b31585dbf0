// How much room a scene takes, and where there is some left.
import { vec, vec3, type Bounds, type Vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import { placedSkeleton, radiusOf, reachOf, type Skeleton } from './shapes.js';

/** Walls that are this much wider than all the bodies would leave them too small to see. */
const ROOMY = 4;
/** Walls are shown round a few bodies, though, unless they are this much wider than the largest. */
const VAST = 40;

export const sizeOf = ({ min, max }: Bounds): number => vec.distance(min, max);

function around(skeletons: readonly Skeleton[]): Bounds {
  const [min, max] = [Infinity, -Infinity].map((far) => ({ x: far, y: far, z: far }));
  for (const { corners, radius } of skeletons) {
    for (const corner of corners) {
      for (const axis of ['x', 'y', 'z'] as const) {
        min[axis] = Math.min(min[axis], corner[axis] - radius);
        max[axis] = Math.max(max[axis], corner[axis] + radius);
      }
    }
  }
  return skeletons.length > 0 ? { min, max } : { min: vec.zero, max: vec.zero };
}

/** The walls, or else the bodies with some room round them. */
export function overview({ bodies, bounds }: Pick<Scene, 'bodies' | 'bounds'>): Bounds {
  const { min, max } = around(bodies.flatMap((body) => body.shapes.map((shape) => placedSkeleton(shape, body))));
  const size = vec.distance(min, max) || 10;
  const widest = bodies.reduce((most, body) => Math.max(most, 2 * radiusOf(body.shapes[0])), 0);
  // A flat world may have any depth.
  const flat = bounds && { min: { ...bounds.min, z: min.z }, max: { ...bounds.max, z: max.z } };
  if (flat && (bodies.length === 0 || sizeOf(flat) < Math.max(ROOMY * size, VAST * widest))) return flat;
  const room = vec3(size / 12, size / 12, 0);
  return { min: vec.sub(min, room), max: vec.add(max, room) };
}

/** The nearest place on a grid round `wanted` that is clear of the bodies up to about that reach, and of the walls. */
export function clearPlace({ bodies, bounds }: Scene, wanted: Vec3, reach: number): Vec3 {
  const spacing = Number((2.5 * reach).toPrecision(2));
  const near = bodies.filter((body) => reachOf(body) <= 3 * reach && vec.distance(body.position, wanted) < 9 * spacing);
  const steps = [0, 1, -1, 2, -2, 3, -3];
  const places = steps
    .flatMap((row) => steps.map((column) => vec3(column, row)))
    .sort((a, b) => vec.lengthSquared(a) - vec.lengthSquared(b))
    .map((step) => vec.addScaled(wanted, step, spacing));
  const isInside = (place: Vec3): boolean =>
    !bounds ||
    (['x', 'y'] as const).every(
      (axis) => place[axis] - reach >= bounds.min[axis] && place[axis] + reach <= bounds.max[axis],
    );
  const isClear = (place: Vec3): boolean =>
    near.every((body) => vec.distance(body.position, place) > reach + reachOf(body));
  const { x, y, z } = places.filter(isInside).find(isClear) ?? places.find(isClear) ?? places[1];
  return vec3(Number(x.toPrecision(14)), Number(y.toPrecision(14)), z);
}
