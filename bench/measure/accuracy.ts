import { vec } from '../../src/math/index.js';
import type { BenchScene, Simulation } from '../simulation.js';
import { HEAD_ON_STEPS, headOn } from '../workloads/head-on.js';
import { SphereGrid } from '../workloads/sphere-grid.js';

export const CLOSING_SPEEDS: readonly number[] = [100, 1000, 10_000];
export const HEAD_ON_PAIRS = 200;

export interface Accuracy {
  /** The change in kinetic energy, as a share. `null` where there is none to keep, or ships add to it. */
  readonly energyDrift: number | null;
  /** Between two spheres. */
  readonly deepestOverlap: number;
  /** Bodies other than lasers whose centre is outside the bounds. */
  readonly escaped: number;
}

export function accuracyOf({ bodies, bounds }: BenchScene, simulation: Simulation): Accuracy {
  const isBattle = bodies.some(({ kind }) => kind === 'laser');
  const grid = new SphereGrid(isBattle ? 40 : 4);
  let [before, after, deepestOverlap, escaped] = [0, 0, 0, 0];
  for (const [index, body] of bodies.entries()) {
    // A peer's laser may be in a wall for a step before it is spent.
    if (body.kind === 'laser') continue;
    const mass = simulation.everyMass ?? body.mass;
    before += mass * vec.lengthSquared(body.velocity);
    after += mass * vec.lengthSquared(simulation.velocity(index));
    const at = simulation.position(index);
    const axes = ['x', 'y', 'z'] as const;
    if (bounds && !axes.every((axis) => at[axis] >= bounds.min[axis] && at[axis] <= bounds.max[axis])) escaped++;
    const [shape] = body.shapes;
    if (shape.type !== 'sphere') continue;
    deepestOverlap = Math.max(deepestOverlap, grid.depth(at, shape.radius));
    grid.add(at, shape.radius);
  }
  return { energyDrift: isBattle || before === 0 ? null : after / before - 1, deepestOverlap, escaped };
}

/** The share of head-on pairs that end on the wrong sides of each other. */
export function tunnellingShare(create: (scene: BenchScene) => Simulation, closingSpeed: number): number {
  const simulation = create(headOn(HEAD_ON_PAIRS, closingSpeed));
  for (let step = 0; step < HEAD_ON_STEPS; step++) simulation.step();
  let tunnelled = 0;
  for (let pair = 0; pair < HEAD_ON_PAIRS; pair++) {
    if (simulation.position(2 * pair).x > simulation.position(2 * pair + 1).x) tunnelled++;
  }
  return tunnelled / HEAD_ON_PAIRS;
}
