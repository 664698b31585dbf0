import { quat, vec3, type Body, type Game, type Look, type PointShape } from 'kollision';
import type { Shot } from './names.js';

/** Less than the thinnest hit object in the game, a wing. */
export const POINT_SPACING = 0.5;

/** A row of points from a projectile's tip back to its tail. */
export function rowOfPoints(count: number): PointShape[] {
  return Array.from({ length: count }, (_, index) => ({
    type: 'point',
    offset: vec3(((count - 1) / 2 - index) * POINT_SPACING, 0, 0),
  }));
}

export function launch(
  game: Game,
  kind: 'laser' | 'round' | 'rocket' | 'missile',
  { shooter, position, direction, velocity, lifetime, color, data }: Shot,
  look: Look = {},
): Body<'projectile'> {
  const orientation = quat.lookAlong(direction);
  return game.spawn(kind, {
    position,
    velocity,
    orientation,
    lifetime,
    data,
    ignores: shooter,
    look: { color, ...look },
  });
}
