import type { Undo } from '../api/index.js';
import { checkFinite, checkFunction } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import { TimerQueue, type Timer } from './timer-queue.js';

export const STEP_RATE = 60;
/** A step's length, in seconds. */
export const STEP = 1 / STEP_RATE;

/** Times are whole multiples of this many milliseconds, so that RxJS's sums and differences of them are exact. */
const GRAIN = 1 / 1024;
const SHORTEST_MS = 1;

const toGrain = (ms: number): number => Math.round(ms / GRAIN) * GRAIN;

/** Game time, counted in steps, and the timers that run on it. Times here are in milliseconds. */
export class Clock {
  step = 0;
  readonly #timers = new TimerQueue();
  #added = 0;
  #ringing: Timer | undefined;
  #latestRung = 0;

  /** The end of the last step, or a timer's time if round-off put that just after. It never runs backwards. */
  get now(): number {
    return toGrain(Math.max(this.#stepEnd, this.#latestRung));
  }

  /** What a delay is counted from: while a timer rings, its own time, so that those that follow from it do not drift. */
  get delayStart(): number {
    return toGrain(this.#ringing?.due ?? this.#stepEnd);
  }

  /** The earliest time that belongs to the next step. */
  get soonest(): number {
    return this.#stepEnd + SHORTEST_MS;
  }

  get #stepEnd(): number {
    return (this.step * 1000) / STEP_RATE;
  }

  at(scope: Scope, due: number, handler: () => unknown): Undo {
    const ring = (): void => {
      cancel();
      scope.call(handler, undefined);
    };
    const timer = { due, order: this.#added++, ring };
    this.#timers.add(timer);
    const cancel = scope.own(() => this.#timers.delete(timer));
    return cancel;
  }

  after(scope: Scope, seconds: number, handler: () => unknown): Undo {
    checkFinite('seconds', seconds, 0);
    checkFunction('handler', handler);
    return this.at(scope, Math.max(this.#stepEnd + seconds * 1000, this.soonest), handler);
  }

  every(scope: Scope, seconds: number, handler: () => unknown): Undo {
    checkFinite('seconds', seconds, SHORTEST_MS / 1000);
    checkFunction('handler', handler);
    const start = this.#stepEnd;
    let count = 1;
    const ring = (): unknown => {
      cancel = this.at(scope, start + ++count * seconds * 1000, ring);
      return handler();
    };
    let cancel = this.at(scope, start + seconds * 1000, ring);
    return () => cancel();
  }

  /** Rings the timers that are due, earliest first. */
  ring(): void {
    const limit = this.#stepEnd + 2 * GRAIN;
    for (let next = this.#timers.first(); next && next.due <= limit; next = this.#timers.first()) {
      this.#ringing = next;
      this.#latestRung = Math.max(this.#latestRung, next.due);
      next.ring();
    }
    this.#ringing = undefined;
  }
}
