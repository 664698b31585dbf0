import fc from 'fast-check';
import { nearestPoint, separation, sweep, type Posed, type Shape } from 'kollision/engine';
import { quat, vec, type Quat, type Vec3 } from '../../../../src/math/index.js';
import { demand, forAll, SHAPES, turns, vectors } from '../support/arbitraries.js';

const PAIRINGS = [
  ['box', 'box'],
  ['box', 'sphere'],
  ['box', 'point'],
  ['sphere', 'sphere'],
  ['sphere', 'point'],
  ['hull', 'box'],
  ['hull', 'sphere'],
  ['capsule', 'box'],
  ['capsule', 'capsule'],
] as const;
const MOMENT = 1e-7;

const after = (posed: Posed, velocity: Vec3, time: number): Posed => ({
  ...posed,
  position: vec.addScaled(posed.position, velocity, time),
});

/** A third of the shapes are unturned, which makes edges parallel. */
const posed = (type: Shape['type']): fc.Arbitrary<Posed> =>
  fc.record({
    shape: fc.tuple(SHAPES[type], vectors(0.2)).map(([shape, offset]) => ({ ...shape, offset })),
    position: vectors(0.4),
    orientation: fc.oneof(fc.constant(quat.identity), turns(), turns()),
  });

/** `b` comes near `a` at about time 1. */
function forApproaches(
  types: readonly Shape['type'][],
  check: (a: Posed, b: Posed, velocity: Vec3, turn: Quat, shift: Vec3) => void,
): void {
  let hits = 0;
  const headings = fc.oneof(fc.constant(quat.identity), { weight: 4, arbitrary: turns() });
  forAll(
    150,
    fc.tuple(posed(types[0]), posed(types[1]), headings, turns(), vectors(100)),
    ([a, near, heading, turn, shift]) => {
      const velocity = vec.scale(quat.rotate(heading, vec.unitX), 5);
      const b = after(near, velocity, -1);
      if (sweep(a, b, velocity)) hits++;
      check(a, b, velocity, turn, shift);
    },
  );
  expect(hits).toBeGreaterThan(30);
}

for (const types of PAIRINGS) {
  describe(`the sweep of a ${types.join(' and a ')}${types[0] === 'hull' ? ' [slow]' : ''}`, () => {
    it('agrees with the overlap test just before and after each root, and all along a miss', () => {
      forApproaches(types, (a, b, velocity) => {
        const overlapsAt = (time: number) => separation(a, after(b, velocity, time)).overlaps;
        const span = sweep(a, b, velocity);
        if (!span) return demand(!Array.from({ length: 41 }, (_, i) => 0.6 + i / 50).some(overlapsAt), 'it missed');
        const inside = Math.min(MOMENT, (span.exit - span.enter) / 2);
        const times = [span.enter - MOMENT, span.enter + inside, span.exit - inside, span.exit + MOMENT];
        demand(
          times.map(overlapsAt).join() === 'false,true,true,false',
          `they overlap so: ${times.map(overlapsAt).join()}`,
        );
      });
    });

    it('is mirrored by swapping the pair, and has a point on both shapes', () => {
      forApproaches(types, (a, b, velocity) => {
        const [span, swapped] = [sweep(a, b, velocity), sweep(b, a, vec.negate(velocity))];
        demand((swapped === undefined) === (span === undefined), 'only one order meets');
        if (!span || !swapped) return;
        demand(
          Math.abs(swapped.enter - span.enter) < 5e-12 && Math.abs(swapped.exit - span.exit) < 5e-12,
          'the times differ',
        );
        const arrived = after(b, velocity, span.enter);
        const { normal, point, gap } = separation(a, arrived);
        demand(Math.abs(gap) < 5e-12 && vec.dot(normal, velocity) < 0, `they arrive with a gap of ${gap}, or part`);
        demand(vec.distance(separation(arrived, a).normal, vec.negate(normal)) <= 1e-9, 'the normals differ');
        demand(
          [a, arrived].every((each) => vec.distance(nearestPoint(each, point), point) <= 1e-9),
          'the point is off',
        );
      });
    });

    it('is the same after moving and turning both', () => {
      forApproaches(types, (a, b, velocity, turn, shift) => {
        const [movedA, movedB] = [a, b].map(({ shape, position, orientation }) => ({
          shape,
          position: vec.add(quat.rotate(turn, position), shift),
          orientation: quat.multiply(turn, orientation!),
        }));
        const enter = sweep(movedA, movedB, quat.rotate(turn, velocity))?.enter ?? -1;
        demand(Math.abs(enter - (sweep(a, b, velocity)?.enter ?? -1)) < 5e-9, 'the times differ');
      });
    });
  });
}
