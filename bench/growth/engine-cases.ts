import type { Response, World } from '../../src/engine.js';
import { quat, Random, vec, vec3 } from '../../src/math/index.js';
import { STEP } from '../simulation.js';
import { gas } from '../workloads/gas.js';
import type { Prepare } from './index.js';

const BALL = [{ type: 'sphere', radius: 0.5 }] as const;
const RARE_BODIES = 3;

function run(world: World, steps: number): void {
  for (let step = 0; step < steps; step++) world.step(STEP);
}

/** Parallel corridors. Each wall is so long that its axis-aligned box holds most of the others' balls. */
export const diagonalWalls: Prepare = ({ engine }, size) => {
  const random = new Random('walls');
  const world = new engine.World({ planar: true });
  const orientation = quat.aboutZ(Math.PI / 4);
  const wall = [{ type: 'box', size: vec3(10_000, 0.2, 1) }] as const;
  for (let index = 0; index <= size; index++) {
    const across = 4 * index;
    world.spawn({ position: quat.rotate(orientation, vec3(0, across)), orientation, shapes: wall, immovable: true });
    if (index === size) break;
    const position = quat.rotate(orientation, vec3(random.range(-4000, 4000), across + 2));
    world.spawn({ position, velocity: vec.scale(random.direction(true), 20), shapes: BALL });
  }
  run(world, 5);
  return () => run(world, 30);
};

export const rareKind =
  (type: 'nearest' | 'rayCast'): Prepare =>
  ({ engine }, size) => {
    const random = new Random('rare');
    const { bodies, bounds } = gas(size, { maxSpeed: 0 });
    const world = new engine.World({ bounds });
    bodies.forEach((body, index) => world.spawn({ ...body, kind: index < RARE_BODIES ? 'rare' : 'common' }));
    run(world, 1);
    const kinds = ['rare'];
    return () => {
      for (const { position } of bodies.slice(-Math.ceil(size / 20))) {
        const question = type === 'nearest' ? { point: position } : { origin: position, direction: random.direction() };
        world.ask(type, { ...question, kinds }, () => undefined);
      }
      run(world, 1);
    };
  };

export const carrier: Prepare = ({ engine }, size) => {
  const world = new engine.World();
  const columns = Math.ceil(Math.sqrt(size));
  const attachedTo = world.spawn({ position: vec3(-2, 0), shapes: BALL });
  return () => {
    for (let index = 0; index < size; index++) {
      world.spawn({ position: vec3(2 * (index % columns), 2 * Math.floor(index / columns)), shapes: BALL, attachedTo });
    }
    for (let step = 0; step < 10; step++) {
      world.setVelocity(attachedTo, vec3(10, step));
      run(world, 1);
    }
  };
};

export const attachedChain: Prepare = ({ engine, scene }, size) => {
  const bodies = Array.from({ length: size }, (_, index) => ({
    id: `link${index}`,
    position: [2 * index, 0, 0],
    shapes: BALL,
    ...(index > 0 && { attachedTo: `link${index - 1}` }),
  }));
  const file = JSON.stringify({ version: 1, duration: STEP, bodies });
  return () => {
    const world = new engine.World();
    scene.loadScene(world, scene.readScene(file));
    run(world, 1);
  };
};

/** Throws unless the step is refused with a limit. */
export const heap =
  (defaultResponse: Response): Prepare =>
  ({ engine }, size) => {
    const world = new engine.World({ defaultResponse });
    for (let index = 0; index < size; index++) world.spawn({ position: vec.zero, shapes: BALL });
    return () => {
      try {
        run(world, 1);
      } catch (error) {
        if (error instanceof RangeError) return;
        throw error;
      }
      throw new Error(`${size} bodies at one point were not refused.`);
    };
  };
