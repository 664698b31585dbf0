import { definePlugin, vec3 } from 'kollision';
import { along, bouncy, crash, toyGame } from '../main/runtime/support/toys.js';

describe('TestGame', () => {
  it('moves its clock only when told to, by steps or by seconds', () => {
    const test = toyGame();
    test.step(3);
    test.run(0.1);
    test.run(0.001);
    expect(test.game.step).toBe(10);
    expect(test.game.time).toBeCloseTo(10 / 60, 12);
  });

  it('runs until a condition holds, and shows the condition if it never does', () => {
    const test = toyGame();
    const marble = test.game.spawn('marble', along(0, 60));
    test.runUntil(() => marble.position.x > 4.5);
    expect(test.game.step).toBe(5);
    expect(() => test.runUntil(() => !marble.alive, 1)).toThrowError(/Still not so after 1 s.*alive/);
  });

  it('fails the step in which a plugin throws', () => {
    const clumsy = definePlugin('clumsy', (game) => game.after(0.1, () => game.spawn('marble', along(NaN))));
    const test = toyGame([clumsy]);
    expect(() => test.run(1)).toThrowError(/Plugin "clumsy": position.x/);
    expect(test.game.step).toBe(6);
  });

  it('holds, presses and aims', () => {
    const test = toyGame();
    const { input } = test.game;
    const seen: unknown[] = [];
    test.game.onUpdate(() => seen.push([input.value('jump'), input.value('lean'), input.aim?.x]));
    test.press('jump');
    test.hold('lean', -0.5);
    test.step(2);
    test.release('lean');
    test.aim(vec3(3, 0, 0));
    test.step();
    expect(seen).toEqual([
      [1, -0.5, undefined],
      [0, -0.5, undefined],
      [0, 0, 3],
    ]);
  });

  it('gives an empty list only if nothing happened', () => {
    const test = toyGame([bouncy]);
    crash(test.game);
    test.step();
    expect([test.hits('marble').length, test.hits('dart').length]).toEqual([1, 0]);
    expect(() => test.hits('marbel' as never)).toThrowError(/"marbel"/);
    expect(() => toyGame([], { record: false }).events('chime')).toThrowError(/Nothing is recorded/);
  });

  it('refuses to step from a handler, or once it is disposed', () => {
    const test = toyGame();
    test.game.after(0, () => test.step());
    expect(() => test.step()).toThrowError(/A handler cannot step/);
    test.dispose();
    expect(() => test.step()).toThrowError('The game has been disposed.');
  });
});
