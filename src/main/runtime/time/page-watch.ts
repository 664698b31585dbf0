/** The page's frames and visibility. It listens to nothing until asked, and to nothing after `stop`. */
export class PageWatch {
  #frame: number | undefined;
  #frameEnd: ReturnType<typeof setTimeout> | undefined;
  #unwatch: (() => void) | undefined;

  /** Calls `begin` in each frame with the seconds since the last, and `end` once that frame has been drawn. */
  runFrames(begin: (seconds: number) => void, end: () => void): void {
    let last: number | undefined;
    const onFrame = (now: number): void => {
      this.#frame = requestAnimationFrame(onFrame);
      this.#frameEnd = setTimeout(end);
      const seconds = Math.max(0, now - (last ?? now)) / 1000;
      last = now;
      begin(seconds);
    };
    this.#frame ??= requestAnimationFrame(onFrame);
  }

  watchHiding(onHidden: () => void): void {
    if (this.#unwatch || typeof document === 'undefined') return;
    const listener = (): void => {
      if (document.hidden) onHidden();
    };
    document.addEventListener('visibilitychange', listener);
    this.#unwatch = () => document.removeEventListener('visibilitychange', listener);
  }

  stop(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    clearTimeout(this.#frameEnd);
    this.#unwatch?.();
  }
}
