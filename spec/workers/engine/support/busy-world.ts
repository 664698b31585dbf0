// A world that uses every feature at once, with a caller who meddles before every step.
import { World, type BodyInit, type Contact, type Mode, type WorldSettings } from 'kollision/engine';
import { hashText, Random, vec } from '../../../../src/math/index.js';
import { box, cube, sphere, STEP } from './parts.js';
import { randomShapes, randomTurn, randomVector } from './random-bodies.js';

const HALF = 12;
const KINDS = ['rock', 'rock', 'rock', 'rock', 'shot', 'sensor', 'portal', 'ghost'];

export function busySettings(seed: number, mode: Mode = 'prognosis'): WorldSettings {
  return {
    mode,
    planar: seed % 3 === 0,
    bounds: seed % 5 === 0 ? null : cube(HALF),
    rules: [
      { between: ['shot', 'rock'], response: 'pass', remove: ['shot'] },
      { between: ['shot', 'shot'], response: 'bounce', minSpeed: 5 },
      { between: ['sensor', 'rock'], response: 'pass' },
      { between: ['sensor', 'sensor'], response: 'pass' },
      { between: ['portal', 'rock'], response: 'pass', hold: ['rock'] },
      { between: ['ghost', 'rock'], response: 'ignore' },
    ],
  };
}

export function randomBody(random: Random, planar: boolean): BodyInit {
  const kind = random.pick(KINDS);
  const immovable = random.chance(0.05);
  const speed = immovable ? 0 : random.pick([0, 10, 10, 10, kind === 'shot' ? 3000 : 40]);
  const large = random.pick([sphere(4), box(14, 0.1, 3)]);
  return {
    kind,
    immovable,
    position: randomVector(random, HALF - 2, planar),
    velocity: randomVector(random, speed, planar),
    orientation: randomTurn(random, planar),
    mass: random.range(0.5, 5),
    restitution: random.pick([1, 1, 0.7]),
    shapes: random.chance(0.04) ? [large] : randomShapes(random, planar),
    ...(random.chance(0.1) && { lifetime: random.range(0, 1) }),
    ...(random.chance(0.1) && { acceleration: randomVector(random, 5, planar), drag: random.range(0, 1) }),
    ...(random.chance(0.1) && { pierce: 1 }),
    ...(random.chance(0.2) && { onlyIfClear: true }),
  };
}

export function meddle(world: World, random: Random): void {
  const { planar } = world.settings;
  const ids = [...world.ids()];
  if (ids.length < 2) return void world.spawn(randomBody(random, planar));
  const [id, other] = [random.pick(ids), random.pick(ids)];
  const steer = (body: number) =>
    world.setVelocity(body, vec.add(world.velocity(body), randomVector(random, 1, planar)));
  random.pick([
    () => world.spawn(randomBody(random, planar)),
    () => world.spawn({ ...randomBody(random, planar), ignores: other }),
    () => world.remove(id),
    () => steer(id),
    () => ids.filter(() => random.chance(0.8)).forEach(steer),
    () => world.push(id, randomVector(random, 10, planar)),
    () => world.turn(id, randomTurn(random, planar)),
    () => world.place(id, randomVector(random, HALF - 2, planar)),
    () => world.reshape(id, randomShapes(random, planar)),
    () => world.update(id, { intangible: random.range(0, 0.2) }),
    () => world.update(id, { kind: random.pick(KINDS) }),
    () => world.spawn({ kind: 'sensor', position: world.position(id), shapes: [sphere(1.5)], attachedTo: id }),
    () => world.attach(id, null),
  ])();
}

export function populate(world: World, seed: number): World {
  const random = new Random(seed);
  for (let i = world.settings.planar ? 25 : 70; i > 0; i--) world.spawn(randomBody(random, world.settings.planar));
  return world;
}

export function busyWorld(seed: number, mode?: Mode): World {
  return populate(new World(busySettings(seed, mode)), seed);
}

/** What is done depends only on the seed, the step's number and the world. */
export function busyStep(world: World, seed: number, step: number): Contact[] {
  const random = new Random(`${seed} ${step}`);
  for (let i = random.int(0, 3); i > 0; i--) meddle(world, random);
  return [...world.step(random.pick([STEP, STEP, STEP, 0.1]), { stopAtContact: random.chance(0.05) })];
}

/** Every bit of a step's contacts and of the flights after it. */
export function digest(world: World, contacts: readonly Contact[]): string {
  const flights = [...world.ids()].map((id) => [id, world.position(id), world.velocity(id)]);
  return hashText(JSON.stringify([world.time, contacts, flights]));
}
