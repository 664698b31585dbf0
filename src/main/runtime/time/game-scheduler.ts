import { Subscription, type SchedulerAction, type SchedulerLike } from 'rxjs';
import type { Undo } from '../api/index.js';
import type { Scope } from '../plugins/scope.js';
import type { Clock } from './clock.js';

type Work<T> = (this: SchedulerAction<T>, state: T) => void;

class TimedAction<T> extends Subscription implements SchedulerAction<T> {
  readonly #clock: Clock;
  readonly #scope: Scope;
  readonly #work: Work<T>;
  #cancel: Undo | undefined;

  constructor(clock: Clock, scope: Scope, work: Work<T>) {
    super();
    this.#clock = clock;
    this.#scope = scope;
    this.#work = work;
    this.add(() => this.#cancel?.());
  }

  schedule(state?: T, delay: number = 0): Subscription {
    if (this.closed) return this;
    this.#cancel?.();
    // Work without a delay waits for the next step, so that work which schedules itself cannot hold up this one.
    const due = delay >= 1 ? this.#clock.delayStart + delay : this.#clock.soonest;
    this.#cancel = this.#clock.at(this.#scope, due, () => this.#work(state as T));
    return this;
  }
}

/** An RxJS scheduler on the game's clock: it stands still in a pause, and runs the same in a replay. */
export function gameScheduler(clock: Clock, scope: Scope): SchedulerLike {
  return {
    now: () => clock.now,
    schedule: <T>(work: Work<T>, delay?: number, state?: T) =>
      new TimedAction(clock, scope, work).schedule(state, delay),
  };
}
