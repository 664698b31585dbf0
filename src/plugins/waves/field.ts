import { vec, type Game } from 'kollision';
import { findRoom, forward, spaceScale } from '../kit/index.js';

const LARGE_ROCK_MASS = 60;

/** Adds one large rock if the field is short of what this wave should have. Says whether it did. */
export function topUpRocks(game: Game, wave: number): boolean {
  const large = Math.min(6, 3.75 + wave / 4) * (game.world.planar ? 1 : 9);
  const mass = game.bodies('asteroid').reduce((sum, rock) => sum + rock.mass, 0);
  if (mass + LARGE_ROCK_MASS > large * LARGE_ROCK_MASS) return false;
  return game.use('asteroids').spawn({ size: 'large' }) !== undefined;
}

/** The first thing that a player sees: a coin to fetch and a rock to shoot, straight ahead. */
export function setOpeningScene(game: Game): void {
  const { ship } = game.use('player');
  const scale = spaceScale(game);
  const ahead = (distance: number): ReturnType<typeof findRoom> => {
    const point = vec.addScaled(ship.position, forward(ship), distance * scale * scale);
    return findRoom(game, { radius: 4 * scale, near: { point, within: 0 } });
  };
  const [coin, rock] = [ahead(22), ahead(42)];
  if (rock) game.use('asteroids').spawn({ size: 'medium', position: rock, velocity: vec.zero });
  while (topUpRocks(game, 1));
  if (coin) game.emit('drop', { type: 'coin', position: coin });
}
