import type { PlayMode } from 'kollision/plugins';

export const MODE_NAMES: Readonly<Record<PlayMode, string>> = {
  arena: 'Arena',
  deep: 'Deep Space',
  caverns: 'Caverns',
};
export const MODES = Object.keys(MODE_NAMES) as PlayMode[];

/** What a mode counts its progress in. */
export function stageName(mode: string): string {
  return mode === 'caverns' ? 'Cave' : 'Wave';
}
