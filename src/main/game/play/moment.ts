import type { WorldState } from 'kollision';
import { sceneFromState, writeScene } from '../../../scene/index.js';
import { MODE_NAMES } from '../modes.js';
import type { Setup } from './setup.js';

/** A game between two steps, as the text of a scene file. */
export function momentAsScene(state: WorldState, { mode, seed }: Setup, step: number): string {
  return writeScene(sceneFromState(state, { title: `${MODE_NAMES[mode]}, seed ${seed}, after step ${step}` }));
}
