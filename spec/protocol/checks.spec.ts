import { LIMITS, World, type BodyInit } from 'kollision/engine';
import { vec, vec3 } from '../../src/math/index.js';
import { ballAt, box, point, sphere, STEP } from '../workers/engine/support/parts.js';

const BAD_BODIES: [Partial<BodyInit>, RegExp][] = [
  [{ position: vec3(0, NaN, 0) }, /^position\.y must be .* got NaN$/],
  [{ position: vec3(2 * LIMITS.coordinate, 0, 0) }, /^position\.x must be a number from -1e\+12 to 1e\+12/],
  [{ velocity: vec3(0, 0, Infinity) }, /^velocity\.z must be .* got Infinity$/],
  [{ orientation: { x: 0, y: 0, z: 0, w: 0 } }, /^orientation must not be zero$/],
  [{ shapes: [] }, /^the number of shapes must be/],
  [{ shapes: new Array(LIMITS.shapesPerBody + 1).fill(point()) }, /from 1 to 1024, got 1025$/],
  [{ shapes: [point(), sphere(-1)] }, /^shapes\[1\]\.radius must be above 0/],
  [{ shapes: [box(1, 0, 1)] }, /^shapes\[0\]\.size\.y must be above 0/],
  [{ shapes: [{ type: 'cone' } as never] }, /^shapes\[0\]\.type must be one of box, sphere, point/],
  [{ mass: 0 }, /^mass must be/],
  [{ restitution: 1.5 }, /^restitution must be a number from 0 to 1/],
  [{ drag: -1 }, /^drag must be/],
  [{ lifetime: NaN }, /^lifetime must be/],
  [{ pierce: 0.5 }, /^pierce must be a whole number/],
  [{ kind: 'bounds' }, /^kind must not be "bounds"/],
];

describe('bad input is refused at the call, by name, and never reaches the world:', () => {
  let world: World;
  let id: number;
  beforeEach(() => {
    world = new World();
    id = world.spawn(ballAt(0, 60));
  });
  afterEach(() => {
    world.step(STEP);
    expect(world.describe().bodies.map(({ position }) => position)).toEqual([vec.unitX]);
  });

  it('bodies', () => {
    for (const [change, message] of BAD_BODIES)
      expect(() => world.spawn({ ...ballAt(5), ...change })).toThrowError(message);
  });

  it('commands', () => {
    const bad = vec3(NaN, 0, 0);
    expect(() => world.place(id, bad)).toThrowError(/^position\.x/);
    expect(() => world.setVelocity(id, bad)).toThrowError(/^velocity\.x/);
    expect(() => world.push(id, vec3(1e13, 0, 0))).toThrowError(/^impulse\.x/);
    expect(() => world.turn(id, { ...bad, w: 1 })).toThrowError(/^orientation\.x/);
    expect(() => world.reshape(id, [sphere(Infinity)])).toThrowError(/^shapes\[0\]\.radius/);
    expect(() => world.update(id, { drag: 1, mass: -1 })).toThrowError(/^mass/);
    expect(() => world.attach(id, id)).toThrowError(/^parent/);
    expect(() => world.step(-1)).toThrowError(/^dt/);
  });

  it('settings', () => {
    const rule = { between: ['a', 'b'], response: 'pass' } as const;
    expect(() => world.configure({ mode: 'exact' as never })).toThrowError(/^mode must be one of/);
    expect(() => world.configure({ bounds: { min: vec.zero, max: vec.unitX } })).toThrowError(/^bounds\.min\.y/);
    expect(() => world.configure({ rules: [rule, { ...rule, between: ['b', 'a'] }] })).toThrowError(/second rule/);
    expect(() => world.configure({ rules: [{ ...rule, remove: ['c'] }] })).toThrowError(/rules\[0\]\.remove/);
  });

  it('questions', () => {
    expect(() => world.query('rayCast', { origin: vec.zero, direction: vec.zero })).toThrowError(/^direction/);
    expect(() => world.query('nextContact', { body: id, horizon: NaN })).toThrowError(/^horizon/);
    expect(() => world.query('path', { body: id, horizon: 1, maxHits: 1e9 })).toThrowError(/^maxHits/);
    expect(() => world.query('nearest', { point: vec.zero, maxDistance: -1 })).toThrowError(/^maxDistance/);
  });

  it('too many kinds', () => {
    const nameMany = () => {
      for (let i = 0; i < LIMITS.kinds; i++) world.update(id, { kind: `kind ${i}` });
    };
    expect(nameMany).toThrowError(/at most 1024 kinds/);
  });
});
