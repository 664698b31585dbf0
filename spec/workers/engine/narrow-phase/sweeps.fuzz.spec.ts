import fc from 'fast-check';
import { nearestPoint, separation, sweep, type Posed, type Shape } from 'kollision/engine';
import { quat, Random, vec, type Vec3 } from '../../../../src/math/index.js';
import { fuzzParameters } from '../../../support/fuzz.js';
import { expectNear } from '../support/parts.js';
import { randomShape, randomTurn, randomVector } from '../support/random-bodies.js';

const PAIRINGS = [
  ['box', 'box'],
  ['box', 'sphere'],
  ['box', 'point'],
  ['sphere', 'sphere'],
  ['sphere', 'point'],
] as const;
const MOMENT = 1e-7;

const after = (posed: Posed, velocity: Vec3, time: number): Posed => ({
  ...posed,
  position: vec.addScaled(posed.position, velocity, time),
});

/** `b` comes near `a` at about time 1. A third of the shapes are unturned, which makes edges parallel. */
function forApproaches(
  types: readonly Shape['type'][],
  check: (a: Posed, b: Posed, velocity: Vec3, random: Random) => void,
): void {
  let hits = 0;
  const property = fc.property(fc.nat(), (seed) => {
    const random = new Random(seed);
    const [a, near] = types.map((type) => ({
      shape: randomShape(random, type, randomVector(random, 0.2)),
      position: randomVector(random, 0.4),
      orientation: random.chance(1 / 3) ? quat.identity : randomTurn(random),
    }));
    const velocity = vec.scale(random.chance(0.2) ? vec.unitX : random.direction(), 5);
    const b = after(near, velocity, -1);
    if (sweep(a, b, velocity)) hits++;
    check(a, b, velocity, random);
  });
  fc.assert(property, { ...fuzzParameters(150), endOnFailure: true });
  expect(hits).toBeGreaterThan(30);
}

for (const types of PAIRINGS) {
  describe(`the sweep of a ${types.join(' and a ')}`, () => {
    it('agrees with the overlap test just before and after each root, and all along a miss', () => {
      forApproaches(types, (a, b, velocity) => {
        const overlapsAt = (time: number) => separation(a, after(b, velocity, time)).overlaps;
        const span = sweep(a, b, velocity);
        if (!span) return expect(Array.from({ length: 41 }, (_, i) => overlapsAt(0.6 + i / 50))).not.toContain(true);
        const inside = Math.min(MOMENT, (span.exit - span.enter) / 2);
        const times = [span.enter - MOMENT, span.enter + inside, span.exit - inside, span.exit + MOMENT];
        expect(times.map(overlapsAt)).toEqual([false, true, true, false]);
      });
    });

    it('is mirrored by swapping the pair, and has a point on both shapes', () => {
      forApproaches(types, (a, b, velocity) => {
        const [span, swapped] = [sweep(a, b, velocity), sweep(b, a, vec.negate(velocity))];
        expect(swapped === undefined).toBe(span === undefined);
        if (!span || !swapped) return;
        expect(swapped.enter).toBeCloseTo(span.enter, 11);
        expect(swapped.exit).toBeCloseTo(span.exit, 11);
        const arrived = after(b, velocity, span.enter);
        const { normal, point, gap } = separation(a, arrived);
        expect(gap).toBeCloseTo(0, 11);
        expect(vec.dot(normal, velocity)).toBeLessThan(0);
        expectNear(separation(arrived, a).normal, vec.negate(normal), 1e-9);
        for (const posed of [a, arrived]) expectNear(nearestPoint(posed, point), point, 1e-9);
      });
    });

    it('is the same after moving and turning both', () => {
      forApproaches(types, (a, b, velocity, random) => {
        const [turn, shift] = [randomTurn(random), randomVector(random, 100)];
        const [movedA, movedB] = [a, b].map(({ shape, position, orientation }) => ({
          shape,
          position: vec.add(quat.rotate(turn, position), shift),
          orientation: quat.multiply(turn, orientation!),
        }));
        const enter = sweep(movedA, movedB, quat.rotate(turn, velocity))?.enter ?? -1;
        expect(enter).toBeCloseTo(sweep(a, b, velocity)?.enter ?? -1, 8);
      });
    });
  });
}
