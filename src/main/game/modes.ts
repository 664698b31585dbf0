import type { GameMode } from 'kollision/plugins';

export const MODE_NAMES: Readonly<Record<GameMode, string>> = { arena: 'Arena', deep: 'Deep Space' };
export const MODES = Object.keys(MODE_NAMES) as GameMode[];
