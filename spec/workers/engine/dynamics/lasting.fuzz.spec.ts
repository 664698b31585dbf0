import fc from 'fast-check';
import { extents, World, type BodyInit, type BodyState, type WorldSettings } from 'kollision/engine';
import { vec, vec3 } from '../../../../src/math/index.js';
import { between, crowds, demand, fill, forAll, SOLID_TYPES, vectors, worldOf } from '../support/arbitraries.js';
import { digest } from '../support/busy-world.js';
import { box, cube, energyOf, gapBetween, pairsOf, partsOf, STEP } from '../support/parts.js';
import { TunedWorld } from '../support/tuned-world.js';

const HALF = 6.7;
const GRAVITY = vec3(3, -20, 0);
/** 5% of the width of the thinnest shapes. */
const DEEPEST = 0.015;

const damped = fc.record({
  restitution: between(0, 0.6),
  // At 0.15 or less, a body would slide down the tilted gravity for longer than the specs wait.
  friction: between(0.2, 0.8),
  mass: fc.constantFrom(1, 1, 3, 100),
});
const anyhow = fc.record({
  restitution: fc.constantFrom(0, 0.3, 1),
  friction: fc.constantFrom(0, 0.5),
  gravityScale: fc.constantFrom(1, 1, 1, -0.5),
  mass: fc.constantFrom(1, 1, 1000),
});
const turning = fc
  .tuple(anyhow, between(-3, 3), fc.boolean())
  .map(([traits, rate, spins]) => ({ ...traits, angularVelocity: vec3(0, 0, spins ? rate : 0) }));

interface Scene {
  readonly settings: WorldSettings;
  readonly bodies: BodyInit[];
}

const scenes = (traits: fc.Arbitrary<Partial<BodyInit>>, speed = 10): fc.Arbitrary<Scene> =>
  fc.boolean().chain((planar) =>
    crowds({ types: ['sphere', ...SOLID_TYPES], side: 3, speed, planar, traits }).map((bodies) => ({
      settings: { planar, gravity: GRAVITY, bounds: cube(HALF) },
      bodies: bodies.slice(0, 14),
    })),
  );

function totalEnergy(bodies: readonly BodyState[]): number {
  const height = bodies.reduce((sum, b) => sum - b.mass * (b.gravityScale ?? 1) * vec.dot(GRAVITY, b.position), 0);
  return energyOf(bodies) + height;
}

function demandSound(bodies: readonly BodyState[], deepest: number, when: string): void {
  for (const { min, max } of bodies.flatMap(partsOf).map(extents))
    demand(Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z) < HALF + deepest, `one is out of bounds ${when}`);
  for (const [a, b] of pairsOf(bodies)) {
    const gap = vec.distance(a.position, b.position) < 4 ? gapBetween(a, b) : 0;
    demand(gap > -deepest, `${a.id} and ${b.id} overlap by ${-gap} ${when}`);
  }
}

