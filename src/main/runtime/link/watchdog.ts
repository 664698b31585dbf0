const TICKS = 20;
const LONGEST_TICK_MS = 1e9;

/**
 * Barks when an answer has been awaited for too long. It counts timer ticks instead of reading a clock, so that a
 * frozen page or a sleeping laptop is not taken for a dead worker.
 */
export class Watchdog {
  readonly #timeout: number;
  readonly #bark: () => void;
  #timer: ReturnType<typeof setInterval> | undefined;
  #waiting = false;
  #ticks = 0;

  constructor(timeout: number, bark: () => void) {
    this.#timeout = timeout;
    this.#bark = bark;
  }

  /** Starts the wait afresh, or ends it. The timer runs on between steps, which is cheaper than one for each. */
  reset(waiting: boolean): void {
    this.#waiting = waiting;
    this.#ticks = 0;
    if (waiting) this.#timer ??= setInterval(() => this.#tick(), Math.min(this.#timeout / TICKS, LONGEST_TICK_MS));
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tick(): void {
    if (!this.#waiting) this.stop();
    else if (++this.#ticks > TICKS) this.#bark();
  }
}
