import type { World } from '../src/engine.js';
import { vec } from '../src/math/index.js';
import type { PairRule } from '../src/protocol/settings.js';
import { STEP, type BenchScene, type Simulation } from './simulation.js';

const RULES: readonly PairRule[] = [
  { between: ['laser', 'solid'], response: 'pass', remove: ['laser'] },
  { between: ['laser', 'bounds'], response: 'pass', remove: ['laser'] },
  { between: ['laser', 'laser'], response: 'ignore' },
];

/** Takes the class as an argument, so that it can be the bundled one. */
export function kollisionSimulation(WorldClass: typeof World, scene: BenchScene): Simulation {
  const { bodies, bounds, planar, gravity, restSpeed, restitution, friction } = scene;
  const world = new WorldClass({ bounds, planar, gravity, restSpeed, rules: RULES });
  // An older checkout would pass over what it does not know, and so run another scene.
  if (world.settings.restSpeed !== restSpeed && restSpeed !== undefined)
    throw new Error('This checkout has no lasting contact.');
  const ids = Int32Array.from(bodies, (body) => world.spawn({ ...body, restitution, friction }));
  return {
    step() {
      world.step(STEP);
      world.positions();
    },
    position: (index) => world.position(ids[index]),
    velocity: (index) => world.velocity(ids[index]),
    setVelocity: (index, velocity) => world.setVelocity(ids[index], velocity),
    restart(index, position) {
      world.place(ids[index], position);
      world.setVelocity(ids[index], vec.zero);
    },
    isAsleep: (index) => world.isAsleep(ids[index]),
    battle: {
      turn: (index, orientation) => world.turn(ids[index], orientation),
      isSpent: (index) => !world.has(ids[index]),
      fire: (index, laser) => void (ids[index] = world.spawn(laser)),
    },
  };
}
