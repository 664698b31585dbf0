import { definePlugin, quat, vec, vec3, type Body, type Placement, type TouchingEvent } from 'kollision';
import { expectNear } from '../support/expectations.js';
import { along, bouncy, toyGame } from '../support/toys.js';

const GRAVITY = vec3(0, -10);
const FLOOR = { position: vec3(0, -0.5), shapes: [{ type: 'box', size: vec3(40, 1, 40) }] } as const;

/** A marble that lands on a floor after 1 s, and stays there. */
function landing(floorOptions: Partial<Placement> = {}) {
  const test = toyGame([bouncy], { gravity: GRAVITY });
  const floor = test.game.spawn('slab', { ...FLOOR, ...floorOptions });
  const marble = test.game.spawn('marble', { position: vec3(0, 6), restitution: 0 });
  return { test, game: test.game, floor, marble };
}

const partners = (body: Body) => [...new Set(body.touching.map(({ body }) => body.id))];

describe('Gravity', () => {
  it('can be changed while the game runs, and goes with the plugin that gave it', () => {
    const test = toyGame([], { gravity: GRAVITY });
    const marble = test.game.spawn('marble', { ...along(0), gravityScale: 0.5 });
    test.run(1);
    test.install(definePlugin('moon', (game) => game.configure({ gravity: vec3(2, 0) })));
    test.run(1);
    expectNear(marble.position, vec3(0.5, -7.5));
    test.remove('moon');
    test.run(1);
    expectNear(marble.velocity, vec3(1, -10));
  });

  it('that a plugin sets again and again leaves nothing behind', () => {
    const tilt = definePlugin('tilt', (game) => game.onUpdate(() => game.setGravity(vec3(game.step, 0))));
    const test = toyGame([tilt]);
    test.step(3);
    const undo = test.game.configure({ gravity: GRAVITY, restSpeed: 1 });
    test.step();
    expect(test.game.world.gravity).toEqual(vec3(4, 0));
    test.remove('tilt');
    expect(test.game.world.gravity).toEqual(GRAVITY);
    undo();
    expect([test.game.world.gravity, test.game.world.restSpeed]).toEqual([null, null]);
  });

  it('and its kin are refused by name if they are bad, and nothing changes', () => {
    const { test, game, marble } = landing();
    const before = test.describe();
    expect(() => game.setGravity(vec3(NaN, 0))).toThrowError(/^gravity\.x/);
    expect(() => game.setGravity(undefined as never)).toThrowError(/^gravity must be/);
    expect(() => game.configure({ restSpeed: -1 })).toThrowError(/^restSpeed/);
    expect(() => game.kind('novelty', { friction: -1 })).toThrowError(/^friction/);
    expect(() => game.rule('marble', 'dart', { response: 'bounce', restitution: 2 })).toThrowError(/^restitution/);
    expect(() => marble.set({ mass: 5, oneWay: vec.zero })).toThrowError(/^oneWay/);
    expect(() => marble.turnTo(quat.identity, 0)).toThrowError(/^seconds/);
    expect(test.describe()).toEqual(before);
  });

  it('bends a predicted path', () => {
    const { test, game, floor, marble } = landing();
    const answer = jasmine.createSpy();
    game.query.path(marble, { horizon: 2, traceEvery: 0.5 }, ({ hits, trace }) => {
      answer(hits[0].body === floor, hits[0].time.toFixed(6), trace?.[1].y.toFixed(6));
    });
    test.describe();
    expect(answer.calls.allArgs()).toEqual([[true, '1.000000', '4.750000']]);
  });
});

describe('A lasting contact', () => {
  it('starts after its one hit, for both partners, and can be read from either', () => {
    const { test, game, floor, marble } = landing();
    const heard: string[] = [];
    game.onTouchStart('hard', 'hard', ({ self, normal }) => heard.push(`${self.kind} ${normal.y}`));
    game.on('marble', 'slab', () => heard.push('hit'));
    test.run(0.9);
    expect([marble.touching, marble.asleep]).toEqual([[], false]);
    test.run(3);
    expect(heard).toEqual(['hit', 'slab 1', 'marble -1']);
    expect(marble.touching).toEqual([{ body: floor, normal: vec3(0, 1), shape: 0, otherShape: 0 }]);
    expect(floor.touching).toEqual([{ body: marble, normal: vec3(0, -1), shape: 0, otherShape: 0 }]);
    expect([marble.velocity, marble.asleep]).toEqual([vec.zero, true]);
  });

  const ENDINGS: Record<string, (scene: ReturnType<typeof landing>) => unknown> = {
    'a jump': ({ marble }) => marble.setVelocity(vec3(0, 20)),
    'the removal of the body': ({ marble }) => marble.destroy(),
    'the removal of its support': ({ floor }) => floor.destroy(),
    'a removal before a flush': ({ test, floor }) => floor.destroy() && test.describe(),
    'the end of a lifetime': ({ marble }) => marble.set({ lifetime: 0.1 }),
    'the removal of its rule': ({ test }) => test.remove('bouncy'),
    'a drop through a one-way floor': ({ marble }) => marble.dropThrough(),
  };
  for (const [cause, end] of Object.entries(ENDINGS)) {
    it(`ends once, by ${cause}`, () => {
      const scene = landing({ oneWay: vec3(0, 1) });
      const { test, game, floor, marble } = scene;
      const ends: TouchingEvent[] = [];
      game.touchEnds$(marble, 'slab').subscribe((event) => ends.push(event));
      test.run(3);
      end(scene);
      test.run(0.5);
      expect(ends.map(({ type, other }) => [type, other.id])).toEqual([['end', floor.id]]);
      expect([test.touchStarts(marble).length, marble.touching, floor.touching]).toEqual([1, [], []]);
    });
  }

  it('with a body that has just been destroyed is gone at once', () => {
    const { test, floor, marble } = landing();
    test.run(2);
    floor.destroy();
    expect(marble.touching).toEqual([]);
  });

  it('may be with the bounds', () => {
    const test = toyGame([], { gravity: GRAVITY, bounds: { min: vec3(-9, -2, -9), max: vec3(9, 9, 9) } });
    test.game.rule('marble', 'bounds', { response: 'bounce', restitution: 0 });
    const marble = test.game.spawn('marble', along(0));
    test.run(1);
    expect(marble.touching.map(({ body, otherShape }) => [body.kind, otherShape])).toEqual([['bounds', 2]]);
    expect(partners(test.touchStarts(marble, 'bounds')[0].other)).toEqual([marble.id]);
  });

  it('takes a rule’s friction in place of the bodies’', () => {
    const { test, game, marble } = landing({ friction: 5 });
    game.rule('marble', 'slab', { response: 'bounce', friction: 0.25 });
    test.run(2);
    marble.setVelocity(vec3(5, 0));
    test.run(1);
    expect(marble.velocity.x).toBeCloseTo(2.5, 1);
  });
});

describe('A kind’s oneWay', () => {
  it('can be cleared for one body', () => {
    const test = toyGame();
    test.game.kind('novelty', { shapes: [{ type: 'point' }], oneWay: vec3(0, 1) });
    for (const oneWay of [undefined, null]) test.game.spawn('novelty', { ...along(0), oneWay });
    expect(test.describe().bodies.map(({ oneWay }) => oneWay)).toEqual([vec3(0, 1), undefined]);
  });
});
