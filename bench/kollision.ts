import type { World } from '../src/engine.js';
import type { PairRule } from '../src/protocol/settings.js';
import { STEP, type BenchScene, type Simulation } from './simulation.js';

const RULES: readonly PairRule[] = [
  { between: ['laser', 'solid'], response: 'pass', remove: ['laser'] },
  { between: ['laser', 'bounds'], response: 'pass', remove: ['laser'] },
  { between: ['laser', 'laser'], response: 'ignore' },
];

/** Takes the class as an argument, so that it can be the bundled one. */
export function kollisionSimulation(WorldClass: typeof World, { bodies, bounds, planar }: BenchScene): Simulation {
  const world = new WorldClass({ bounds, planar, rules: RULES });
  const ids = Int32Array.from(bodies, (body) => world.spawn(body));
  return {
    step() {
      world.step(STEP);
      world.positions();
    },
    position: (index) => world.position(ids[index]),
    velocity: (index) => world.velocity(ids[index]),
    setVelocity: (index, velocity) => world.setVelocity(ids[index], velocity),
    battle: {
      turn: (index, orientation) => world.turn(ids[index], orientation),
      isSpent: (index) => !world.has(ids[index]),
      fire: (index, laser) => void (ids[index] = world.spawn(laser)),
    },
  };
}
