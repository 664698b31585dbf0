import fc from 'fast-check';
import { World } from 'kollision/engine';
import { checksum, CHECKSUM_AT, HEADER_SIZE } from '../../../../src/workers/engine/world/snapshot/format.js';
import { fuzzParameters } from '../../../support/fuzz.js';
import { demand, forAll, worldOf } from '../support/arbitraries.js';
import { busyScenes, takeStep } from '../support/busy-scenes.js';
import { busyStep, busyWorld, digest } from '../support/busy-world.js';
import { fallingWorld } from '../support/falling-world.js';
import { run, STEP } from '../support/parts.js';

const ODD_NUMBERS = [NaN, Infinity, -Infinity, -1, 0, 0.5, 1, 2, 3, 63, 1e9, 1e300, -1e300, 5e-324];

function busySnapshot(seed: number): ArrayBuffer {
  const world = busyWorld(seed);
  for (let step = 0; step < 30; step++) busyStep(world, seed, step);
  return world.snapshot();
}

function fallenSnapshot(): ArrayBuffer {
  const world = fallingWorld();
  run(world, 1.5);
  return world.snapshot();
}

describe('a snapshot, fuzzed', () => {
  it('runs on as if it had never stopped, bit for bit [slow]', () => {
    const scenes = fc.oneof({ weight: 3, arbitrary: busyScenes() }, busyScenes('discrete'), busyScenes('correction'));
    forAll(25, fc.tuple(scenes, fc.nat()), ([{ settings, bodies, steps }, stop]) => {
      const [unbroken, stopped, restored] = [worldOf(bodies, settings), worldOf(bodies, settings), new World()];
      for (const step of steps.slice(0, stop % steps.length))
        for (const world of [unbroken, stopped]) takeStep(world, step);
      restored.restore(stopped.snapshot());
      for (const [index, step] of steps.slice(stop % steps.length).entries())
        demand(
          digest(restored, takeStep(restored, step)) === digest(unbroken, takeStep(unbroken, step)),
          `step ${index} after it differs`,
        );
    });
  });

  it('is refused with any one byte changed [slow]', () => {
    const whole = busySnapshot(1);
    fc.assert(
      fc.property(fc.nat(whole.byteLength - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
        const damaged = whole.slice(0);
        new Uint8Array(damaged)[at] ^= bits;
        expect(() => new World().restore(damaged)).toThrowError(/damaged|newer/);
      }),
      fuzzParameters(200),
    );
  });

  for (const [name, snapshot] of [
    ['in flight', () => busySnapshot(2)],
    ['at rest', fallenSnapshot],
  ] as const)
    it(`gives a working world or a clear error, with odd numbers under a right checksum, ${name} [slow]`, () => {
      const whole = snapshot();
      const edits = fc.array(fc.tuple(fc.nat(whole.byteLength / 8 - 3), fc.constantFrom(...ODD_NUMBERS)), {
        minLength: 1,
        maxLength: 3,
      });
      const outcomes = { opened: 0, refused: 0 };
      fc.assert(
        fc.property(edits, (changes) => {
          const view = new DataView(whole.slice(0));
          for (const [at, value] of changes) view.setFloat64(HEADER_SIZE + 8 * at, value, true);
          view.setUint32(CHECKSUM_AT, checksum(view), true);
          const world = new World();
          try {
            world.restore(view.buffer);
            for (let step = 0; step < 3; step++) world.step(STEP);
          } catch (error) {
            expect(String(error)).toMatch(/this snapshot is damaged: \w|at most/);
            return void outcomes.refused++;
          }
          expect([...world.ids()].filter((id) => Number.isNaN(world.position(id).x))).toEqual([]);
          outcomes.opened++;
        }),
        { ...fuzzParameters(150), endOnFailure: true },
      );
      expect(Math.min(outcomes.opened, outcomes.refused)).toBeGreaterThan(10);
    });
});
