import { vec } from 'kollision';
import { standing } from 'kollision/plugins';
import { destroy, wholeGame, type Field } from './fixture.js';

function inShop(coins: number) {
  const field = wholeGame();
  const { test, game } = field;
  const stop = game.onSpawn('bot', (bot) => bot.destroy());
  test.runUntil(() => game.use('shop').open);
  stop();
  game.emit('earn', { coins: coins - game.use('shop').coins });
  return { ...field, shop: game.use('shop') };
}

function buy({ test }: Field, ...keys: string[]): void {
  for (const key of keys) test.choose('buy', key);
  test.step();
}

describe('the shop', () => {
  it('opens after a wave, parks the ship safely, and holds the next wave until it is left', () => {
    const { test, game, ship } = inShop(0);
    test.hold('moveX');
    test.hold('fire');
    test.run(10);
    destroy(game, ship);
    expect([ship.alive, vec.length(ship.velocity), test.events('fired').length]).toEqual([true, 0, 0]);
    expect(standing(game)).toEqual(jasmine.objectContaining({ phase: 'shop', wave: 1 }));
    test.choose('leaveShop', true);
    test.step(2);
    expect(standing(game)).toEqual(jasmine.objectContaining({ phase: 'playing', wave: 2 }));
    expect([test.events('shopOpened').length, test.events('shopClosed').length]).toEqual([1, 1]);
    expect(test.events('fired').length).toBe(1);
  });

  it('sells an upgrade at a rising price, up to its last level', () => {
    const field = inShop(1000);
    buy(field, ...Array<string>(6).fill('damage'));
    expect(field.test.events('purchased').map(({ price }) => price)).toEqual([40, 65, 90, 115, 140]);
    expect(field.shop.coins).toBe(550);
    expect(field.game.use('player').factor('damage')).toBeCloseTo(2, 12);
    expect(field.shop.offers().find(({ key }) => key === 'damage')).toEqual(
      jasmine.objectContaining({ level: 5, available: false }),
    );
  });

  it('does what its offers say', () => {
    const field = inShop(1000);
    const { game, ship } = field;
    ship.data.hull = 10;
    buy(field, 'repair', 'hull', 'shield', 'ammo', 'rate', 'speed');
    expect([ship.data.hull, ship.data.maxHull, ship.data.maxShield]).toEqual([85, 125, 50]);
    expect(game.use('arsenal').ammo('rocket')).toBe(16);
    expect([game.use('player').factor('rate'), game.use('player').factor('speed')]).toEqual([1.15, 1.08]);
  });

  it('sells nothing that is too dear, useless or unknown, and nothing while it is shut', () => {
    const field = inShop(39);
    field.ship.data.hull = 100;
    buy(field, 'damage', 'repair', 'spoon');
    field.test.choose('leaveShop', true);
    buy(field, 'speed');
    expect([field.test.events('purchased'), field.shop.coins]).toEqual([[], 39]);
  });

  it("lists and sells another plugin's offer", () => {
    const field = inShop(10);
    const bought = jasmine.createSpy('buy');
    field.game.table('offers').add('hat', { label: 'Hat', description: 'A hat.', price: () => 10, buy: bought });
    expect(field.shop.offers().at(-1)).toEqual(jasmine.objectContaining({ key: 'hat', affordable: true }));
    buy(field, 'hat', 'hat');
    expect(bought).toHaveBeenCalledTimes(1);
  });

  it('lets the game go on if it is removed while open', () => {
    const { test, game } = inShop(0);
    test.remove('shop');
    test.step(2);
    expect([game.use('waves').wave, game.use('player').parked]).toEqual([2, false]);
  });
});
