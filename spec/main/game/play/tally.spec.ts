import { Tally } from '../../../../src/main/game/play/tally.js';
import { addBot, addHulk, at, emptyField } from '../../../plugins/fixture.js';

describe('a game’s tally', () => {
  it('counts kills, the share of shots that hit, and the time in flight', () => {
    const { test, game } = emptyField();
    const tally = new Tally(game);
    expect(tally.accuracy).toBeUndefined();
    addHulk(game, at(20), undefined, 10);
    for (let shot = 0; shot < 4; shot++) {
      test.press('fire');
      test.run(0.5);
    }
    game.emit('park', { parked: true });
    test.run(1);
    expect([tally.kills, tally.accuracy, tally.death]).toEqual([1, 0.25, undefined]);
    expect(tally.seconds).toBeCloseTo(2, 6);
  });

  it('names the cause of death', () => {
    const death = (cause: string, type?: string) => {
      const { game, ship } = emptyField();
      const tally = new Tally(game);
      game.emit('damage', { target: ship, amount: 1e3, cause, by: type ? addBot(game, type, at(30)) : undefined });
      return tally.death;
    };
    expect([death('ram', 'rammer'), death('laser', 'fighter'), death('bomb'), death('mine')]).toEqual([
      'Crashed into a Rammer',
      'Destroyed by a Fighter’s laser',
      'Picked up a bomb',
      'Destroyed by a mine',
    ]);
  });
});
