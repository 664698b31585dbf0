import fc from 'fast-check';
import type { BodyInit, Shape } from 'kollision/engine';
import { vec, vec3 } from '../../../../src/math/index.js';
import { between, crowds, demand, forAll, SHAPES, turns, vectors, worldOf } from '../support/arbitraries.js';
import { bruteGap, skeletonAt } from '../support/brute-force.js';
import { cube, run } from '../support/parts.js';

const GRAVITY = vec3(0, -3, 0);
const TYPES = Object.keys(SHAPES) as Shape['type'][];
const SAMPLES = 12;

/** Starts on one side, and is thrown so that it would be near the origin after half a second. */
const thrown = (type: Shape['type'], side: number): fc.Arbitrary<BodyInit> =>
  fc
    .record({
      shape: SHAPES[type],
      placement: fc.record({ offset: vectors(0.2), orientation: turns() }),
      orientation: turns(),
      miss: vectors(0.25),
      gravityScale: fc.constantFrom(1, 0, -0.5),
      angularVelocity: fc.oneof(fc.constant(vec.zero), vectors(6)),
    })
    .map(({ shape, placement, miss, ...rest }) => ({
      ...rest,
      immovable: type === 'mesh',
      shapes: [{ ...shape, ...placement }],
      position: vec.add(vec3(2 * side, 0, 0), miss),
      velocity: vec3(-4 * side, type === 'mesh' ? 0 : 0.75 * rest.gravityScale, 0),
    }));

describe('the time of impact, turning and falling,', () => {
  for (const [i, first] of TYPES.entries()) {
    it(`of a ${first} with every shape is when brute force first finds them touching [slow]`, () => {
      let hits = 0;
      for (const second of TYPES.slice(0, i + 1).filter((type) => type !== 'mesh')) {
        forAll(4, fc.tuple(thrown(first, -1), thrown(second, 1), fc.boolean()), ([one, other, swapped]) => {
          const bodies = swapped ? [other, one] : [one, other];
          const [hit] = worldOf(bodies, { gravity: GRAVITY, restSpeed: 0 }).step(1, { stopAtContact: true });
          const gapAt = (time: number) => bruteGap(skeletonAt(one, GRAVITY, time), skeletonAt(other, GRAVITY, time));
          const end = hit?.time ?? 1;
          for (let sample = 1; sample < SAMPLES; sample++) {
            // Ever closer to the end, where a late impact would show.
            const time = hit ? end * (1 - 0.4 * 0.5 ** sample) : 0.25 + sample / SAMPLES / 2;
            demand(gapAt(time) > -1e-9, `they overlap at ${time}, before ${end}`);
          }
          if (!hit) return;
          demand(Math.abs(gapAt(end)) < 1e-9, `the gap at the hit is ${gapAt(end)}`);
          hits++;
        });
      }
      expect(hits).toBeGreaterThanOrEqual(first === 'point' ? 0 : i);
    });
  }

  it('does not depend on the length of the steps', () => {
    const traits = fc.record({ angularVelocity: vectors(5), gravityScale: between(-1, 1) });
    forAll(4, crowds({ types: ['sphere', 'box', 'capsule', 'hull'], side: 2, speed: 8, traits }), (bodies) => {
      const [slow, fast] = [1, 144].map((rate) =>
        run(worldOf(bodies, { gravity: GRAVITY, restSpeed: 0, bounds: cube(4.5) }), 1, rate),
      );
      demand(JSON.stringify(slow) === JSON.stringify(fast), 'the contacts differ');
    });
  });
});

describe('a box given as a hull', () => {
  const asHull = (shape: Shape): Shape => {
    if (shape.type !== 'box') return shape;
    const { x, y, z } = vec.scale(shape.size, 0.5);
    const points = [-x, x].flatMap((i) => [-y, y].flatMap((j) => [-z, z].map((k) => vec3(i, j, k))));
    return { type: 'hull', points, offset: shape.offset };
  };

  it('behaves as the box', () => {
    let compared = 0;
    forAll(40, crowds({ types: ['box', 'box', 'sphere', 'point'], side: 2, speed: 10 }), (bodies) => {
      const hulls = bodies.map((body) => ({ ...body, shapes: body.shapes.map(asHull) }));
      // Later hits only show that a gas is chaotic.
      const [ofBoxes, ofHulls] = [bodies, hulls].map((scene) =>
        run(worldOf(scene, { bounds: cube(4.5) }), 1, 4).slice(0, 8),
      );
      demand(ofBoxes.length === ofHulls.length, 'the counts differ');
      for (const [i, { time, point, normal, a, b }] of ofBoxes.entries()) {
        const twin = ofHulls[i];
        const error = Math.abs(twin.time - time) + vec.distance(twin.point, point) + vec.distance(twin.normal, normal);
        demand(error < 1e-6 && twin.a.shape === a.shape && twin.b.shape === b.shape, `hit ${i} is off by ${error}`);
        compared += Number(b.id !== 0);
      }
    });
    expect(compared).toBeGreaterThan(10);
  });
});
