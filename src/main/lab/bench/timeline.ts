import { clamp, lerp } from 'kollision';
import { DEFAULT_STEP_RATE, stepCount, stepEnd, type Scene } from '../../../scene/index.js';

type Timing = Pick<Scene, 'duration' | 'stepRate'>;

/** A time, and the step that holds it: one step's end is the next one's start, and both may have contacts there. */
export interface Moment {
  /** Counted from 1. Frame 0 is the scene before its first step. */
  readonly frame: number;
  readonly time: number;
}

export const START: Moment = Object.freeze({ frame: 0, time: 0 });

/** Seconds. The modes reach one contact by different sums, so times as close as this are one instant. */
export const ROUND_OFF = 1e-9;

const MAX_PARTS = 100;

export function isBefore(a: Moment, b: Moment): boolean {
  return a.frame < b.frame || (a.frame === b.frame && a.time < b.time);
}

/** Whether an event is past at a moment, or of that very instant. */
export function hasHappened(event: Moment, by: Moment): boolean {
  return event.frame < by.frame || (event.frame === by.frame && event.time - by.time < ROUND_OFF);
}

export function earlier(a: Moment, b: Moment | undefined): Moment {
  return b && isBefore(b, a) ? b : a;
}

export function stepLength({ stepRate = DEFAULT_STEP_RATE }: Timing): number {
  return 1 / stepRate;
}

/** A frame outside the scene stands for its start or its end. */
export function endOfFrame(timing: Timing, wanted: number): Moment {
  const frame = clamp(wanted, 0, stepCount(timing));
  return frame === 0 ? START : { frame, time: stepEnd(timing, frame) };
}

/** Evenly spaced times inside a frame, about so far apart. */
export function timesWithin(timing: Timing, frame: number, spacing: number): number[] {
  const [from, to] = [frame - 1, frame].map((one) => endOfFrame(timing, one).time);
  const parts = clamp(Math.round((to - from) / spacing), 1, MAX_PARTS);
  return Array.from({ length: parts - 1 }, (_, index) => lerp(from, to, (index + 1) / parts));
}

/** A time at which two steps meet belongs to the first. */
export function momentAt(timing: Timing, wanted: number): Moment {
  const time = clamp(wanted, 0, timing.duration);
  let frame = Math.max(0, Math.floor(time / stepLength(timing)) - 1);
  while (endOfFrame(timing, frame).time < time) frame++;
  return { frame, time };
}

/** How many of the items, which are in order, come before the first that fails the test. */
export function countWhile<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
