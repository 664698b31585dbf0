import { definePlugin, quat, vec, type Body, type Game } from 'kollision';
import { COLORS, findRoom, reachOf, rowOf, spaceScale } from '../kit/index.js';
import { BUILT_IN_BOTS } from './built-in.js';
import { Gunner } from './gunner.js';
import { ARRIVAL } from './looks.js';
import type { BotOrder, BotType } from './names.js';
import { Pilot } from './pilot.js';

export type { BotData, BotOrder, BotType, Charge, Gun } from './names.js';

interface Crew {
  readonly type: BotType;
  readonly pilot: Pilot;
  readonly gunners: readonly Gunner[];
  brood: Body[];
  launchAt: number;
}

const BERTH = 36;
/** In space, they arrive within this distance of the player, so that the fight is never far off. */
const ARRIVAL_RANGE = 170;

/** The enemies: rows of the table `bots`, flown by one kind of pilot. */
export const bots = definePlugin('bots', { needs: ['combat', 'player', 'weapons'] }, (game) => {
  const table = game.table('bots');
  const { ship } = game.use('player');
  const crews = new Map<Body<'bot'>, Crew>();
  game.kind('bot', { tags: ['solid', 'damageable', 'ship', 'hostile'], restitution: 0.6 });
  for (const [key, type] of Object.entries(BUILT_IN_BOTS)) table.add(key, type);
  game.provide('bots', { spawn: (order) => spawn(game, order) });

  game.onSpawn('bot', (bot) => {
    const type = rowOf(game, 'bots', bot.data.type);
    const gunners = (type.guns ?? []).map((gun) => new Gunner(game, bot, gun));
    const launchAt = game.time + (type.brood?.every ?? 0);
    crews.set(bot, { type, gunners, pilot: new Pilot(game, bot, type), brood: [], launchAt });
  });
  game.onRemoval('bot', ({ body }) => {
    crews.delete(body);
    game.hud(`boss ${body.id}`, undefined);
  });
  for (const obstacle of ['solid', 'bounds'] as const) {
    game.on('bot', obstacle, ({ self }) => crews.get(self)?.pilot.crashed());
  }
  game.onEvent('destroyed', ({ body, cause, by }) => {
    if (body.is('bot')) reward(game, body, cause === 'ram' && by !== ship);
  });

  game.onUpdate(() => {
    const prey = ship.alive ? ship : undefined;
    for (const [bot, crew] of crews) {
      // Its row has gone with the plugin that added it.
      if (table.get(bot.data.type) !== crew.type) bot.destroy();
      if (!bot.alive) continue;
      const leads = prey ? crew.gunners.map((gunner) => gunner.engage(prey)) : [];
      crew.pilot.fly(prey, leads.find(Boolean));
      if (prey) breed(game, bot, crew);
      if (!bot.data.boss) continue;
      const [value, max] = [bot.data.hull, bot.data.maxHull].map(Math.ceil);
      game.hud(`boss ${bot.id}`, {
        type: 'bar',
        label: crew.type.label,
        value,
        max,
        color: COLORS.red,
        area: 'top',
        order: 1,
      });
    }
  });
});

function spawn(game: Game, { type, strength = 1, position: given }: BotOrder): Body<'bot'> | undefined {
  const { shapes, look, mass, hull: baseHull, ramming = 1, boss = false } = rowOf(game, 'bots', type);
  const { ship } = game.use('player');
  const radius = reachOf(shapes);
  const near = game.world.planar ? undefined : { point: ship.position, within: ARRIVAL_RANGE };
  const position = given ?? findRoom(game, { radius: radius + 2, berth: BERTH * spaceScale(game), near });
  if (!position) return undefined;
  const hull = baseHull * strength;
  game.effect({ type: 'ring', position, radius: 3 * radius, seconds: 0.7, color: look.color });
  game.sound(ARRIVAL, { position });
  return game.spawn('bot', {
    position,
    shapes,
    mass,
    orientation: quat.lookAlong(vec.normalize(vec.sub(ship.position, position), vec.unitX)),
    look: { trailStrength: 0.45, ...look },
    onlyIfClear: true,
    data: { type, boss, strength, hull, maxHull: hull, ramming: ramming * strength, state: 'stalking' },
  });
}

function breed(game: Game, bot: Body<'bot'>, crew: Crew): void {
  const { brood } = crew.type;
  if (!brood || game.time < crew.launchAt) return;
  crew.launchAt = game.time + brood.every;
  crew.brood = crew.brood.filter((child) => child.alive);
  if (crew.brood.length >= brood.max) return;
  const radius = reachOf(rowOf(game, 'bots', brood.type).shapes);
  const position = findRoom(game, { radius, berth: 12, near: { point: bot.position, within: 30 } });
  const child = position && spawn(game, { type: brood.type, position, strength: bot.data.strength });
  if (child) crew.brood.push(child);
}

/** A bot that was lured into a crash is worth double. */
function reward(game: Game, { data, position, velocity }: Body<'bot'>, lured: boolean): void {
  const points = game.table('bots').get(data.type)?.points ?? 0;
  game.emit('score', { points: points * (lured ? 2 : 1), position });
  game.effect({ type: 'shake', strength: data.boss ? 0.9 : 0.15 });
  const drops = data.boss ? ['hull', 'ammo', ...Array<string>(6).fill('coin')] : ['coin'];
  for (const type of drops) game.emit('drop', { type, position, velocity });
  if (game.random.chance(0.3)) game.emit('drop', { position, velocity });
}
