import fc from 'fast-check';
import { nearestPoint, separation, sweep, World, type BodyState, type Posed } from 'kollision/engine';
import { Random, vec } from '../../../../src/math/index.js';
import { fuzzParameters } from '../../../support/fuzz.js';
import { cube, partsOf, run } from '../support/parts.js';
import { mixedGas, randomShape, randomTurn, randomVector } from '../support/random-bodies.js';

function forWorlds(check: (world: World, bodies: readonly BodyState[], random: Random) => void): void {
  const property = fc.property(fc.nat(), (seed) => {
    const random = new Random(seed);
    const world = new World({ bounds: cube(9.5) });
    for (const body of mixedGas(random, 4)) world.spawn(body);
    run(world, 0.5);
    check(world, world.describe().bodies, random);
  });
  fc.assert(property, { ...fuzzParameters(40), endOnFailure: true });
}

function randomProbe(random: Random): Required<Posed> {
  const shape = randomShape(random, random.pick(['box', 'sphere', 'point']));
  return { shape, position: randomVector(random, 9), orientation: randomTurn(random) };
}

const least = (values: number[]) => Math.min(1e9, ...values);

describe('a query gives what testing every body gives:', () => {
  it('casts', () => {
    forWorlds((world, bodies, random) => {
      const probe = randomProbe(random);
      const direction = vec.normalize(vec.sub(random.pick(bodies).position, probe.position));
      const spans = bodies.flatMap(partsOf).flatMap((part) => sweep(part, probe, direction) ?? []);
      const expected = least(spans.filter(({ exit }) => exit > 0).map(({ enter }) => Math.max(0, enter)));
      const found =
        probe.shape.type === 'point'
          ? world.query('rayCast', { origin: probe.position, direction })
          : world.query('shapeCast', { ...probe, shapes: [probe.shape], direction });
      expect(found?.distance ?? 1e9).toBeCloseTo(expected, 9);
    });
  });

  it('overlaps', () => {
    forWorlds((world, bodies, random) => {
      const probe = {
        ...randomProbe(random),
        position: vec.add(random.pick(bodies).position, randomVector(random, 0.7)),
      };
      const expected = bodies.filter((body) => partsOf(body).some((part) => separation(part, probe).overlaps));
      const found = world.query('overlap', { ...probe, shapes: [probe.shape] });
      expect(found.map(({ body }) => body)).toEqual(expected.map(({ id }) => id));
    });
  });

  it('the nearest body', () => {
    forWorlds((world, bodies, random) => {
      const point = randomVector(random, random.pick([9, 1e5]));
      const expected = least(bodies.flatMap(partsOf).map((part) => vec.distance(point, nearestPoint(part, point))));
      expect(world.query('nearest', { point })?.distance).toBeCloseTo(expected, 8);
    });
  });
});

describe('a prognosis, in any world,', () => {
  it('comes true: the soonest of all is the world’s next contact', () => {
    forWorlds((world, bodies) => {
      const start = world.time;
      const hits = bodies.map(({ id }) => ({ id, hit: world.query('nextContact', { body: id, horizon: 5 }) }));
      const [{ a, b, time }] = world.step(5, { stopAtContact: true });
      const foreseen = hits.find(({ id }) => id === a.id)?.hit;
      expect(least(hits.map(({ hit }) => hit?.time ?? 5))).toBeCloseTo(time - start, 12);
      expect(foreseen?.body).toBe(b.id);
      expect(vec.distance(foreseen!.velocity, world.velocity(a.id))).toBeLessThan(1e-12);
    });
  });
});
