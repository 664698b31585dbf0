import TinyQueue from 'tinyqueue';

export interface Timer {
  readonly due: number;
  /** Settles which of two that are due together comes first. */
  readonly order: number;
  readonly ring: () => void;
}

const earlierFirst = (a: Timer, b: Timer): number => a.due - b.due || a.order - b.order;

/** The timers that are still to ring. A deleted one stays in the heap until it comes up, or such are half of it. */
export class TimerQueue {
  readonly #pending = new Set<Timer>();
  #heap = new TinyQueue<Timer>([], earlierFirst);

  add(timer: Timer): void {
    this.#pending.add(timer);
    this.#heap.push(timer);
  }

  delete(timer: Timer): void {
    this.#pending.delete(timer);
    if (this.#heap.length > 2 * this.#pending.size) this.#heap = new TinyQueue([...this.#pending], earlierFirst);
  }

  first(): Timer | undefined {
    for (let timer = this.#heap.peek(); timer; timer = this.#heap.peek()) {
      if (this.#pending.has(timer)) return timer;
      this.#heap.pop();
    }
    return undefined;
  }
}
