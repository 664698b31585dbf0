import { World } from 'kollision/engine';
import { hashText, Random, vec } from '../../../src/math/index.js';
import { busyStep, busyWorld, digest } from './support/busy-world.js';
import { fallingWorld } from './support/falling-world.js';
import { cube, run, sphere, STEP } from './support/parts.js';
import { mixedGas, randomVector } from './support/random-bodies.js';

// These run in Node, Chromium and Firefox. If one changes, old replays play out otherwise: see docs/physics.md.
const GOLDEN_GAS = '1bec5181a19ac572';
const GOLDEN_BUSY_WORLDS = 'c117b11c368e12a2';
const GOLDEN_FALLING = '35823e99dd80b7cc';

function askEverything(world: World, random: Random): void {
  const ignore = () => undefined;
  const [body, position] = [random.pick([...world.ids()]), randomVector(random, 10)];
  const shapes = [sphere(1)];
  world.ask('nextContact', { body, horizon: 2 }, ignore);
  world.ask('path', { body, horizon: 2, velocity: position }, ignore);
  world.ask('rayCast', { origin: position, direction: vec.unitX, kinds: ['never-seen', 'rock'] }, ignore);
  world.ask('shapeCast', { shapes, position, direction: vec.unitY }, ignore);
  world.ask('overlap', { shapes, position }, ignore);
  world.query('nearest', { point: position });
}

describe('the same input [everywhere]', () => {
  it('gives the same bits everywhere, after 10,000 hits of a mixed gas', () => {
    const world = new World({ bounds: cube(11.5) });
    for (const body of mixedGas(new Random('golden'), 5, 30)) world.spawn(body);
    for (let hits = 0; hits < 10_000;) hits += world.step(STEP).length;
    expect(digest(world, [...world.contacts])).toBe(GOLDEN_GAS);
  });

  it('gives the same bits everywhere, with every feature in use', () => {
    const digests = [1, 3, 5].flatMap((seed) => {
      const world = busyWorld(seed);
      return Array.from({ length: 100 }, (_, step) => digest(world, busyStep(world, seed, step)));
    });
    expect(hashText(digests.join())).toBe(GOLDEN_BUSY_WORLDS);
  });

  it('gives the same bits everywhere, with gravity, rest, turning and every shape', () => {
    const world = fallingWorld();
    expect(digest(world, run(world, 3))).toBe(GOLDEN_FALLING);
  });

  it('gives the same bits whether or not queries are asked [slow]', () => {
    for (let seed = 0; seed < 6; seed++) {
      const [left, asked] = [busyWorld(seed), busyWorld(seed)];
      const random = new Random(seed);
      for (let step = 0; step < 60; step++) {
        const expected = digest(left, busyStep(left, seed, step));
        expect(digest(asked, busyStep(asked, seed, step))).toBe(expected);
        askEverything(asked, random);
      }
    }
  });
});
