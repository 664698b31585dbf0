import { clamp, vec, type Body, type Game, type Vec3 } from 'kollision';
import { COLORS, forward, leadPoint, Lookout, spaceScale, steer, turnTo } from '../kit/index.js';
import { REVVING } from './looks.js';
import type { BotData, BotType, Charge } from './names.js';

/** The warning before a charge. */
const AIM_SECONDS = 0.7;
/** A charge starts within this many times the bot's circling distance. */
const CHARGE_RANGE = 1.5;
const CHARGE_THRUST = 2.5;

/** Flies one bot: it circles the player and dodges by prognosis, except in a charge, which is blind. */
export class Pilot {
  readonly #game: Game;
  readonly #bot: Body<'bot'>;
  readonly #type: BotType;
  readonly #lookout: Lookout;
  /** The axis that it circles about. */
  #axis: Vec3;
  #course: Vec3 = vec.zero;
  #stateEnds: number;

  constructor(game: Game, bot: Body<'bot'>, type: BotType) {
    const { random, world } = game;
    this.#game = game;
    this.#bot = bot;
    this.#type = type;
    this.#lookout = new Lookout(game, bot, { horizon: 1.2, everySteps: 6 });
    this.#axis = world.planar ? vec.scale(vec.unitZ, random.pick([1, -1])) : random.direction();
    this.#stateEnds = game.time + (type.charge?.every ?? 0) * random.range(0.4, 0.9);
  }

  /** A crash ends a charge, and it circles the other way afterwards. */
  crashed(): void {
    if (this.#bot.data.state !== 'charging') return;
    this.#axis = vec.negate(this.#axis);
    this.#stateEnds = this.#game.time;
  }

  /** `facing` is where its guns want the nose. */
  fly(prey: Body | undefined, facing: Vec3 | undefined): void {
    const [game, bot, type] = [this.#game, this.#bot, this.#type];
    const scale = spaceScale(game);
    const { charge } = type;
    if (charge && game.time >= this.#stateEnds) this.#nextState(charge, prey);
    const { state } = bot.data;
    if (state === 'aiming' && charge && prey) this.#course = this.#chargeCourse(charge, prey);

    const wanted =
      state === 'charging' ? this.#course : this.#lookout.avoid(state === 'aiming' ? vec.zero : this.#circle(prey));
    steer(bot, wanted, type.acceleration * scale * game.dt * (state === 'charging' ? CHARGE_THRUST : 1));
    const nose = state === 'stalking' ? (facing ?? wanted) : this.#course;
    turnTo(bot, nose, type.turnRate * game.dt, game.world.planar);
  }

  #circle(prey: Body | undefined): Vec3 {
    const scale = spaceScale(this.#game);
    const distance = this.#type.distance * scale;
    const offset = vec.sub(prey?.position ?? vec.zero, this.#bot.position);
    const inward = vec.normalize(offset, forward(this.#bot));
    const pull = clamp((3 * (vec.length(offset) - distance)) / distance, -1.5, 4);
    const around = vec.normalize(vec.cross(this.#axis, inward));
    return vec.scale(vec.normalize(vec.addScaled(around, inward, pull)), this.#type.speed * scale);
  }

  #chargeCourse({ speed, miss = 0 }: Charge, prey: Body): Vec3 {
    const scale = spaceScale(this.#game);
    const { position } = this.#bot;
    const offset = vec.sub(leadPoint(position, prey, speed * scale), position);
    const aside = vec.normalize(vec.cross(this.#axis, offset));
    return vec.scale(vec.normalize(vec.addScaled(offset, aside, miss)), speed * scale);
  }

  #nextState(charge: Charge, prey: Body | undefined): void {
    const [game, bot] = [this.#game, this.#bot];
    const range = CHARGE_RANGE * this.#type.distance * spaceScale(game);
    if (bot.data.state === 'aiming') this.#enter('charging', charge.seconds);
    else if (bot.data.state === 'charging') this.#enter('stalking', charge.every * game.random.range(0.7, 1.3));
    else if (prey && vec.distance(prey.position, bot.position) < range) {
      this.#enter('aiming', AIM_SECONDS);
      game.sound(REVVING, { position: bot.position });
    }
  }

  #enter(state: BotData['state'], seconds: number): void {
    const aiming = state === 'aiming';
    this.#bot.data.state = state;
    this.#stateEnds = this.#game.time + seconds;
    this.#bot.restyle({
      tint: aiming ? COLORS.white : null,
      glow: state === 'stalking' ? 0 : 0.8,
      trailStrength: state === 'charging' ? 1 : 0.45,
    });
  }
}
