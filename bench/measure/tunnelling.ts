import { vec } from '../../src/math/index.js';
import type { BenchScene, Simulation } from '../simulation.js';
import { blades, bladeSteps } from '../workloads/blades.js';
import { HEAD_ON_STEPS, headOn } from '../workloads/head-on.js';

type Create = (scene: BenchScene) => Simulation;

export const SPEEDS: readonly number[] = [100, 1000, 10_000];
const PAIRS = 200;

/** A share for each of `SPEEDS`. */
export interface Tunnelling {
  readonly headOn: readonly number[];
  /** Absent for an engine whose shapes cannot turn. */
  readonly blade?: readonly number[];
}

/** The share of head-on pairs that end on the wrong sides of each other. */
export function tunnelledShare(create: Create, closingSpeed: number): number {
  const simulation = create(headOn(PAIRS, closingSpeed));
  for (let step = 0; step < HEAD_ON_STEPS; step++) simulation.step();
  let tunnelled = 0;
  for (let pair = 0; pair < PAIRS; pair++) {
    if (simulation.position(2 * pair).x > simulation.position(2 * pair + 1).x) tunnelled++;
  }
  return tunnelled / PAIRS;
}

/** The share of balls that their blade leaves at rest, or first moves against its own direction. */
export function missedShare(create: Create, speed: number): number {
  const scene = blades(PAIRS, speed);
  const simulation = create(scene);
  const waiting = new Set(Array.from({ length: PAIRS }, (_, pair) => 2 * pair));
  let thrown = 0;
  for (let step = 0; step < bladeSteps(speed); step++) {
    simulation.step();
    for (const ball of waiting) {
      const velocity = simulation.velocity(ball);
      if (vec.length(velocity) === 0) continue;
      waiting.delete(ball);
      const arm = vec.sub(scene.bodies[ball].position, scene.bodies[ball + 1].position);
      if (vec.cross(arm, velocity).z > 0) thrown++;
    }
  }
  return (PAIRS - thrown) / PAIRS;
}

export function measureTunnelling(create: Create, turns: boolean): Tunnelling {
  return {
    headOn: SPEEDS.map((speed) => tunnelledShare(create, speed)),
    blade: turns ? SPEEDS.map((speed) => missedShare(create, speed)) : undefined,
  };
}
