import fc from 'fast-check';
import type { GridPlan } from '../../../../src/workers/engine/broad-phase/grid.js';
import { fuzzParameters } from '../../../support/fuzz.js';
import { busySettings, busyStep, busyWorld, digest, populate } from '../support/busy-world.js';
import { TunedWorld } from '../support/tuned-world.js';

/** One cell that holds everything, so that every pair is tested. */
const ALL_PAIRS: GridPlan = { cell: Infinity, bits: [0, 0, 0] };

const plans = fc.record({
  cell: fc.constantFrom(0.3, 1.1, 2.1, 4.5, 20),
  bits: fc.array(fc.constantFrom(0, 2, 3, 5), { minLength: 3, maxLength: 3 }),
});

describe('the broad phase', () => {
  it('finds exactly what all-pairs finds, with bodies added, removed, steered and turned, whatever its grid', () => {
    let contacts = 0;
    fc.assert(
      fc.property(fc.nat(), plans, (seed, plan) => {
        const planned = (chosen: GridPlan) =>
          populate(new TunedWorld(busySettings(seed), { planner: { plan: () => chosen } }), seed);
        const [reference, ...others] = [planned(ALL_PAIRS), planned(plan), busyWorld(seed)];
        for (let step = 0; step < 60; step++) {
          const found = busyStep(reference, seed, step);
          const expected = digest(reference, found);
          contacts += found.length;
          if (others.some((world) => digest(world, busyStep(world, seed, step)) !== expected)) return false;
        }
        return true;
      }),
      { ...fuzzParameters(25), endOnFailure: true },
    );
    expect(contacts).toBeGreaterThan(2000);
  });
});
