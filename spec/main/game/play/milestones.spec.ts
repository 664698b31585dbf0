import { vec3, type Body } from 'kollision';
import { gameOptions } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { watchMilestones } from '../../../../src/main/game/play/milestones.js';

function start() {
  const host = new TestGame(gameOptions('arena'));
  const { game } = host;
  const reached = new Set<string>();
  watchMilestones(game, ({ id }) => reached.add(id));
  const { ship } = game.use('player');
  const position = vec3(50, 30, 0);
  const bot = (type: string) => game.use('bots').spawn({ type, position })!;
  const rock = () => game.use('asteroids').spawn({ size: 'small', position })!;
  const destroy = (target: Body<'damageable'>, by: Body) =>
    game.emit('damage', { target, amount: 1e6, cause: 'ram', by });
  return { host, game, ship, bot, rock, destroy, reached: () => [...reached] };
}

describe('milestones', () => {
  it('follow the waves cleared, and a hit spoils only its own wave', () => {
    const { game, ship, reached } = start();
    ship.data.safeUntil = 0;
    game.emit('waveCleared', { wave: 2 });
    game.emit('damage', { target: ship, amount: 1, cause: 'ram' });
    game.emit('waveCleared', { wave: 14 });
    expect(reached()).toEqual(['first-wave']);
    game.emit('waveStarted', { wave: 15 });
    game.emit('waveCleared', { wave: 15 });
    expect(reached()).toEqual(['first-wave', 'untouched', 'wave-15']);
  });

  it('tell the bosses apart, and a crash from a kill', () => {
    const { ship, bot, rock, destroy, reached } = start();
    for (const type of ['rammer', 'hive', 'juggernaut']) destroy(bot(type), ship);
    destroy(bot('rammer'), rock());
    expect(reached()).toEqual(['hive', 'juggernaut', 'lure']);
  });

  it('count the rocks that the player breaks', () => {
    const { ship, rock, destroy, reached } = start();
    destroy(rock(), rock());
    for (let broken = 0; broken < 99; broken++) destroy(rock(), ship);
    expect(reached()).toEqual([]);
    destroy(rock(), ship);
    expect(reached()).toEqual(['quarry']);
  });

  it('count different weapons', () => {
    const { game, ship, reached } = start();
    const [first, ...others] = game.table('weapons').keys();
    for (const weapon of [...others, ...others]) game.emit('fired', { shooter: ship, weapon });
    expect(reached()).toEqual([]);
    game.emit('fired', { shooter: ship, weapon: first });
    expect(reached()).toEqual(['arsenal']);
  });

  it('see the last level of an upgrade bought', () => {
    const { host, game, reached } = start();
    game.emit('earn', { coins: 10_000 });
    game.emit('intermission', {});
    const { key, maxLevel } = game
      .use('shop')
      .offers()
      .find((offer) => offer.maxLevel)!;
    for (let level = 0; level < maxLevel!; level++) {
      expect(reached()).toEqual([]);
      host.choose('buy', key);
      host.step();
    }
    expect(reached()).toEqual(['maxed']);
  });

  it('do not count after the ship’s end', () => {
    const { game, ship, reached } = start();
    ship.destroy();
    game.emit('waveCleared', { wave: 1 });
    expect(reached()).toEqual([]);
  });
});
