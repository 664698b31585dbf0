import { definePlugin, type Sound, type Undo } from 'kollision';
import { COLORS } from '../kit/index.js';
import { addBuiltInOffers } from './built-in.js';
import type { Listing, Offer } from './names.js';

export type { Listing, Offer, OfferChange, ShopService } from './names.js';

const WAVE_BONUS = 20;
const TILL: Sound = [
  { wave: 'triangle', frequency: 988, seconds: 0.1, volume: 0.3 },
  { wave: 'triangle', frequency: 1568, seconds: 0.35, volume: 0.3, delay: 0.08 },
];

/** Coins, and a shop between waves. Its choices are input, so a replay repeats them. */
export const shop = definePlugin('shop', { needs: ['player', 'weapons', 'waves'] }, (game) => {
  const table = game.table('offers');
  const levels = new Map<string, number>();
  let coins = 0;
  /** Set while the shop is open. */
  let releaseWave: Undo | undefined;

  function listing([key, offer]: [string, Offer]): Listing {
    const { label, description, maxLevel } = offer;
    const level = levels.get(key) ?? 0;
    const price = offer.price(level);
    const available = level < (maxLevel ?? Infinity) && (offer.useful?.() ?? true);
    const changes = offer.changes?.();
    return { key, label, description, maxLevel, level, price, available, affordable: price <= coins, changes };
  }

  function earn(amount: number): void {
    if (!Number.isFinite(amount)) throw new RangeError(`coins must be a finite number, but is ${amount}`);
    coins = Math.max(0, coins + amount);
    game.hud('coins', {
      type: 'text',
      label: 'Coins',
      text: String(coins),
      color: COLORS.gold,
      area: 'top-right',
      order: 1,
    });
  }

  function close(): void {
    if (!releaseWave) return;
    releaseWave();
    releaseWave = undefined;
    game.emit('park', { parked: false });
    game.emit('shopClosed', {});
  }

  addBuiltInOffers(game);
  earn(0);
  game.provide('shop', {
    get open() {
      return releaseWave !== undefined;
    },
    get coins() {
      return coins;
    },
    offers: () => table.entries().map(listing),
  });
  game.onEvent('earn', (income) => earn(income.coins));
  game.onEvent('waveCleared', () => earn(WAVE_BONUS));
  game.onEvent('intermission', () => {
    releaseWave ??= game.use('waves').hold();
    game.emit('park', { parked: true });
    game.emit('shopOpened', {});
  });
  game.onChoice('buy', (key) => {
    const offer = table.get(key);
    if (!releaseWave || !offer) return;
    const { available, affordable, price, level } = listing([key, offer]);
    if (!available || !affordable) return;
    earn(-price);
    levels.set(key, level + 1);
    offer.buy();
    game.sound(TILL);
    game.emit('purchased', { offer: key, price });
  });
  game.onChoice('leaveShop', close);
  game.onDispose(close);
});
