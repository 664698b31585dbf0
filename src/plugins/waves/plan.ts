import type { Random } from 'kollision';
import type { BotType } from '../bots/index.js';
import { pickWeighted } from '../kit/index.js';

const BOSS_EVERY = 5;

export interface WavePlan {
  /** The bots' types, in the order of their arrival. */
  readonly roster: readonly string[];
  /** Another arrives only while fewer than this many are in the field. */
  readonly atOnce: number;
  /** Seconds between arrivals. */
  readonly gap: number;
  readonly strength: number;
}

/** Spends a budget of threat that grows with each wave on the rows of the table `bots`. */
export function planWave(wave: number, rows: readonly [string, BotType][], random: Random): WavePlan {
  const due = rows.filter(([, row]) => row.firstWave <= wave);
  const bosses = due.filter(([, row]) => row.boss);
  const roster: string[] = [];
  let budget = 1 + 2 * wave;
  const enlist = (key: string | undefined): boolean => {
    const row = due.find(([other]) => other === key)?.[1];
    if (key === undefined || !row) return false;
    roster.push(key);
    // Even a row without threat costs something, or the budget would never run out.
    budget -= Math.max(0.25, row.threat);
    return true;
  };

  const hasBoss = wave % BOSS_EVERY === 0 && bosses.length > 0;
  if (hasBoss) enlist(bosses[(wave / BOSS_EVERY - 1) % bosses.length][0]);
  for (const [key, row] of due) if (row.firstWave === wave && !row.boss) enlist(key);
  while (budget > 0 && enlist(pickWeighted(random, due, (row) => Number(!row.boss && row.threat <= budget))));
  const crowd = Math.min(10, 2 + Math.floor(wave / 2));
  return {
    roster,
    // A boss in a full crowd would make its wave twice as hard as the next.
    atOnce: hasBoss ? Math.ceil(crowd / 2) : crowd,
    gap: Math.max(0.5, 2 - 0.12 * wave),
    strength: 1 + 0.09 * (wave - 1),
  };
}
