import type { Scene } from '../../../scene/index.js';
import { stepLength } from '../bench/timeline.js';
import { short, whole } from '../format.js';
import type { Lesson } from './lesson.js';
import { HITS } from './measures.js';

export const OPENED_SLUG = 'scene';

/** Presents a scene from a file, from the game, or from a moment of another scene. */
export function openedScene(scene: Scene, fallbackTitle: string): Lesson {
  return {
    slug: OPENED_SLUG,
    title: scene.title?.trim() || fallbackTitle,
    text: [
      `It runs for ${short(scene.duration)} s, at ${short(1 / stepLength(scene))} steps a second.`,
      'Click a body to see its predicted path. At the start you can drag it, the tip of its arrow, and its diamond. Next contact walks through the events.',
    ],
    scene: () => scene,
    modes: [scene.mode ?? 'prognosis'],
    readings: [
      HITS,
      { label: 'Events', of: (run) => whole(run.log.countBy(run.now)) },
      { label: 'Bodies at the frame’s end', of: (run) => whole(run.world.bodyCount) },
    ],
  };
}
