import { SCENE_LIMITS } from './limits.js';
import { DEFAULT_STEP_RATE, type Scene } from './scene.js';
import { FileError } from './text/file-error.js';
import { amount } from './text/wording.js';

export type Timing = Pick<Scene, 'duration' | 'stepRate'>;

/** Keeps round-off in duration × rate from adding a sliver of a step, in which `discrete` would reflect once more. */
const JUST_UNDER_ONE = 1 - 4 * Number.EPSILON;

/** At least 1. Throws a `FileError` past the limit. */
export function stepCount({ duration, stepRate = DEFAULT_STEP_RATE }: Timing): number {
  const count = Math.max(1, Math.ceil(duration * stepRate * JUST_UNDER_ONE));
  if (count <= SCENE_LIMITS.steps) return count;
  const product = `duration ${duration} at a stepRate of ${stepRate} makes too many steps`;
  throw new FileError(`${product}: the limit is ${amount(SCENE_LIMITS.steps)} steps a scene`);
}

/** When a step ends, counting them from 1: at step ÷ rate, and the last exactly at `duration`. */
export function stepEnd(timing: Timing, step: number): number {
  return step < stepCount(timing) ? step / (timing.stepRate ?? DEFAULT_STEP_RATE) : timing.duration;
}

/** Step a world by `end - world.time` for each. */
export function* stepEnds(timing: Timing): Generator<number, void> {
  for (let step = 1, count = stepCount(timing); step <= count; step++) yield stepEnd(timing, step);
}
