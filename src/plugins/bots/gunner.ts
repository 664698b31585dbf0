import { quat, vec, type Body, type Game, type Vec3 } from 'kollision';
import { forward, leadPoint, spaceScale } from '../kit/index.js';
import type { Gun } from './names.js';

/** It holds its fire until its nose is within this many radians of the lead point. */
const FIRING_ARC = 0.5;
/** The share of a weapon's range from which it opens fire. */
const REACH = 0.6;

/** Works one of a bot's guns. */
export class Gunner {
  readonly #game: Game;
  readonly #bot: Body<'bot'>;
  readonly #gun: Gun;
  #readyAt: number;
  #shots = 0;

  constructor(game: Game, bot: Body<'bot'>, gun: Gun) {
    this.#game = game;
    this.#bot = bot;
    this.#gun = gun;
    this.#readyAt = game.time + gun.every * game.random.range(0.4, 0.8);
  }

  /** Shoots if it can. Gives the direction of the lead point, or undefined if the prey is out of reach. */
  engage(prey: Body): Vec3 | undefined {
    const [game, bot] = [this.#game, this.#bot];
    const { weapon, every, burst = 1, gap = 0, fan = [0], power, pace } = this.#gun;
    const row = game.table('weapons').get(weapon);
    const scale = spaceScale(game);
    if (!row || vec.distance(prey.position, bot.position) > REACH * row.range * scale) return undefined;
    const lead = vec.sub(leadPoint(bot.position, prey, row.speed * pace * scale), bot.position);
    if (game.time < this.#readyAt || vec.angleBetween(forward(bot), lead) > FIRING_ARC) return lead;

    const up = quat.rotate(bot.orientation, vec.unitZ);
    for (const angle of fan) {
      const direction = quat.rotate(quat.fromAxisAngle(up, angle), lead);
      game.emit('shoot', { shooter: bot, weapon, direction, pace, power: power * bot.data.strength });
    }
    this.#readyAt = game.time + (++this.#shots % burst === 0 ? every * game.random.range(0.8, 1.2) : gap);
    return lead;
  }
}
