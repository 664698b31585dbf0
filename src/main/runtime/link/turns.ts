/** Runs asynchronous jobs one after another. A job starts at once if nothing is ahead of it. */
export class Turns {
  #unfinished = 0;
  #last: Promise<void> = Promise.resolve();

  /** Whoever awaits the result sees it before the next job starts. */
  take<T>(job: () => Promise<T>): Promise<T> {
    const ahead = this.#last;
    let passOn!: () => void;
    // Set before the job starts, since the job may queue another.
    this.#last = new Promise((resolve) => (passOn = resolve));
    const outcome = this.#unfinished++ === 0 ? job() : ahead.then(job);
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        this.#unfinished--;
        passOn();
      };
      outcome.then(resolve, reject);
      outcome.then(finish, finish);
    });
  }
}
