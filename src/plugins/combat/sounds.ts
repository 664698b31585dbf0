import type { Sound } from 'kollision';

export const STRUCK: Sound = [{ wave: 'noise', frequency: 3200, endFrequency: 900, seconds: 0.06, volume: 0.22 }];

export const CRASH: Sound = [
  { wave: 'noise', frequency: 900, endFrequency: 120, seconds: 0.25, volume: 0.6 },
  { wave: 'triangle', frequency: 130, endFrequency: 45, seconds: 0.2, volume: 0.7 },
];

export const EXPLOSION: Sound = [
  { wave: 'noise', frequency: 2200, endFrequency: 80, seconds: 0.7, volume: 0.7 },
  { wave: 'sine', frequency: 110, endFrequency: 28, seconds: 0.55, volume: 0.8 },
];
