import * as z from 'zod';
import type { StoredFormat } from './stored-value.js';

export const SCORES_PER_MODE = 10;
export const NAME_LENGTH = 24;

const entrySchema = z.object({
  name: z.string(),
  mode: z.string(),
  score: z.number().nonnegative(),
  wave: z.int().nonnegative(),
  seed: z.int(),
  /** When the game began. It also tells entries apart. */
  date: z.iso.datetime(),
});
const schema = z.object({ entries: z.array(entrySchema) });

export type HighScore = z.infer<typeof entrySchema>;
export type HighScores = z.infer<typeof schema>;

export const HIGH_SCORES: StoredFormat<HighScores> = {
  key: 'kollision.scores',
  label: 'high scores',
  version: 1,
  schema,
  empty: { entries: [] },
};

/** Best first. Of equal scores, the earlier ranks higher. */
export function ranking({ entries }: HighScores, mode: string): HighScore[] {
  return entries
    .filter((entry) => entry.mode === mode)
    .sort((a, b) => b.score - a.score || Date.parse(a.date) - Date.parse(b.date));
}

/** Adds the entry, or replaces the one from the same game. */
export function withScore(scores: HighScores, entry: HighScore): HighScores {
  const entries = [...scores.entries.filter((other) => !isSameGame(other, entry)), entry];
  const kept = ranking({ entries }, entry.mode).slice(0, SCORES_PER_MODE);
  return { entries: [...entries.filter((other) => other.mode !== entry.mode), ...kept] };
}

/** Counted from 1; undefined if the entry is not in the table. */
export function rankOf(scores: HighScores, entry: HighScore): number | undefined {
  return ranking(scores, entry.mode).findIndex((other) => isSameGame(other, entry)) + 1 || undefined;
}

function isSameGame(a: HighScore, b: HighScore): boolean {
  return a.date === b.date && a.seed === b.seed && a.mode === b.mode;
}
