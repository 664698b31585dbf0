import type { Game } from 'kollision';
import type { Stat } from '../combat/index.js';

const UPGRADES: readonly { stat: Stat; label: string; description: string; share: number; price: number }[] = [
  { stat: 'damage', label: 'Firepower', description: 'All weapons deal 20% more damage.', share: 0.2, price: 40 },
  { stat: 'rate', label: 'Cooling', description: 'All weapons fire 15% faster.', share: 0.15, price: 35 },
  { stat: 'shield', label: 'Capacitor', description: 'The shield holds 10 more.', share: 0.25, price: 35 },
  { stat: 'hull', label: 'Plating', description: 'The hull takes 25 more.', share: 0.25, price: 30 },
  { stat: 'speed', label: 'Engines', description: 'The ship flies 8% faster.', share: 0.08, price: 25 },
];

export function addBuiltInOffers(game: Game): void {
  const offers = game.table('offers');
  const { ship: target } = game.use('player');
  const arsenal = game.use('arsenal');
  offers.add('repair', {
    label: 'Repair',
    description: 'Mends 50 hull.',
    price: () => 20,
    useful: () => target.data.hull < target.data.maxHull,
    buy: () => game.emit('repair', { target, amount: 50 }),
  });
  offers.add('ammo', {
    label: 'Ammunition',
    description: 'Two packs for every weapon.',
    price: () => 15,
    useful: () =>
      game
        .table('weapons')
        .entries()
        .some(([key, { ammo }]) => ammo && arsenal.ammo(key) < ammo.max),
    buy: () => game.emit('resupply', { target, packs: 2 }),
  });
  for (const { stat, label, description, share, price } of UPGRADES) {
    offers.add(stat, {
      label,
      description,
      maxLevel: 5,
      price: (level) => price + 25 * level,
      buy: () => game.emit('upgrade', { target, stat, share }),
    });
  }
}
