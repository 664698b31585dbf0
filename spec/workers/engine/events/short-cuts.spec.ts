import type { World } from 'kollision/engine';
import { Random, vec, vec3 } from '../../../../src/math/index.js';
import { busySettings, busyStep, digest, populate } from '../support/busy-world.js';
import { cube, sphere, STEP } from '../support/parts.js';
import { randomVector } from '../support/random-bodies.js';
import { TunedWorld } from '../support/tuned-world.js';

describe('predicting one step ahead while most bodies are steered', () => {
  /** Steers everything in bursts of six steps, with pauses of four. */
  function steeredDigests(seed: number, predictsBriefly: boolean): string[] {
    const world = populate(new TunedWorld(busySettings(seed), { predictsBriefly }), seed);
    const random = new Random(seed);
    return Array.from({ length: 50 }, (_, step) => {
      for (const id of step % 10 < 6 ? world.ids() : [])
        world.setVelocity(id, vec.add(world.velocity(id), randomVector(random, 1, world.settings.planar)));
      return digest(world, busyStep(world, seed, step));
    });
  }

  it('gives the bits of predicting for ever, also when the steering stops [slow]', () => {
    for (let seed = 0; seed < 6; seed++) expect(steeredDigests(seed, true)).toEqual(steeredDigests(seed, false));
  });
});

describe('prefetching', () => {
  function latticeDigests(world: World): string[] {
    const random = new Random('lattice');
    const along = (index: number) => (Math.floor(index) % 8) - 3.5;
    for (let i = 0; i < 512; i++) {
      const position = vec.scale(vec3(along(i), along(i / 8), along(i / 64)), 1.3);
      world.spawn({ position, velocity: randomVector(random, 10), shapes: [sphere(0.5)] });
    }
    return Array.from({ length: 5 }, () => digest(world, [...world.step(STEP)]));
  }

  it('changes nothing', () => {
    const [always, never] = [0, Infinity].map(
      (prefetchesFrom) => new TunedWorld({ bounds: cube(5.2) }, { prefetchesFrom }),
    );
    expect(latticeDigests(always)).toEqual(latticeDigests(never));
    expect(always.contacts.length).toBeGreaterThan(50);
  });
});
