import { vec, type Game } from 'kollision';
import { COLORS } from '../kit/index.js';
import { launch, rowOfPoints } from './launch.js';

/** How far a minigun round strays, as a share of its speed. */
const SCATTER = 0.055;

export function addLaser(game: Game): void {
  game.kind('laser', { tags: ['projectile'], shapes: rowOfPoints(6), look: { style: 'beam', glow: 0.7 } });
  game.table('weapons').add('laser', {
    label: 'Laser',
    damage: 10,
    cooldown: 0.2,
    speed: 150,
    range: 130,
    color: COLORS.cyan,
    sound: [
      { wave: 'sawtooth', frequency: 1300, endFrequency: 260, seconds: 0.11, volume: 0.14 },
      { wave: 'sine', frequency: 1900, endFrequency: 500, seconds: 0.08, volume: 0.14 },
    ],
    fire: (shot) => launch(game, 'laser', shot),
  });
}

export function addMinigun(game: Game): void {
  const shapes = [{ type: 'sphere', radius: 0.4 }] as const;
  game.kind('round', { tags: ['projectile'], shapes, look: { style: 'orb', glow: 0.5 } });
  game.table('weapons').add('minigun', {
    label: 'Minigun',
    damage: 5,
    cooldown: 0.05,
    speed: 120,
    range: 85,
    ammo: { start: 200, max: 500, pack: 100 },
    color: COLORS.green,
    sound: [
      { wave: 'noise', frequency: 2400, endFrequency: 500, seconds: 0.04, volume: 0.2 },
      { wave: 'square', frequency: 170, endFrequency: 90, seconds: 0.04, volume: 0.09 },
    ],
    fire(shot) {
      const stray = game.random.next() * SCATTER * vec.length(shot.velocity);
      const velocity = vec.addScaled(shot.velocity, game.random.direction(game.world.planar), stray);
      launch(game, 'round', { ...shot, velocity });
    },
  });
}
