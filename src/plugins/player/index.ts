import { definePlugin, vec, type Body, type Game } from 'kollision';
import type { Damageable, Stat } from '../combat/index.js';
import { COLORS, findRoom, reachOf } from '../kit/index.js';
import { declareControls, fly } from './controls.js';
import { GAME_OVER, HULL_HIT, LOOK, LOW_HULL_ALARM, SHAPES, SHIELD_HIT } from './looks.js';
import { keepScore } from './score.js';
import { trackStats } from './stats.js';

export { CRUISE, TOP_SPEED, TURN_RATES } from './controls.js';

export interface PlayerData extends Damageable {
  shield: number;
  maxShield: number;
  safeUntil: number;
}

export interface PlayerService {
  /** It stays readable after its end. */
  readonly ship: Body<'player'>;
  readonly score: number;
  readonly parked: boolean;
  /** What upgrades and boosts multiply a stat by now. */
  factor(stat: Stat): number;
  /** The same without boosts. */
  upgraded?(stat: Stat): number;
}

declare module 'kollision' {
  interface Kinds {
    player: PlayerData;
  }
  interface Services {
    player: PlayerService;
  }
  interface GameEvents {
    /** Asks for the ship's shield to be charged, up to the most. */
    recharge: { readonly target: Body; readonly amount: number };
    /** Asks for the ship to be parked, safe and deaf to the controls, or to be let go. */
    park: { readonly parked: boolean };
  }
}

const HULL = 100;
const SHIELD = 40;
const SAFE_SECONDS = 3;
/** The shield starts to charge this long after the last hit, and is full in `seconds`. */
const RECHARGE = { delay: 3, seconds: 5 };
const LOW_HULL = 0.3;
const ALARM_SECONDS = 1.2;

/** The player's ship: its controls, hull, shield and score. */
export const player = definePlugin('player', { needs: ['combat'] }, (game) => {
  const tags = ['solid', 'damageable', 'ship'] as const;
  game.kind('player', { tags, shapes: SHAPES, look: LOOK, mass: 12, restitution: 0.6 });
  declareControls(game);
  const ship = game.spawn('player', {
    position: findRoom(game, { radius: reachOf(SHAPES), near: { point: vec.zero, within: 45 } }) ?? vec.zero,
    data: { hull: HULL, maxHull: HULL, shield: SHIELD, maxShield: SHIELD, safeUntil: game.time + SAFE_SECONDS },
  });
  const { data } = ship;
  const { factor, upgraded } = trackStats(game, ship);
  const score = keepScore(game, ship);
  let parked = false;
  let hitAt = -Infinity;
  const charge = (amount: number): void => void (data.shield = Math.min(data.maxShield, data.shield + amount));

  game.follow(ship);
  game.provide('player', {
    ship,
    factor,
    upgraded,
    get score() {
      return score();
    },
    get parked() {
      return parked;
    },
  });

  game.onEvent('park', (wish) => {
    parked = wish.parked;
    data.safeUntil = game.time + SAFE_SECONDS;
  });
  game.onEvent('recharge', ({ target, amount }) => target === ship && charge(amount));
  game.onEvent('upgrade', ({ target, stat, share }) => {
    if (target !== ship) return;
    data.maxHull = HULL * factor('hull');
    data.maxShield = SHIELD * factor('shield');
    if (stat === 'hull') game.emit('repair', { target: ship, amount: HULL * share });
  });
  game.onEvent('damaged', ({ target, amount, absorbed }) => {
    if (target !== ship) return;
    hitAt = game.time;
    game.effect({ type: 'shake', strength: Math.min(1, 0.12 + (amount - absorbed / 2) / 40) });
    game.sound(absorbed < amount ? HULL_HIT : SHIELD_HIT);
    if (absorbed === 0) return;
    const { position, velocity } = ship;
    game.effect({ type: 'ring', position, velocity, radius: 5, seconds: 0.25, color: COLORS.cyan });
  });
  game.onEvent('destroyed', ({ body }) => {
    if (body !== ship) return;
    game.effect({ type: 'shake', strength: 1 });
    game.sound(GAME_OVER);
  });

  game.every(ALARM_SECONDS, () => ship.alive && !parked && isLow(data) && game.sound(LOW_HULL_ALARM));

  game.onUpdate((dt) => {
    if (ship.alive) {
      if (parked) data.safeUntil = game.time + SAFE_SECONDS;
      if (game.time - hitAt >= RECHARGE.delay) charge((data.maxShield * dt) / RECHARGE.seconds);
      const blink = !parked && game.time < data.safeUntil;
      if (blink !== ship.look.blink) ship.restyle({ blink });
      fly(game, ship, factor('speed'), parked);
    }
    showBars(game, data);
  });
  showBars(game, data);
});

function isLow({ hull, maxHull }: PlayerData): boolean {
  return hull <= LOW_HULL * maxHull;
}

function showBars(game: Game, data: PlayerData): void {
  const { hull, maxHull, shield, maxShield } = data;
  const bar = (
    label: string,
    value: number,
    max: number,
  ): { type: 'bar'; label: string; value: number; max: number } => ({
    type: 'bar',
    label,
    value: Math.ceil(value),
    max: Math.round(max),
  });
  const style = isLow(data) ? ({ color: COLORS.red, state: 'alert' } as const) : { color: COLORS.green };
  game.hud('hull', { ...bar('Hull', hull, maxHull), ...style });
  game.hud('shield', { ...bar('Shield', shield, maxShield), color: COLORS.cyan, order: 1 });
}
