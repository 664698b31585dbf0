import { World } from 'kollision/engine';
import { Random, vec, vec3 } from '../../../../src/math/index.js';
import { BallForecast } from '../../../../src/workers/engine/prognosis/ball-forecast.js';
import { Predictor } from '../../../../src/workers/engine/events/predictor.js';
import { Prefetcher } from '../../../../src/workers/engine/events/prefetcher.js';
import { Ranges } from '../../../../src/workers/engine/broad-phase/swept-spheres.js';
import { busyStep, busyWorld, digest } from '../support/busy-world.js';
import { cube, sphere, STEP } from '../support/parts.js';
import { randomVector } from '../support/random-bodies.js';

/** Balls of radius 0.5 on a lattice, which touch each other and the walls if `spacing` is 1. */
function lattice(side: number, spacing: number, restitution: number, steps: number): string[] {
  const world = new World({ bounds: cube((side * spacing) / 2) });
  const random = new Random('lattice');
  const along = (index: number) => (Math.floor(index) % side) - (side - 1) / 2;
  for (let i = 0; i < side * side * side; i++) {
    const position = vec.scale(vec3(along(i), along(i / side), along(i / side / side)), spacing);
    world.spawn({ position, velocity: randomVector(random, 10), shapes: [sphere(0.5)], restitution });
  }
  return Array.from({ length: steps }, () => digest(world, [...world.step(STEP)]));
}

function busyDigests(): string[] {
  return [0, 1, 2, 3].flatMap((seed) => {
    const world = busyWorld(seed);
    return Array.from({ length: 60 }, (_, step) => digest(world, busyStep(world, seed, step)));
  });
}

describe('the short cut for balls', () => {
  it('gives the bits of the general tests', () => {
    const play = () => [
      ...busyDigests(),
      ...lattice(4, 1.3, 1, 60),
      ...lattice(2, 1.001, 0.5, 10),
      ...lattice(2, 1, 0, 3),
    ];
    const quick = play();
    // A spy would keep every call.
    const { settle } = BallForecast.prototype;
    let declined = 0;
    BallForecast.prototype.settle = () => ++declined < 0;
    try {
      expect(play()).toEqual(quick);
    } finally {
      BallForecast.prototype.settle = settle;
    }
    expect(declined).toBeGreaterThan(10_000);
  });
});

describe('predicting one step ahead while most bodies are steered', () => {
  /** Steers everything in bursts of six steps, with pauses of four. */
  function steeredDigests(seed: number): string[] {
    const world = busyWorld(seed);
    const random = new Random(seed);
    return Array.from({ length: 50 }, (_, step) => {
      for (const id of step % 10 < 6 ? world.ids() : [])
        world.setVelocity(id, vec.add(world.velocity(id), randomVector(random, 1, world.settings.planar)));
      return digest(world, busyStep(world, seed, step));
    });
  }

  it('gives the bits of predicting for ever, also when the steering stops', () => {
    const play = () => [0, 1, 2, 3, 4, 5].flatMap(steeredDigests);
    const measure = spyOn(Ranges.prototype, 'measure').and.callThrough();
    const brief = play();
    expect(measure.calls.count()).toBeGreaterThan(100);
    measure.calls.reset();
    spyOn(Predictor.prototype, 'beginStep').and.callFake(function (this: Predictor) {
      this.catchUp();
    });
    expect(play()).toEqual(brief);
    expect(measure).not.toHaveBeenCalled();
  });
});

describe('fetching ahead in a large world', () => {
  it('changes nothing', () => {
    const fetched = lattice(32, 1.3, 1, 2);
    const spies = [spyOn(Prefetcher.prototype, 'forCrossings'), spyOn(Prefetcher.prototype, 'forMeetings')];
    expect(lattice(32, 1.3, 1, 2)).toEqual(fetched);
    for (const spy of spies) expect(spy).toHaveBeenCalled();
  });
});
