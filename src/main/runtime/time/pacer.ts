import { STEP } from './clock.js';

/** The most real time, in seconds, that is ever caught up on. */
const MAX_BACKLOG = 0.25;
/** Sixty sixtieths must make sixty steps, however they round. */
const SLACK = 1e-9;

/** Turns real time, in frames of any length, into whole steps and the fraction of a step to draw. */
export class Pacer {
  /** Game seconds that have passed but have not been stepped. */
  #owed = 0;
  #stepping = false;
  #fractionThisFrame: number | undefined;

  /**
   * How far into the last step to draw. A frame's steps are answered only after it has been drawn, so it shows the
   * time of the frame before: a steady lag, where the newest time would stutter.
   */
  get fraction(): number {
    return this.#fractionThisFrame ?? (this.#stepping ? 1 : Math.min(Math.max(this.#owed / STEP, 0), 1));
  }

  beginFrame(seconds: number, speed: number): void {
    this.endFrame();
    this.#fractionThisFrame = this.fraction;
    this.#owed = Math.min(this.#owed + seconds * speed, MAX_BACKLOG * Math.max(speed, 1));
  }

  endFrame(): void {
    this.#fractionThisFrame = undefined;
  }

  /** Whether to send a step now. If so, `stepDone` must follow. */
  takeStep(): boolean {
    if (this.#stepping || this.#owed < STEP - SLACK) return false;
    this.#owed -= STEP;
    return (this.#stepping = true);
  }

  stepDone(): void {
    this.#stepping = false;
    this.endFrame();
  }

  forgive(): void {
    this.#owed = 0;
    this.endFrame();
  }
}
