import { RemoteWorld, type WorkerOptions } from 'kollision';

/** A hundred thousand bodies on a slow machine need longer than a game's step may take. */
const TIMEOUT_MS = 30_000;

/** A world in a worker that can be emptied for the next scene, and that times its share of the main thread. */
export class LabWorld extends RemoteWorld {
  /** The milliseconds that taking in the last reply took on the main thread. */
  receiveMs = 0;
  #blank: ArrayBuffer | undefined;

  constructor(options: WorkerOptions = {}) {
    super({}, { timeout: TIMEOUT_MS, ...options });
  }

  /** Call it before the first scene too. Reusing the worker makes a new start quick enough to follow a drag. */
  async empty(): Promise<void> {
    if (this.#blank) return this.restore(this.#blank);
    await this.ready;
    this.#blank = await this.snapshot();
  }

  protected override receive(reply: Parameters<RemoteWorld['receive']>[0]): void {
    const start = performance.now();
    super.receive(reply);
    this.receiveMs = performance.now() - start;
  }
}
