import { definePlugin, quat, vec } from 'kollision';
import { addHulk, addRock, at, damageTo, destroy, emptyField } from './fixture.js';

describe('combat', () => {
  it('takes damage from the shield first, and the rest from the hull', () => {
    const { test, game, ship } = emptyField();
    game.emit('damage', { target: ship, amount: 55, cause: 'spec' });
    expect([ship.data.shield, ship.data.hull]).toEqual([0, 85]);
    expect(test.events('damaged').map(({ amount, absorbed }) => [amount, absorbed])).toEqual([[55, 40]]);
  });

  it('destroys a body once, however many blows land together', () => {
    const { test, game } = emptyField();
    const rock = addRock(game, 'medium', at(30));
    destroy(game, rock);
    destroy(game, rock);
    expect(test.events('destroyed').length).toBe(1);
    expect(game.bodies('asteroid').length).toBe(2);
  });

  it('spares a body whose hull a listener mends', () => {
    const extraLife = definePlugin('extra-life', (game) => {
      game.onEvent('damaged', ({ target }) => game.emit('repair', { target, amount: Infinity }));
    });
    const { game, ship } = emptyField('arena', [extraLife]);
    destroy(game, ship);
    expect([ship.alive, ship.data.hull]).toEqual([true, 100]);
  });

  it('refuses an amount that is negative or no number, and changes nothing', () => {
    for (const amount of [-1, NaN]) {
      const { test, game, ship } = emptyField();
      game.emit('damage', { target: ship, amount, cause: 'spec' });
      expect(() => test.step()).toThrowError(/"combat".*amount must be 0 or more/);
      expect([ship.data.shield, ship.data.hull]).toEqual([40, 100]);
    }
  });

  it('lets hostiles hurt each other by a quarter', () => {
    const { test, game } = emptyField();
    const [shooter, victim] = [addHulk(game, at(20, 20)), addHulk(game, at(40, 20))];
    game.emit('shoot', { shooter, weapon: 'laser', direction: at(1) });
    test.run(0.5);
    expect([damageTo(test, shooter), damageTo(test, victim)]).toEqual([0, 2.5]);
  });

  it('makes ramming damage follow the impulse, on both sides', () => {
    const crash = (speed: number) => {
      const { test, game, ship } = emptyField();
      const rock = addRock(game, 'large', at(12), at(-speed));
      test.runUntil(() => test.hits(ship, rock).length > 0);
      expect(damageTo(test, rock)).toBe(damageTo(test, ship));
      expect(damageTo(test, ship)).toBeCloseTo(0.05 * test.hits(ship, rock)[0].impulse, 9);
      return damageTo(test, ship);
    };
    expect(crash(14) / crash(7)).toBeCloseTo(2, 6);
  });

  it('counts a ship turning into a rock as a hit, which hurts', () => {
    const { test, game, ship } = emptyField();
    const rock = addRock(game, 'medium', at(0, 5.9));
    test.run(0.5);
    expect(test.hits(ship, rock)).toEqual([]);
    test.aim(at(0, 50));
    test.run(0.3);
    expect(quat.heading(ship.orientation)).toBeCloseTo(Math.PI / 2, 1);
    expect(test.hits(ship, rock).length).toBeGreaterThan(0);
    expect(damageTo(test, ship)).toBe(2);
  });

  it('throws sparks from the true point of contact', () => {
    const { test, game } = emptyField();
    addRock(game, 'large', at(30));
    test.press('fire');
    test.run(0.4);
    const [sparks] = test.effects.filter((effect) => effect.type === 'sparks');
    expect(vec.distance(sparks.position, at(30 - 7.4))).toBeLessThan(1e-9);
  });

  it('does no harm between rocks, or at the walls', () => {
    const { test, game, ship } = emptyField();
    addRock(game, 'large', at(-20, 30), at(14));
    addRock(game, 'large', at(20, 30), at(-14));
    test.hold('moveY', -1);
    test.run(4);
    expect(test.hits('asteroid', 'asteroid').length).toBeGreaterThan(0);
    expect(test.hits(ship, 'bounds').length).toBeGreaterThan(0);
    expect(test.events('damaged')).toEqual([]);
  });
});
