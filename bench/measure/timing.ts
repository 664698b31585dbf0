import type { BenchScene, Simulation } from '../simulation.js';
import type { Workload } from '../workloads/index.js';
import { accuracyOf, type Accuracy } from './accuracy.js';
import { summarise, type Timing } from './statistics.js';

/** Past a workload's least number of steps, timing goes on until one of these is reached. */
export const MOST_STEPS = 600;
export const ENOUGH_MS = 3000;

export interface Trial extends Timing, Accuracy {
  /** How many were timed. */
  readonly steps: number;
  /** Lasers that hit, in a mean step. It shows whether the engines fight the same battle. */
  readonly spentPerStep: number;
}

export function timeWorkload({ warmUp, steps }: Workload, scene: BenchScene, simulation: Simulation): Trial {
  const lasers = [...scene.bodies.keys()].filter((index) => scene.bodies[index].kind === 'laser');
  const times: number[] = [];
  let [total, spent] = [0, 0];

  function advance(): number {
    scene.steer?.(simulation);
    const start = performance.now();
    simulation.step();
    return performance.now() - start;
  }
  function record(): void {
    total += times[times.push(advance()) - 1];
    for (const index of lasers) if (simulation.battle?.isSpent(index)) spent++;
  }

  // What building the scene left behind is not the engine's to collect.
  globalThis.gc?.();
  for (let step = 0; step < warmUp; step++) advance();
  while (times.length < steps) record();
  const accuracy = accuracyOf(scene, simulation);
  // Nor is what that left. The step after it finds the caches cold.
  globalThis.gc?.();
  advance();
  while (times.length < MOST_STEPS && total < ENOUGH_MS) record();
  return { ...summarise(times), ...accuracy, steps: times.length, spentPerStep: spent / times.length };
}
