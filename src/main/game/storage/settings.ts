import * as z from 'zod';
import type { StoredFormat } from './stored-value.js';

// Every key has a default, so that a setting can be added without a new version.
const schema = z.object({
  volume: z.number().min(0).max(1).default(0.7),
  /** A share of the volume. */
  music: z.number().min(0).max(1).default(0.6),
  muted: z.boolean().default(false),
  invertPitch: z.boolean().default(false),
  motion: z.enum(['system', 'reduced', 'full']).default('system'),
  /** Whether hints are shown in play. */
  showControls: z.boolean().default(true),
  /** The hints that have been given. */
  learned: z.array(z.string()).default([]),
  /** The name last entered for a high score. */
  name: z.string().default(''),
  /** Only the controls that the player has changed: mode, then control, then physical keys and mouse buttons. */
  bindings: z.record(z.string(), z.record(z.string(), z.array(z.string()))).default({}),
});

export type Settings = z.infer<typeof schema>;

export const SETTINGS: StoredFormat<Settings> = {
  key: 'kollision.settings',
  label: 'settings',
  version: 1,
  schema,
  empty: schema.parse({}),
};
