import type { GameMode } from 'kollision/plugins';

/**
 * The state of an autopilot game under each version of the rules, and a digest of the rules' tables. Add an entry for
 * a new `RULES_VERSION`; never change that of a version that has been released.
 */
export const GOLDEN: Record<number, Record<GameMode | 'tables', string>> = {
  1: { arena: '30fa35cd2ca2bda5', deep: '92d113c3e8d7dbe2', tables: '61414e97fa15efe4' },
  2: { arena: 'bb4ecdeb2e862904', deep: '25569498ce4ef3cc', tables: '61414e97fa15efe4' },
};

export const GOLDEN_SEED = 7;
export const GOLDEN_STEPS = 3600;
