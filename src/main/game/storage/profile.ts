import { HIGH_SCORES, type HighScores } from './high-scores.js';
import { REACHED_MILESTONES, type Milestones } from './milestones.js';
import { SETTINGS, type Settings } from './settings.js';
import { StoredValue, type Keeper } from './stored-value.js';

/** All that the game remembers between visits. Three keys, so that damage to one spares the others. */
export interface Profile {
  readonly settings: StoredValue<Settings>;
  readonly scores: StoredValue<HighScores>;
  readonly milestones: StoredValue<Milestones>;
}

export function openProfile(keeper: Keeper): Profile {
  return {
    settings: new StoredValue(SETTINGS, keeper),
    scores: new StoredValue(HIGH_SCORES, keeper),
    milestones: new StoredValue(REACHED_MILESTONES, keeper),
  };
}
