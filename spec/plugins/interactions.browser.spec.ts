import { Runtime, type Body, type ContactEvent, type Game, type GameEvents } from 'kollision';
import { gameOptions } from 'kollision/plugins';
import { PATIENT } from '../main/runtime/support/workers.js';
import { addBot, addHulk, addRock, at, QUIET_PLUGINS } from './fixture.js';

describe('the built-in plugins, through the real worker', () => {
  let runtime: Runtime;
  let game: Game;
  let ship: Body<'player'>;
  let hits: ContactEvent[];

  beforeEach(async () => {
    runtime = await Runtime.create({ ...PATIENT, ...gameOptions('arena'), plugins: QUIET_PLUGINS });
    game = runtime.game;
    ship = game.use('player').ship;
    ship.data.safeUntil = 0;
    hits = [];
    game.on('any', 'any', (hit) => hits.push(hit));
  });
  afterEach(() => runtime.dispose());

  async function until(condition: () => boolean): Promise<void> {
    for (let step = 0; step < 600 && !condition(); step++) await runtime.step();
    expect(condition()).withContext(String(condition)).toBeTrue();
  }

  /** Both partners must have heard of it. */
  function meeting(a: Body, b: Body): Promise<void> {
    const heard = (self: Body, other: Body) => hits.some((hit) => hit.self === self && hit.other === other);
    return until(() => heard(a, b) && heard(b, a));
  }

  for (const weapon of ['laser', 'rocket']) {
    it(`the player destroys a bot with ${weapon}s, and scores`, async () => {
      const bot = addHulk(game, at(30), at(0), 30);
      runtime.choose('weapon', weapon);
      runtime.input = () => ({ actions: { fire: 1 } });
      await until(() => !bot.alive);
      expect(hits.some(({ self, other }) => self === bot && other.kind === weapon)).toBeTrue();
      expect(game.use('player').score).toBe(100);
    });

    it(`the player splits an asteroid with ${weapon}s`, async () => {
      const rock = addRock(game, 'large', at(30));
      runtime.choose('weapon', weapon);
      runtime.input = () => ({ actions: { fire: 1 } });
      await until(() => !rock.alive);
      expect(hits.some(({ self, other }) => self === rock && other.kind === weapon)).toBeTrue();
      expect(game.bodies('asteroid').map(({ data }) => data.size)).toEqual(['medium', 'medium', 'medium']);
    });
  }

  it('the player collects an item, which tells its type and leaves', async () => {
    const collected: GameEvents['collected'][] = [];
    game.onEvent('collected', (event) => collected.push(event));
    const item = game.use('items').spawn({ type: 'ammo', position: at(30) });
    runtime.input = () => ({ actions: { moveX: 1 } });
    await meeting(ship, item);
    expect(collected).toEqual([{ collector: ship, type: 'ammo' }]);
    expect(item.alive).toBeFalse();
  });

  for (const [name, add] of [
    ['a bot', () => addHulk(game, at(20))],
    ['an asteroid', () => addRock(game, 'large', at(25))],
  ] as const) {
    it(`the player collides with ${name}, and both are hurt`, async () => {
      const obstacle = add();
      runtime.input = () => ({ actions: { moveX: 1 } });
      await meeting(ship, obstacle);
      expect(obstacle.velocity.x).toBeGreaterThan(0);
      expect(obstacle.data.hull).toBeLessThan(obstacle.data.maxHull);
      expect(ship.data.shield).toBeLessThan(40);
    });
  }

  it('a ship turning into a rock is a hit', async () => {
    const rock = addRock(game, 'medium', at(0, 5.9));
    await runtime.step(5);
    expect(hits).toEqual([]);
    runtime.input = () => ({ actions: { yaw: 1 } });
    await meeting(ship, rock);
    expect(ship.data.shield).toBeLessThan(40);
  });

  it('bots collide with each other', async () => {
    const [left, right] = [addHulk(game, at(-10, 30), at(20)), addHulk(game, at(10, 30), at(-20))];
    await meeting(left, right);
    expect(Math.max(left.data.hull, right.data.hull)).toBeLessThan(1000);
  });

  it('bots collide with asteroids', async () => {
    const [bot, rock] = [addHulk(game, at(-10, 30), at(20)), addRock(game, 'large', at(10, 30))];
    await meeting(bot, rock);
    expect(rock.velocity.x).toBeGreaterThan(0);
    expect(bot.data.hull).toBeLessThan(1000);
  });

  it('bots shoot the player', async () => {
    addBot(game, 'fighter', at(40));
    await until(() => hits.some(({ self, other }) => self === ship && other.is('laser')));
    expect(ship.data.shield).toBe(34);
  });

  it('asteroids collide with each other', async () => {
    const [left, right] = [addRock(game, 'medium', at(-10, 30), at(10)), addRock(game, 'medium', at(10, 30))];
    await meeting(left, right);
    expect(left.velocity.x).toBeCloseTo(0, 9);
    expect(right.velocity.x).toBeCloseTo(10, 9);
  });
});
