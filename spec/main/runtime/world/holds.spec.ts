import { quat, vec, vec3, type ContactEvent, type Game } from 'kollision';
import { expectNear } from '../support/expectations.js';
import { along, bouncy, toyGame } from '../support/toys.js';

/** A game in which slabs hold marbles, and the handler decides what follows. */
function holding(respond: (hit: ContactEvent<'marble', 'slab'>, game: Game) => void = () => undefined) {
  const test = toyGame([bouncy]);
  test.game.rule('marble', 'slab', { response: 'pass', hold: ['marble'] });
  test.game.on('marble', 'slab', (hit) => respond(hit, test.game));
  return test;
}

describe('A held body', () => {
  it('stops at the contact, with its incoming velocity, unused time and the point in its partner’s frame', () => {
    const test = holding();
    const orientation = quat.aboutZ(Math.PI / 2);
    const slab = test.game.spawn('slab', { position: vec3(0, 10, 0), orientation, velocity: vec3(120, 0, 0) });
    const marble = test.game.spawn('marble', { position: vec3(2, 7.9, 1), velocity: vec3(0, 240, 0) });
    test.step();
    const [{ hold }] = test.hits(marble);
    expectNear(marble.position, vec3(2, 8.9, 1));
    expectNear(slab.position, vec3(2, 10, 0));
    expect([hold?.velocity, marble.velocity]).toEqual([vec3(0, 240, 0), vec3(0, 240, 0)]);
    expect(hold?.unusedTime).toBeCloseTo(3 / 240, 12);
    expectNear(hold!.localPoint, vec3(-0.1, -1.5, 1));
    expect(test.hits(slab)[0].hold).toBeUndefined();
  });

  it('ignores its partner until they have separated, and no longer', () => {
    const test = holding();
    test.game.spawn('slab', along(0));
    const marble = test.game.spawn('marble', along(-2, 3));
    test.run(2);
    expect(test.hits(marble).length).toBe(1);
    marble.setVelocity(vec3(-3, 0, 0));
    test.run(2);
    expect(test.hits(marble).length).toBe(2);
  });

  it('is intangible to a third body that arrives during the hold, and solid again in the next step', () => {
    const test = holding(({ self }) => self.setVelocity(vec.zero));
    test.game.spawn('slab', along(0));
    const held = test.game.spawn('marble', along(-2.1, 600));
    const crossing = test.game.spawn('marble', { position: vec3(-1.5, -7, 0), velocity: vec3(0, 600, 0) });
    test.step();
    expect(test.hits('marble', 'marble')).toEqual([]);
    expectNear(held.position, vec3(-1.1, 0, 0));
    expectNear(crossing.position, vec3(-1.5, 3, 0));
    crossing.setVelocity(vec3(0, -600, 0));
    test.step();
    expect(test.hits(crossing, held).length).toBe(1);
  });

  it('meets a third body that the hold has left inside it, at the next step’s start', () => {
    const test = holding(({ self }) => self.setVelocity(vec.zero));
    test.game.spawn('slab', along(0));
    const held = test.game.spawn('marble', along(-2.1, 600));
    const third = test.game.spawn('marble', { position: vec3(-1.5, -11, 0), velocity: vec3(0, 600, 0) });
    test.step();
    expect(test.hits(third)).toEqual([]);
    test.step();
    expect(test.hits(third, held).map(({ time }) => time)).toEqual([1 / 60]);
  });
});

for (const speed of [2, 100, 1e4, 1e7]) {
  describe(`A custom response at speed ${speed}`, () => {
    function shoot(test: ReturnType<typeof holding>, slabSpeed: number = 0) {
      const slab = test.game.spawn('slab', { ...along(0), velocity: vec3(0, slabSpeed, 0) });
      const marble = test.game.spawn('marble', along(-1.5, speed));
      test.runUntil(() => test.hits(marble).length > 0);
      return { marble, slab };
    }

    it('can be sticky, on a partner that moves', () => {
      const test = holding(({ self, other, time }) => {
        self.place(vec.add(self.position, vec.sub(other.position, other.positionAt(time))));
        self.attachTo(other);
      });
      const { marble, slab } = shoot(test, 6);
      test.run(1);
      expectNear(vec.sub(marble.position, slab.position), vec3(-1.1, (-6 * 0.4) / speed, 0), 6);
      expect(test.hits(marble).length).toBe(1);
    });

    it('can be a boost pad, which acts once', () => {
      const test = holding(({ self }) => self.setVelocity(vec.scale(self.velocity, 2)));
      const { marble } = shoot(test);
      test.run(2);
      expect(marble.velocity.x).toBe(2 * speed);
      expect(marble.position.x / speed).toBeCloseTo(4 - 1.1 / speed, 9);
    });

    it('can be a teleporter, which spares what lies behind it', () => {
      const test = holding(({ self }) => self.place(vec3(0, 100, 0)));
      const behind = test.game.spawn('marble', along(1.5));
      const { marble } = shoot(test);
      test.step();
      expectNear(marble.position, vec3(speed / 60, 100, 0), 6);
      expect(behind.velocity).toEqual(vec.zero);
    });

    it('can be a moving portal, which knows where it was entered', () => {
      const exit = vec3(500, 500, 0);
      const test = holding(({ self, hold }) => self.place(vec.add(exit, hold!.localPoint)));
      const { marble } = shoot(test, 12);
      expectNear(marble.position, vec3(499.9, 500 - (12 * 0.4) / speed, 0), 6);
    });
  });
}
