import fc from 'fast-check';
import { nearestPoint, separation, sweep, type BodyState, type Posed, type World } from 'kollision/engine';
import { vec, vec3, type Vec3 } from '../../../../src/math/index.js';
import {
  crowds,
  demand,
  FIRST_TYPES,
  forAll,
  SHAPES,
  SOLID_TYPES,
  turns,
  vectors,
  worldOf,
} from '../support/arbitraries.js';
import { cube, partsOf, run } from '../support/parts.js';

const TYPES = [...FIRST_TYPES, ...SOLID_TYPES];

interface Asked {
  readonly world: World;
  readonly bodies: readonly BodyState[];
  readonly probe: Required<Posed>;
  /** Where one of the bodies is. */
  readonly target: Vec3;
}

function forWorlds(check: (asked: Asked) => void, gravity: Vec3 | null = null): void {
  const probes = fc.record({
    shape: fc.oneof(...TYPES.map((type) => SHAPES[type])),
    position: vectors(9),
    orientation: turns(),
  });
  forAll(25, fc.tuple(crowds({ types: TYPES, side: 4, speed: 10 }), probes, fc.nat()), ([crowd, probe, pick]) => {
    const world = worldOf(crowd, { bounds: cube(9.5), gravity, restSpeed: gravity && 0 });
    run(world, 0.5, 2);
    const { bodies } = world.describe();
    check({ world, bodies, probe, target: bodies[pick % bodies.length].position });
  });
}

const least = (values: number[]) => Math.min(1e9, ...values);

function demandNear(found: number, expected: number, tolerance: number): void {
  demand(Math.abs(found - expected) < tolerance, `it gives ${found} for ${expected}`);
}

describe('a query gives what testing every body gives:', () => {
  it('casts', () => {
    forWorlds(({ world, bodies, probe, target }) => {
      const direction = vec.normalize(vec.sub(target, probe.position));
      const spans = bodies.flatMap(partsOf).flatMap((part) => sweep(part, probe, direction) ?? []);
      const expected = least(spans.filter(({ exit }) => exit > 0).map(({ enter }) => Math.max(0, enter)));
      const found =
        probe.shape.type === 'point'
          ? world.query('rayCast', { origin: probe.position, direction })
          : world.query('shapeCast', { ...probe, shapes: [probe.shape], direction });
      demandNear(found?.distance ?? 1e9, expected, 5e-10);
    });
  });

  it('overlaps', () => {
    forWorlds(({ world, bodies, probe: anywhere, target }) => {
      const probe = { ...anywhere, position: vec.addScaled(target, anywhere.position, 0.7 / 9) };
      const expected = bodies.filter((body) => partsOf(body).some((part) => separation(part, probe).overlaps));
      const found = world.query('overlap', { ...probe, shapes: [probe.shape] });
      demand(found.map(({ body }) => body).join() === expected.map(({ id }) => id).join(), 'it finds other bodies');
    });
  });

  it('the nearest body', () => {
    forWorlds(({ world, bodies, probe }) => {
      for (const point of [probe.position, vec.scale(probe.position, 1e4)]) {
        const expected = least(bodies.flatMap(partsOf).map((part) => vec.distance(point, nearestPoint(part, point))));
        for (const kinds of [undefined, ['body']])
          demandNear(world.query('nearest', { point, kinds })?.distance ?? NaN, expected, 5e-9);
      }
    });
  });
});

describe('a prognosis, in any world, [slow]', () => {
  for (const gravity of [null, vec3(0, -10)]) {
    it(`comes true: the soonest of all is the world’s next contact${gravity ? ', under gravity' : ''}`, () => {
      forWorlds(({ world, bodies }) => {
        const start = world.time;
        const hits = bodies.map(({ id }) => ({ id, hit: world.query('nextContact', { body: id, horizon: 50 }) }));
        const [{ a, b, time }] = world.step(50, { stopAtContact: true });
        const foreseen = hits.find(({ id }) => id === a.id)?.hit;
        demandNear(least(hits.map(({ hit }) => hit?.time ?? 50)), time - start, 5e-13);
        demand(foreseen?.body === b.id, 'it foresaw another body');
        demandNear(vec.distance(foreseen!.velocity, world.velocity(a.id)), 0, 1e-12);
      }, gravity);
    });
  }
});
