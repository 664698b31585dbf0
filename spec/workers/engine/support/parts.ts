import { separation, type BodyState, type Bounds, type Contact, type Posed, type World } from 'kollision/engine';
import type { Shape } from 'kollision/engine';
import { vec, vec3, type Vec3 } from '../../../../src/math/index.js';

export const STEP = 1 / 60;

export const sphere = (radius: number, offset?: Vec3): Shape => ({ type: 'sphere', radius, offset });
export const box = (x: number, y = x, z = x, offset?: Vec3): Shape => ({ type: 'box', size: vec3(x, y, z), offset });
export const point = (offset?: Vec3): Shape => ({ type: 'point', offset });
export const cube = (half: number): Bounds => ({ min: vec3(-half, -half, -half), max: vec3(half, half, half) });

/** A sphere on the x axis, moving along it. */
export const ballAt = (x: number, speed = 0, radius = 1) => ({
  position: vec3(x, 0, 0),
  velocity: vec3(speed, 0, 0),
  shapes: [sphere(radius)],
});

export function run(world: World, seconds: number, rate = 60): Contact[] {
  return Array.from({ length: Math.round(seconds * rate) }, () => [...world.step(1 / rate)]).flat();
}

export function expectNear(actual: Vec3 | undefined, expected: Vec3, tolerance = 1e-12): void {
  expect(vec.distance(actual ?? vec3(NaN, NaN, NaN), expected))
    .withContext(`${JSON.stringify(actual)} against ${JSON.stringify(expected)}`)
    .toBeLessThanOrEqual(tolerance);
}

export function partsOf({
  shapes,
  position,
  orientation,
}: Pick<BodyState, 'shapes' | 'position' | 'orientation'>): Posed[] {
  return shapes.map((shape) => ({ shape, position, orientation }));
}

/** The least gap between two bodies, by the overlap tests alone. */
export function gapBetween(a: BodyState, b: BodyState): number {
  return Math.min(...partsOf(a).flatMap((ours) => partsOf(b).map((theirs) => separation(ours, theirs).gap)));
}

export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((a, i) => items.slice(i + 1).map((b): [Item, Item] => [a, b]));
}

export function energyOf(bodies: readonly BodyState[]): number {
  return bodies.reduce((sum, { mass, velocity }) => sum + (mass * vec.lengthSquared(velocity)) / 2, 0);
}

export function momentumOf(bodies: readonly BodyState[]): Vec3 {
  return bodies.reduce((sum, { mass, velocity }) => vec.addScaled(sum, velocity, mass), vec.zero);
}
