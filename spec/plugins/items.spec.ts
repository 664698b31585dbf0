import { definePlugin, vec } from 'kollision';
import { addHulk, addRock, at, damageTo, emptyField, type Field } from './fixture.js';

function collect(type: string, field: Field = emptyField()): Field {
  field.game.use('items').spawn({ type, position: field.ship.position });
  field.test.step();
  return field;
}

function wounded(): Field {
  const field = emptyField();
  field.game.emit('damage', { target: field.ship, amount: 90, cause: 'spec' });
  return field;
}

describe('items', () => {
  it('tell their collector their type, once, and leave', () => {
    const { test, game, ship } = collect('coin');
    test.run(1);
    expect(test.events('collected')).toEqual([{ collector: ship, type: 'coin' }]);
    expect(test.events('earn')).toEqual([{ coins: 5 }]);
    expect(game.bodies('item')).toEqual([]);
  });

  it('mend the hull, fill the shield and bring ammunition', () => {
    expect(collect('hull', wounded()).ship.data.hull).toBe(70);
    expect(collect('shield', wounded()).ship.data.shield).toBe(40);
    expect(collect('ammo').game.use('arsenal').ammo('missile')).toBe(9);
  });

  it('double the damage for ten seconds', () => {
    const { test, game } = collect('damage');
    const hulk = addHulk(game, at(30));
    test.press('fire');
    test.run(9);
    expect([damageTo(test, hulk), test.hud.has('player/boost Double damage')]).toEqual([20, true]);
    test.run(1.1);
    test.press('fire');
    test.run(1);
    expect([damageTo(test, hulk), test.hud.has('player/boost Double damage')]).toEqual([30, false]);
  });

  it('hurt, as a bomb', () => {
    expect(collect('bomb').ship.data.shield).toBe(15);
  });

  it('stop all fire for three seconds, as a jammer', () => {
    const { test } = collect('jammer');
    test.hold('fire');
    test.run(2.9);
    expect(test.events('fired')).toEqual([]);
    test.run(0.2);
    expect(test.events('fired').length).toBe(1);
  });

  it('halve the speed, as a snare', () => {
    const { test, ship } = collect('snare');
    test.hold('moveX');
    test.run(1);
    expect(ship.velocity.x).toBeCloseTo(17, 9);
  });

  it('differ by shape, and the harmful ones by their sign on the radar too', () => {
    const rows = emptyField().game.table('items').values();
    expect(new Set(rows.map(({ look }) => JSON.stringify(look.model!.vertices))).size).toBe(rows.length);
    for (const { harmful, look } of rows) expect(look.blip!.shape).toBe(harmful ? 'cross' : 'diamond');
  });

  it('are drawn to a ship nearby, unless they are harmful', () => {
    const { test, game } = emptyField();
    for (const [type, position] of [
      ['coin', at(10)],
      ['bomb', at(-10)],
      ['hull', at(40)],
    ] as const) {
      game.use('items').spawn({ type, position });
    }
    test.run(2);
    expect(test.events('collected').map(({ type }) => type)).toEqual(['coin']);
  });

  it('all come to the ship when a wave is cleared, but the harmful ones, which go', () => {
    const { test, game } = emptyField('deep');
    game.use('items').spawn({ type: 'coin', position: at(-150, 150, -150) });
    game.use('items').spawn({ type: 'bomb', position: at(20) });
    game.emit('waveCleared', { wave: 1 });
    test.run(2.5);
    expect(test.events('collected').map(({ type }) => type)).toEqual(['coin']);
    expect(game.bodies('item')).toEqual([]);
  });

  it('blink, and then expire', () => {
    const { test, game } = emptyField();
    const item = game.use('items').spawn({ type: 'coin', position: at(50) });
    test.run(16);
    expect([item.alive, item.look.blink]).toEqual([true, true]);
    test.run(2.1);
    expect(item.alive).toBeFalse();
  });

  it('never drop inside a rock, nor near the ship if they are harmful', () => {
    const { game, ship } = emptyField();
    const rock = addRock(game, 'large', at(14));
    for (let i = 0; i < 30; i++) game.emit('drop', { type: 'bomb', position: rock.position });
    expect(game.bodies('item').length).toBeGreaterThan(20);
    for (const { position } of game.bodies('item')) {
      expect(vec.distance(position, rock.position)).toBeGreaterThan(7.4 + 2);
      expect(vec.distance(position, ship.position)).toBeGreaterThan(14);
    }
  });

  it("take another plugin's row, which drops and works until that plugin goes", () => {
    const gem = definePlugin('gem', (game) => {
      const collect = () => game.emit('score', { points: 500 });
      game.table('items').add('gem', { label: 'Gem', look: { color: 0xffffff }, weight: 1e9, collect });
    });
    const { test, game } = emptyField('arena', [gem]);
    for (const x of [8, 60]) game.emit('drop', { position: at(x) });
    test.run(1);
    expect([game.use('player').score, game.bodies('item').length]).toEqual([500, 1]);
    test.remove('gem');
    test.step();
    expect(game.bodies('item')).toEqual([]);
  });
});
