import { CENTRED, stick, tilt, type Stick } from './stick.js';

/** Pixels of captured movement for full tilt. */
const LOCKED_REACH = 130;
/** The share of its tilt that the captured stick keeps each step, so that the ship stops turning with the hand. */
const LOCKED_KEEP = 0.93;
const FREE_DEAD_ZONE = 0.08;

/** Where the mouse points. For flight it is a stick, which works captured (pointer lock) or free. */
export class Mouse {
  /** In pixels from the surface's top left. Undefined while another device aims. */
  position: { x: number; y: number } | undefined;
  private captured: Stick = CENTRED;
  private wanted = false;

  /** `onEscape` is called when the player takes the pointer back. */
  constructor(
    private readonly surface: HTMLElement,
    onEscape: () => void,
  ) {
    const point = (event: PointerEvent): void => {
      if (event.pointerType === 'touch') return;
      if (!this.locked) this.position = { x: event.clientX, y: event.clientY };
      else {
        const { x, y } = this.captured;
        this.captured = stick(x + event.movementX / LOCKED_REACH, y + event.movementY / LOCKED_REACH);
      }
    };
    surface.addEventListener('pointermove', point);
    surface.addEventListener('pointerdown', point);
    surface.addEventListener('mousedown', () => this.capture(this.wanted));
    let wasLocked = false;
    document.addEventListener('pointerlockchange', () => {
      this.forget();
      if (wasLocked && !this.locked && this.wanted) onEscape();
      // A request can be granted after the menu that it was made from has given way to another.
      if (this.locked && !this.wanted) document.exitPointerLock();
      wasLocked = this.locked;
    });
  }

  get locked(): boolean {
    return document.pointerLockElement === this.surface;
  }

  get stick(): Stick {
    if (this.locked || !this.position) return this.captured;
    const reach = Math.min(innerWidth, innerHeight) / 2;
    const { x, y } = this.position;
    return stick((x - innerWidth / 2) / reach, (y - innerHeight / 2) / reach, FREE_DEAD_ZONE);
  }

  capture(wanted: boolean): void {
    this.wanted = wanted;
    if (wanted === this.locked) return;
    if (!wanted) document.exitPointerLock();
    // Refused without a gesture, or soon after Escape. The free mouse steers meanwhile, and the next click asks again.
    else Promise.resolve(this.surface.requestPointerLock?.()).catch(() => undefined);
  }

  endStep(): void {
    const { x, y } = this.captured;
    this.captured = tilt(this.captured) < 0.01 ? CENTRED : { x: x * LOCKED_KEEP, y: y * LOCKED_KEEP };
  }

  forget(): void {
    this.position = undefined;
    this.captured = CENTRED;
  }
}
