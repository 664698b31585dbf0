import type { Body, Game, GameEvents } from 'kollision';
import type { Stat } from '../combat/index.js';
import { COLORS } from '../kit/index.js';

/** Keeps the ship's upgrades and passing boosts. Returns what multiplies a stat: both now, and the upgrades alone. */
export function trackStats(game: Game, ship: Body): Record<'factor' | 'upgraded', (stat: Stat) => number> {
  const upgrades: Record<Stat, number> = { hull: 1, shield: 1, speed: 1, damage: 1, rate: 1 };
  const boosts = new Map<string, GameEvents['boost'] & { readonly until: number }>();

  game.onEvent('upgrade', ({ target, stat, share }) => {
    if (target === ship) upgrades[stat] += share;
  });
  game.onEvent('boost', (boost) => {
    if (boost.target === ship) boosts.set(boost.label, { ...boost, until: game.time + boost.seconds });
  });
  game.onUpdate(() => {
    for (const [label, { factor, until }] of boosts) {
      const text = `${Math.ceil(until - game.time)} s`;
      const style = factor < 1 ? ({ color: COLORS.red, state: 'alert' } as const) : { color: COLORS.violet };
      if (game.time >= until) boosts.delete(label);
      game.hud(`boost ${label}`, boosts.has(label) ? { type: 'text', label, text, order: 5, ...style } : undefined);
    }
  });

  const factor = (stat: Stat): number => {
    let product = upgrades[stat];
    for (const boost of boosts.values()) if (boost.stat === stat) product *= boost.factor;
    return product;
  };
  return { factor, upgraded: (stat) => upgrades[stat] };
}
