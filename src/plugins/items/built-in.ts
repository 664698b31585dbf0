import type { Game } from 'kollision';
import { COLORS } from '../kit/index.js';
import { BUZZ, chime, LOOKS } from './looks.js';

export function addBuiltInItems(game: Game): void {
  const items = game.table('items');
  items.add('coin', {
    label: '+5 coins',
    description: 'A coin. Fly close to collect it, and spend it in the shop.',
    look: LOOKS.coin,
    sound: chime(1319, 1976),
    weight: 8,
    collect() {
      game.emit('earn', { coins: 5 });
      game.emit('score', { points: 25 });
    },
  });
  items.add('hull', {
    label: 'Hull +20',
    description: 'A green cross mends your hull.',
    look: LOOKS.hull,
    sound: chime(523, 659, 784),
    weight: 2,
    collect: (target) => game.emit('repair', { target, amount: 20 }),
  });
  items.add('shield', {
    label: 'Shield full',
    description: 'A blue badge fills your shield.',
    look: LOOKS.shield,
    sound: chime(587, 880, 1175),
    weight: 2,
    collect: (target) => game.emit('recharge', { target, amount: Infinity }),
  });
  items.add('ammo', {
    label: 'Ammunition',
    description: 'Shells restock every weapon.',
    look: LOOKS.ammo,
    sound: chime(330, 330, 494),
    weight: 3,
    collect: (target) => game.emit('resupply', { target, packs: 1 }),
  });
  items.add('damage', {
    label: 'Double damage',
    description: 'Violet chevrons double your damage for 10 s.',
    look: LOOKS.damage,
    sound: chime(440, 554, 659, 880),
    weight: 1.5,
    collect: (target) => game.emit('boost', { target, label: 'Double damage', stat: 'damage', factor: 2, seconds: 10 }),
  });

  const harmful = { harmful: true, sound: BUZZ, weight: 1.2 };
  items.add('bomb', {
    ...harmful,
    label: 'Bomb!',
    description: 'Red thorns are traps. This one explodes.',
    look: LOOKS.bomb,
    collect(target) {
      game.effect({ type: 'explosion', position: target.position, radius: 6, color: COLORS.alarm });
      game.emit('damage', { target, amount: 25, cause: 'bomb' });
    },
  });
  items.add('jammer', {
    ...harmful,
    label: 'Weapons jammed!',
    description: 'Red thorns are traps. This one jams your weapons.',
    look: LOOKS.jammer,
    collect: (target) => game.emit('boost', { target, label: 'Jammed', stat: 'rate', factor: 0, seconds: 3 }),
  });
  items.add('snare', {
    ...harmful,
    label: 'Snared!',
    description: 'Red thorns are traps. This one slows you down.',
    look: LOOKS.snare,
    collect: (target) => game.emit('boost', { target, label: 'Snared', stat: 'speed', factor: 0.5, seconds: 4 }),
  });
}
