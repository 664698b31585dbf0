import { definePlugin, vec, type Body, type Game, type Vec3 } from 'kollision';
import { COLORS, forward, reachOf, rowOf, spaceScale } from '../kit/index.js';
import { addArsenal } from './arsenal.js';
import { addLaser, addMinigun } from './guns.js';
import type { Trigger } from './names.js';
import { addMissile, addRocket } from './rockets.js';
import { addShockwave } from './shockwave.js';

export type { Arsenal, Shot, Trigger, Weapon } from './names.js';
export { detonate } from './rockets.js';

/** Five weapons, for anyone to shoot, and the player's use of them. */
export const weapons = definePlugin('weapons', { needs: ['combat', 'player'] }, (game) => {
  for (const add of [addLaser, addMinigun, addRocket, addMissile, addShockwave]) add(game);
  game.onEvent('shoot', (trigger) => shoot(game, trigger));
  addArsenal(game);
});

/** Inside the shooter's own outline, so that a shot cannot start beyond something that the nose touches. */
export function muzzleOf(shooter: Body, direction: Vec3): Vec3 {
  return vec.addScaled(shooter.position, direction, 0.4 * reachOf(shooter.shapes));
}

function shoot(game: Game, { shooter, weapon: key, direction: wish, power = 1, pace = 1 }: Trigger): void {
  const weapon = rowOf(game, 'weapons', key);
  if (!shooter.alive) return;
  const nose = forward(shooter);
  const direction = wish ? vec.normalize(game.world.planar ? { ...wish, z: 0 } : wish, nose) : nose;
  const position = muzzleOf(shooter, direction);
  const hostile = shooter.is('hostile');
  weapon.fire({
    shooter,
    position,
    direction,
    velocity: vec.scale(direction, weapon.speed * pace * spaceScale(game)),
    lifetime: weapon.range / (weapon.speed * pace),
    color: hostile ? COLORS.red : weapon.color,
    data: { damage: weapon.damage * power, weapon: key, shooter },
  });
  game.sound(weapon.sound, { position, volume: hostile ? 0.6 : 1 });
  game.emit('fired', { shooter, weapon: key });
}
