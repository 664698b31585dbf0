import { vec } from '../../src/math/index.js';
import type { BenchScene, Simulation } from '../simulation.js';
import { SphereGrid } from '../workloads/sphere-grid.js';
import { overlapOf, overlapWithWalls, solidOf, type Solid } from './overlap.js';

export interface Accuracy {
  /** The change in kinetic energy, as a share. `null` where the scene does not keep it. */
  readonly energyDrift: number | null;
  /** Of two bodies, or of a body and a wall, as a share of the smaller body's diameter or edge. */
  readonly deepestOverlap: number;
  /** Bodies other than lasers whose centre is outside the bounds. */
  readonly escaped: number;
}

export function accuracyOf(scene: BenchScene, simulation: Simulation): Accuracy {
  const { bodies, bounds, planar, restitution = 1 } = scene;
  const isBattle = bodies.some(({ kind }) => kind === 'laser');
  const grid = new SphereGrid(isBattle ? 40 : 4);
  const solids: Solid[] = [];
  let [before, after, deepestOverlap, escaped] = [0, 0, 0, 0];
  for (const [index, body] of bodies.entries()) {
    // A peer's laser may be in a wall for a step before it is spent.
    if (body.kind === 'laser') continue;
    const mass = simulation.everyMass ?? body.mass;
    before += mass * vec.lengthSquared(body.velocity);
    after += mass * vec.lengthSquared(simulation.velocity(index));
    const at = simulation.position(index);
    const axes = ['x', 'y', 'z'] as const;
    if (bounds && !axes.every((axis) => at[axis] >= bounds.min[axis] && at[axis] <= bounds.max[axis])) {
      escaped++;
      continue;
    }
    const solid = solidOf(body, at);
    if (!solid) continue;
    const depths = grid.overlapping(at, solid.reach).map((other) => overlapOf(solid, solids[other]));
    deepestOverlap = Math.max(deepestOverlap, ...depths, bounds ? overlapWithWalls(solid, bounds, planar) : 0);
    grid.add(at, solid.reach);
    solids.push(solid);
  }
  const keepsEnergy = !isBattle && restitution === 1 && before > 0;
  return { energyDrift: keepsEnergy ? after / before - 1 : null, deepestOverlap, escaped };
}
