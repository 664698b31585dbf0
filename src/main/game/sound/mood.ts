import type { Match } from '../play/match.js';
import type { Mood } from './music.js';

/** The music that suits a match. There is none while it is paused. */
export function moodOf({ runtime, pilot, outcome }: Match): Mood | undefined {
  if (outcome || pilot.role === 'backdrop') return 'calm';
  if (runtime.paused) return undefined;
  const { game, hud } = runtime;
  if (game.find('player')?.parked) return 'calm';
  const alarmed = [...hud.values()].some(({ state, area }) => state === 'alert' && area === 'top');
  if (alarmed || game.bodies('bot').some(({ data }) => data.boss)) return 'danger';
  return game.bodies('hostile').length > 0 ? 'fight' : 'calm';
}
