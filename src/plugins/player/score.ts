import type { Body, Game } from 'kollision';
import { COLORS } from '../kit/index.js';

const KILLS_PER_LEVEL = 3;
const MAX_MULTIPLIER = 5;

/** Adds up the points. Each few kills without losing hull raise their worth. Returns how to read the sum. */
export function keepScore(game: Game, ship: Body): () => number {
  let score = 0;
  let streak = 0;
  const multiplier = (): number => Math.min(MAX_MULTIPLIER, 1 + Math.floor(streak / KILLS_PER_LEVEL));
  const show = (): void => {
    game.hud('score', { type: 'text', label: 'Score', text: String(score), area: 'top-right' });
    const text = `×${multiplier()}`;
    const entry = { type: 'text', label: 'Streak', text, area: 'top-right', order: 2, color: COLORS.green } as const;
    game.hud('streak', multiplier() > 1 ? entry : undefined);
  };

  game.onEvent('score', ({ points, position }) => {
    if (!Number.isFinite(points)) throw new RangeError(`points must be a finite number, but is ${points}`);
    if (!ship.alive) return;
    const gain = Math.round(points * multiplier());
    score = Math.max(0, score + gain);
    if (position) game.effect({ type: 'text', position, text: String(gain), color: COLORS.steel });
    show();
  });
  game.onEvent('destroyed', ({ body }) => {
    if (body.is('hostile')) streak++;
    show();
  });
  game.onEvent('damaged', ({ target, amount, absorbed }) => {
    if (target !== ship || absorbed === amount) return;
    streak = 0;
    show();
  });
  show();
  return () => score;
}
