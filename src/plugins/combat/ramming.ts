import { vec, type Body, type Game } from 'kollision';
import { COLORS } from '../kit/index.js';
import { CRASH } from './sounds.js';

export const DAMAGE_PER_IMPULSE = 0.05;
/** What any touch costs, such as a wing swung into a rock, which has no impulse. */
export const SCRAPE = 2;
/** A body pressed against another touches it in every step, but is scraped only this often. */
const SCRAPE_SECONDS = 0.5;
const LOUDEST_IMPULSE = 500;

/** A crash with a ship in it hurts both sides, by the impulse. */
export function addRamming(game: Game): void {
  const scrapedAt = new WeakMap<Body, number>();

  game.on('damageable', 'solid', ({ self, other, impulse }) => {
    if (!self.is('solid') || !(self.is('ship') || other.is('ship'))) return;
    const ramming = other.is('damageable') ? (other.data.ramming ?? 1) : 1;
    const amount = Math.max(SCRAPE, impulse * DAMAGE_PER_IMPULSE * ramming);
    if (amount === SCRAPE && game.time < (scrapedAt.get(self) ?? -Infinity) + SCRAPE_SECONDS) return;
    scrapedAt.set(self, game.time);
    game.emit('damage', { target: self, amount, cause: 'ram', by: other });
  });

  game.on('ship', 'any', ({ point, normal, impulse }) => {
    const strength = Math.min(1, impulse / LOUDEST_IMPULSE);
    if (strength < 0.1) return;
    const count = Math.round(4 + 16 * strength);
    game.effect({ type: 'sparks', position: point, normal: vec.negate(normal), color: COLORS.gold, count });
    game.sound(CRASH, { position: point, volume: strength });
  });
}
