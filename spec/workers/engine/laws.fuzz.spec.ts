import fc from 'fast-check';
import { sweep, World, type BodyInit, type WorldSettings } from 'kollision/engine';
import { quat, Random, vec } from '../../../src/math/index.js';
import { fuzzParameters } from '../../support/fuzz.js';
import { busyStep, busyWorld } from './support/busy-world.js';
import { cube, energyOf, expectNear, gapBetween, momentumOf, pairsOf, partsOf, run, STEP } from './support/parts.js';
import { mixedGas, randomTurn, randomVector } from './support/random-bodies.js';

function forSeeds(count: number, check: (random: Random, seed: number) => void): void {
  fc.assert(
    fc.property(fc.nat(), (seed) => check(new Random(seed), seed)),
    { ...fuzzParameters(count), endOnFailure: true },
  );
}

function worldOf(bodies: readonly BodyInit[], settings?: WorldSettings): World {
  const world = new World(settings);
  for (const body of bodies) world.spawn(body);
  return world;
}

/** Bodies that fly towards the middle, so that many meet without walls. */
function implosion(random: Random): BodyInit[] {
  return mixedGas(random, 3, 1).map((body) => ({ ...body, velocity: vec.sub(body.velocity!, body.position) }));
}

describe('in any world', () => {
  it('momentum is kept, and energy too when every hit is elastic', () => {
    forSeeds(30, (random) => {
      const world = worldOf(implosion(random));
      const before = world.describe().bodies;
      expect(run(world, 2).length).toBeGreaterThan(3);
      const after = world.describe().bodies;
      expectNear(momentumOf(after), momentumOf(before), 1e-11);
      expect(energyOf(after) / energyOf(before)).toBeCloseTo(1, 12);
    });
  });

  it('damped hits keep momentum, and energy never grows', () => {
    forSeeds(30, (random) => {
      const world = worldOf(implosion(random).map((body) => ({ ...body, restitution: random.pick([0, 0.1, 0.8]) })));
      const start = world.describe().bodies;
      let energy = energyOf(start);
      for (let step = 0; step < 20; step++) {
        world.step(0.1);
        const { bodies } = world.describe();
        expect(energyOf(bodies)).toBeLessThanOrEqual(energy * (1 + 1e-14));
        expectNear(momentumOf(bodies), momentumOf(start), 1e-10);
        energy = energyOf(bodies);
      }
      expect(energy).toBeLessThan(energyOf(start));
    });
  });

  it('no two bodies pass into each other between events, at any speed', () => {
    forSeeds(12, (random) => {
      const speed = random.pick([1, 100, 1e6]);
      const world = worldOf(mixedGas(random, 2, speed), { bounds: cube(4.5) });
      for (let hits = 0; hits < 40; hits++) {
        const { bodies, time } = world.describe();
        const [first] = world.step(100 / speed, { stopAtContact: true });
        // By the pair tests alone, on all pairs: whatever overlaps before the reported contact was missed.
        for (const [a, b] of pairsOf(bodies)) {
          const velocity = vec.sub(b.velocity, a.velocity);
          const spans = partsOf(a).flatMap((ours) => partsOf(b).map((theirs) => sweep(ours, theirs, velocity)));
          const missed = spans.some(
            (span) => span && Math.min(span.exit, first.time - time) - Math.max(span.enter, 0) > 1e-7 / speed,
          );
          expect(missed).toBeFalse();
        }
      }
      expect(Math.min(...pairsOf(world.describe().bodies).map(([a, b]) => gapBetween(a, b)))).toBeGreaterThan(-1e-9);
    });
  });

  it('moving or turning the whole scene changes nothing', () => {
    forSeeds(30, (random) => {
      const [bodies, turn, shift] = [implosion(random), randomTurn(random), randomVector(random, 1000)];
      const moved = bodies.map((body) => ({
        ...body,
        position: vec.add(quat.rotate(turn, body.position), shift),
        velocity: quat.rotate(turn, body.velocity!),
        orientation: quat.multiply(turn, body.orientation!),
      }));
      // Later hits only show that a gas is chaotic.
      const [plain, other] = [bodies, moved].map((scene) => run(worldOf(scene), 2).slice(0, 8));
      expect(other.map(({ a, b }) => [a.id, b.id])).toEqual(plain.map(({ a, b }) => [a.id, b.id]));
      plain.forEach(({ time, normal, impulse }, i) => {
        expect(other[i].time).toBeCloseTo(time, 7);
        expect(other[i].impulse).toBeCloseTo(impulse, 6);
        expectNear(other[i].normal, quat.rotate(turn, normal), 1e-6);
      });
    });
  });

  it('the length of the steps changes no bit of a contact', () => {
    forSeeds(15, (random) => {
      const bodies = mixedGas(random, 3);
      const [slow, fast] = [1, 144].map((rate) => run(worldOf(bodies, { bounds: cube(7) }), 1, rate));
      expect(slow.length).toBeGreaterThan(5);
      expect(JSON.stringify(fast)).toBe(JSON.stringify(slow));
    });
  });

  for (const mode of ['prognosis', 'discrete', 'correction'] as const) {
    it(`every enter has one exit, contacts come in time order, and all stays finite (${mode})`, () => {
      let enters = 0;
      forSeeds(12, (_, seed) => {
        const world = busyWorld(seed, mode);
        const contacts = Array.from({ length: 60 }, (__, step) => busyStep(world, seed, step)).flat();
        const { bodies } = world.describe();
        expect(
          Number.isFinite(energyOf(bodies) + bodies.reduce((sum, b) => sum + vec.length(b.position), 0)),
        ).toBeTrue();
        for (const { id, position } of bodies) expect(world.position(id)).toEqual(position);
        for (const { id } of bodies) world.remove(id);
        contacts.push(...world.step(STEP));
        const inside = new Set<string>();
        for (const { type, a, b } of contacts.filter((contact) => contact.type !== 'hit')) {
          const pair = `${a.id} ${b.id}`;
          expect(inside.delete(pair)).toBe(type === 'exit');
          if (type === 'enter') enters += Math.sign(inside.add(pair).size);
        }
        expect([...inside]).toEqual([]);
        expect(contacts.every(({ time }, i) => i === 0 || time >= contacts[i - 1].time)).toBeTrue();
      });
      expect(enters).toBeGreaterThan(50);
    });
  }
});
