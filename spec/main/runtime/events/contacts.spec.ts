import { definePlugin, vec3, type ContactEvent } from 'kollision';
import { expectNear } from '../support/expectations.js';
import { along, bouncy, crash, toyGame } from '../support/toys.js';

describe('A contact', () => {
  it('reaches both partners, each with its own side of it', () => {
    const test = toyGame([bouncy]);
    const { marble, slab } = crash(test.game);
    test.step();
    const [mine] = test.hits('marble', 'slab');
    const [theirs] = test.hits('slab', 'marble');

    expect([mine.self, mine.other, theirs.self, theirs.other].map(({ id }) => id)).toEqual(
      [marble, slab, slab, marble].map(({ id }) => id),
    );
    expect(mine.self).toBe(marble);
    expectNear(mine.normal, vec3(1, 0, 0));
    expectNear(theirs.normal, vec3(-1, 0, 0));
    expect([mine.selfVelocity.x, mine.otherVelocity.x, theirs.selfVelocity.x]).toEqual([60, 0, 0]);
    for (const hit of [mine, theirs]) {
      expect(hit.time).toBeCloseTo(1 / 120, 12);
      expectNear(hit.point, vec3(-0.1, 0, 0));
      expect(hit.impulse).toBeCloseTo(120, 9);
      expect(hit.speed).toBeCloseTo(60, 9);
      expect(hit.hold).toBeUndefined();
    }
  });

  it('can be heard by pair of kinds, by one kind, by tag and for one body', () => {
    const test = toyGame([bouncy]);
    const { game } = test;
    const { marble, slab } = crash(game);
    const second = crash(game);
    const counts = { pair: 0, kind: 0, tag: 0, body: 0, against: 0, both: 0, strangers: 0, unrelated: 0 };
    game.on('marble', 'slab', () => counts.pair++);
    game.hits$('slab').subscribe(() => counts.kind++);
    game.on('hard', 'hard', () => counts.tag++);
    game.hits$(marble).subscribe(() => counts.body++);
    game.on('marble', slab, () => counts.against++);
    game.on(marble, slab, () => counts.both++);
    game.on(marble, second.slab, () => counts.strangers++);
    game.on('dart', 'any', () => counts.unrelated++);
    test.step();
    expect(counts).toEqual({ pair: 2, kind: 2, tag: 4, body: 1, against: 1, both: 1, strangers: 0, unrelated: 0 });
  });

  it('of bodies that pass is an enter and an exit', () => {
    const test = toyGame();
    const { game } = test;
    game.rule('marble', 'zone', { response: 'pass' });
    const heard: string[] = [];
    const note = ({ type, time }: ContactEvent) => heard.push(`${type} ${time.toFixed(6)}`);
    game.on('zone', 'marble', note);
    game.onEnter('zone', 'marble', note);
    game.exits$('zone', 'marble').subscribe(note);
    game.spawn('zone', along(0));
    game.spawn('marble', along(-10, 16));
    test.run(2);
    expect(heard).toEqual(['enter 0.250000', 'exit 1.000000']);
  });

  it('with the bounds names the wall', () => {
    const test = toyGame([], { bounds: { min: vec3(-5, -5, -5), max: vec3(5, 5, 5) } });
    test.game.rule('marble', 'bounds', { response: 'bounce' });
    test.game.spawn('marble', along(0, 10));
    test.run(0.5);
    expect(test.hits('marble', 'bounds').map(({ other, otherShape }) => [other.kind, otherShape])).toEqual([
      ['bounds', 1],
    ]);
  });

  it('does not happen between kinds without a rule', () => {
    const test = toyGame();
    const { marble } = crash(test.game);
    test.step(5);
    expect([...test.hits('any'), ...test.enters('any')]).toEqual([]);
    expect(marble.velocity.x).toBe(60);
  });

  it('can be kept: later steps do not change it', () => {
    const test = toyGame([bouncy]);
    crash(test.game);
    test.step();
    const [hit] = test.hits('marble');
    const numbers = () => JSON.stringify({ ...hit, self: hit.self.id, other: hit.other.id });
    const before = numbers();
    crash(test.game);
    test.step(3);
    expect(numbers()).toBe(before);
  });

  it('reaches only those who name its type and its partners', () => {
    const test = toyGame([bouncy], { record: false });
    const heard = jasmine.createSpy();
    test.game.on('dart', 'any', heard);
    test.game.onEnter('marble', 'slab', heard);
    test.game.on('marble', 'slab', heard)();
    const crashes = Array.from({ length: 50 }, () => crash(test.game));
    test.game.on(crashes[7].marble, 'slab', heard);
    test.step();
    expect(crashes.every(({ marble }) => marble.velocity.x < 0)).toBeTrue();
    expect(heard).toHaveBeenCalledTimes(1);
    expect(heard.calls.first().args[0].self).toBe(crashes[7].marble);
  });

  it('reaches a listener to a tag when a kind that wears it comes later', () => {
    const test = toyGame([bouncy]);
    const kinds: string[] = [];
    test.game.on('hard', 'slab', ({ self }) => kinds.push(self.kind));
    crash(test.game);
    test.step();
    test.install(
      definePlugin('newcomer', (game) => {
        game.kind('novelty', { tags: ['hard'], shapes: [{ type: 'sphere', radius: 0.1 }] });
        game.spawn('novelty', along(0.5, -60));
      }),
    );
    test.step();
    expect(kinds).toEqual(['marble', 'novelty']);
  });
});
