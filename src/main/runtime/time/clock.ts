import type { Undo } from '../api/index.js';
import { checkFinite, checkFunction } from '../checks.js';
import type { Scope } from '../plugins/scope.js';

export const STEP_RATE = 60;
/** A step's length, in seconds. */
export const STEP = 1 / STEP_RATE;

/** Times are whole multiples of this many milliseconds, so that RxJS's sums and differences of them are exact. */
const GRAIN = 1 / 1024;
const SHORTEST_MS = 1;

interface Timer {
  readonly due: number;
  readonly order: number;
  readonly ring: () => void;
}

/** Game time, counted in steps, and the timers that run on it. Times here are in milliseconds. */
export class Clock {
  step = 0;
  /** The next to ring comes last. */
  readonly #timers: Timer[] = [];
  #added = 0;
  #ringing: Timer | undefined;

  /** While a timer rings, its own time, so that timers that follow from it do not drift. */
  get now(): number {
    return Math.round((this.#ringing?.due ?? (this.step * 1000) / STEP_RATE) / GRAIN) * GRAIN;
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
    this.#timers.splice(this.#indexOf(timer), 0, timer);
    const cancel = scope.own(() => this.#timers.splice(this.#indexOf(timer), 1));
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
    for (let next = this.#timers.at(-1); next && next.due <= limit; next = this.#timers.at(-1)) {
      this.#ringing = next;
      next.ring();
    }
    this.#ringing = undefined;
  }

  #indexOf({ due, order }: Timer): number {
    let low = 0;
    let high = this.#timers.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.#timers[middle];
      if (other.due > due || (other.due === due && other.order > order)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
