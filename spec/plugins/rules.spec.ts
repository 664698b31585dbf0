import { gameOptions, RULES_VERSION } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { endWarmUp } from './fixture.js';

const under = (rules: number, seed = 1) => new TestGame({ ...gameOptions('arena', { rules }), seed });

describe('the versions of the rules', () => {
  it('differ in when the first bot comes: since 2, it waits for the pilot to move and fire [slow]', () => {
    const arrival = (rules: number, play?: (test: TestGame) => void) => {
      const test = under(rules);
      play?.(test);
      test.runUntil(() => test.game.bodies('bot').length > 0);
      return Math.round(test.game.time);
    };
    const learnSlowly = (test: TestGame) => {
      test.press('moveX');
      test.run(10);
      test.press('fire');
    };
    expect([arrival(1), arrival(2), arrival(2, learnSlowly)]).toEqual([2, 47, 12]);
  });

  it('let an idle newcomer outlive the first minute since 2 [slow]', () => {
    const lives = (rules: number, seed: number) => {
      const test = under(rules, seed);
      test.run(60);
      return test.game.use('player').ship.alive;
    };
    expect([1, 2, 3].map((seed) => lives(1, seed))).toContain(false);
    expect([1, 2, 3].map((seed) => lives(2, seed))).toEqual([true, true, true]);
  });

  it('differ in the weapon that follows the shock wave', () => {
    const after = (rules: number) => {
      const test = under(rules);
      for (const action of ['weapon3', 'weapon5', 'fire'] as const) {
        test.press(action);
        test.step();
      }
      return test.game.use('arsenal').current;
    };
    expect([after(1), after(2)]).toEqual(['laser', 'rocket']);
  });

  it('differ in a boss’s strength [slow]', () => {
    const strength = (rules: number) => {
      const test = under(rules);
      const { game } = test;
      game.onSpawn('bot', (bot) => bot.data.boss || bot.destroy());
      game.onEvent('shopOpened', () => test.choose('leaveShop', true));
      endWarmUp(test);
      test.runUntil(() => game.bodies('bot').length > 0, 120);
      return game.bodies('bot')[0].data.strength;
    };
    expect(strength(2) / strength(1)).toBeCloseTo(0.8, 9);
  });

  it('differ in selling a repair for a hull that reads as full', () => {
    const sold = (rules: number, hull: number) => {
      const { game } = under(rules);
      game.use('player').ship.data.hull = hull;
      return game.use('shop').offers()[0].available;
    };
    expect([sold(1, 99.5), sold(2, 99.5), sold(2, 99)]).toEqual([true, false, true]);
  });

  it('are the only ones that can be set up', () => {
    for (const rules of [0, 1.5, RULES_VERSION + 1]) {
      expect(() => gameOptions('arena', { rules })).toThrowError(RangeError, /rules must be a whole number from 1 to/);
    }
  });
});

describe('what the shop promises', () => {
  it('is what a purchase then gives, whatever boost is running', () => {
    const { game } = under(RULES_VERSION);
    const { ship } = game.use('player');
    ship.data.hull = 30.5;
    game.emit('boost', { target: ship, label: 'Double', stat: 'damage', factor: 2, seconds: 9 });
    const figures = (key: string, side: 'before' | 'after') =>
      game.table('offers').get(key)!.changes!().map((change) => change[side]);
    expect(figures('damage', 'after')).toEqual(['120%']);
    expect(figures('ammo', 'before')).toEqual(['200', '8', '6']);
    for (const [key, offer] of game.table('offers').entries()) {
      const [before, promised] = [figures(key, 'before'), figures(key, 'after')];
      offer.buy();
      expect(promised).withContext(key).not.toEqual(before);
      expect(figures(key, 'before')).withContext(key).toEqual(promised);
    }
  });
});
