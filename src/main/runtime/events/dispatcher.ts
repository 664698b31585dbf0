/** Handlers that go on causing each other for longer than this will never end. */
const MAX_ROUNDS = 1000;

/** Holds back news of spawns and removals until the event in hand has reached everyone. */
export class Dispatcher {
  readonly report: (plugin: string, error: unknown) => void;
  #waiting: (() => void)[] = [];
  #depth = 0;
  #rounds = 0;

  constructor(report: (plugin: string, error: unknown) => void) {
    this.report = report;
  }

  get busy(): boolean {
    return this.#depth > 0;
  }

  /** Throws inside a chain of spawn and removal handlers that shows no sign of ending, which ends it. */
  checkProgress(): void {
    if (this.#rounds <= MAX_ROUNDS) return;
    throw new RangeError(`spawn and removal handlers have set each other off ${MAX_ROUNDS} times in a row`);
  }

  enter(): void {
    this.#depth++;
  }

  leave(): void {
    if (this.#depth === 1 && this.#waiting.length > 0) this.#drain();
    this.#depth--;
  }

  /** Runs a job as one event. */
  together(job: () => void): void {
    this.enter();
    try {
      job();
    } finally {
      this.leave();
    }
  }

  /** Runs a delivery when the event in hand is done, or now if there is none. */
  later(delivery: () => void): void {
    this.enter();
    this.#waiting.push(delivery);
    this.leave();
  }

  #drain(): void {
    for (; this.#waiting.length > 0; this.#rounds++) {
      const round = this.#waiting;
      this.#waiting = [];
      for (const delivery of round) delivery();
    }
    this.#rounds = 0;
  }
}