describe('in any world with gravity', () => {
  it('nothing sinks in or leaves the bounds, and energy never rises [slow]', () => {
    forAll(8, fc.oneof(scenes(anyhow), scenes(anyhow, 300)), ({ settings, bodies }) => {
      const world = worldOf(bodies, settings);
      // Lifting a body out of an overlap gives back the height that it sank.
      const lifting = bodies.reduce((sum, { mass = 1 }) => sum + mass, 0) * vec.length(GRAVITY) * 0.003;
      let least = totalEnergy(world.describe().bodies);
      for (let step = 0; step < 150; step++) {
        world.step(STEP);
        const state = world.describe().bodies;
        demand(totalEnergy(state) < least + lifting, `energy rose by ${totalEnergy(state) - least} in step ${step}`);
        least = Math.min(least, totalEnergy(state));
        if (step % 15 === 14) demandSound(state, DEEPEST, `after step ${step}`);
      }
    });
  });

  it('turning bodies stay out of the walls and of each other [slow]', () => {
    forAll(4, scenes(turning), ({ settings, bodies }) => {
      const world = worldOf(bodies, settings);
      for (let step = 0; step < 120; step++) {
        world.step(STEP);
        if (step % 15 === 14) demandSound(world.describe().bodies, 0.05, `after step ${step}`);
      }
    });
  });

  it('damped bodies fall asleep, with a velocity of exactly 0 [slow]', () => {
    forAll(6, scenes(damped), ({ settings, bodies }) => {
      const world = worldOf(bodies, settings);
      const awake = () => [...world.ids()].filter((id) => !world.isAsleep(id));
      while (awake().length > 0 && world.time < 20) world.step(STEP);
      demand(awake().length === 0, `${awake().join()} stay awake`);
      demand(energyOf(world.describe().bodies) === 0, 'one still moves');
      demandSound(world.describe().bodies, DEEPEST, 'asleep');
    });
  });

  const pokes = fc.array(
    fc.record({ step: fc.nat(119), body: fc.nat(), action: fc.nat(6), vector: vectors(5, true) }),
    { maxLength: 12 },
  );
  type Pokes = typeof pokes extends fc.Arbitrary<infer T> ? T : never;

  function pokedStep(world: World, all: Pokes, step: number): string {
    for (const { body, action, vector } of all.filter((poke) => poke.step === step)) {
      const ids = [...world.ids()];
      const id = ids[body % ids.length];
      if (id === undefined) continue;
      [
        () => world.push(id, vector),
        () => world.remove(id),
        () => world.place(id, vector),
        () => world.setAngularVelocity(id, vec3(0, 0, vector.x)),
        () => world.spawn({ position: vector, shapes: [box(3, 0.2, 3)], immovable: true, oneWay: vec.unitY }),
        () => world.spawn({ position: vec.add(world.position(id), vec3(0.5, 0)), shapes: [box(0.6)], attachedTo: id }),
        () => world.configure({ gravity: vec.scale(vector, 4) }),
      ][action]();
    }
    const contacts = [...world.step(step % 50 === 49 ? 0.1 : STEP, { stopAtContact: step % 30 === 29 })];
    const touching = [...world.ids()].map((id) => [world.touching(id), world.isAsleep(id), world.orientation(id)]);
    return digest(world, contacts) + JSON.stringify([world.touchChanges, touching]);
  }

  it('a restored snapshot equals never having stopped, whatever the grid [slow]', () => {
    const plans = fc.record({
      cell: fc.constantFrom(0.3, 2.1, 4.5, Infinity),
      bits: fc.constantFrom([3, 3, 2], [2, 5, 0]),
    });
    forAll(
      5,
      fc.tuple(scenes(fc.oneof(damped, anyhow)), pokes, fc.nat(100), plans),
      ([{ settings, bodies }, all, stop, plan]) => {
        const planner = { plan: () => (plan.cell === Infinity ? { ...plan, bits: [0, 0, 0] } : plan) };
        const unbroken = worldOf(bodies, settings);
        let other = fill(new TunedWorld(settings, { planner }), bodies);
        for (let step = 0; step < 120; step++) {
          if (step === stop) {
            const snapshot = other.snapshot();
            (other = new World()).restore(snapshot);
          }
          demand(pokedStep(other, all, step) === pokedStep(unbroken, all, step), `step ${step} differs`);
        }
      },
    );
  });

  it('every start of a touch has one end, and `touching` lists what has started [slow]', () => {
    let starts = 0;
    forAll(5, fc.tuple(scenes(damped), pokes), ([{ settings, bodies }, all]) => {
      const world = worldOf(bodies, settings);
      const open = new Set<string>();
      for (let step = 0; step <= 120; step++) {
        if (step === 120) for (const id of [...world.ids()]) world.remove(id);
        pokedStep(world, all, step);
        for (const { type, a, b } of world.touchChanges) {
          demand(open.delete(`${a} ${b}`) === (type === 'end'), `a stray ${type} of ${a} and ${b}`);
          if (type === 'start') starts += Math.sign(open.add(`${a} ${b}`).size);
        }
        const listed = [...world.ids()].flatMap((id) =>
          world.touching(id).flatMap(({ body }) => (body === 0 || body > id ? [`${id} ${body}`] : [])),
        );
        demand([...new Set(listed)].sort().join() === [...open].sort().join(), `touching is wrong after step ${step}`);
      }
    });
    expect(starts).toBeGreaterThan(20);
  });
});
