import { definePlugin, type Game, type Plugin } from 'kollision';

/** All that differs between versions of the rules. */
export interface Rules {
  /** Seconds that the first bot waits for a pilot who has not yet both moved and fired. */
  readonly warmUpSeconds: number;
  /** Replaces this much of the first wave's plan. */
  readonly firstWave: { readonly atOnce?: number; readonly strength?: number };
  /** Multiplies a boss's strength. */
  readonly bossStrength: number;
  /** What comes up when the weapon in hand is spent or cooling: the first of the table, or the one used before. */
  readonly fallback: 'first' | 'previous';
  /** The shop sells a repair only if at least this much hull is missing. */
  readonly leastRepair: number;
}

/** From version 1 on. Saved replays depend on the released rows, so a change of the rules is a new row. */
const VERSIONS: readonly Rules[] = [
  { warmUpSeconds: 0, firstWave: {}, bossStrength: 1, fallback: 'first', leastRepair: 0 },
  {
    warmUpSeconds: 45,
    firstWave: { atOnce: 1, strength: 0.7 },
    bossStrength: 0.8,
    fallback: 'previous',
    leastRepair: 1,
  },
];

/** Rises whenever one seed and input would play out differently. `gameOptions` can set up every earlier version. */
export const RULES_VERSION: number = VERSIONS.length;

declare module 'kollision' {
  interface Services {
    /** Present only in a game under older rules. */
    rulesVersion: number;
  }
}

export function rulesOf(game: Game): Rules {
  return VERSIONS[(game.find('rulesVersion') ?? RULES_VERSION) - 1];
}

/** What to install ahead of the built-in plugins, for them to play by this version. */
export function pluginsForRules(version: number): Plugin[] {
  if (!Number.isInteger(version) || version < 1 || version > RULES_VERSION) {
    throw new RangeError(`rules must be a whole number from 1 to ${RULES_VERSION}, but is ${version}`);
  }
  return version === RULES_VERSION
    ? []
    : [definePlugin('older-rules', (game) => game.provide('rulesVersion', version))];
}
