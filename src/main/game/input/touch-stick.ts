import { CENTRED, stick, type Stick } from './stick.js';

/** Pixels from the centre for full tilt. */
const REACH = 48;
const DEAD_ZONE = 0.12;

/** A thumb stick that centres itself wherever a finger lands in its zone. */
export class TouchStick {
  /** Undefined while no finger is on it. */
  value: Stick | undefined;
  private finger: { id: number; x: number; y: number } | undefined;
  private readonly base: HTMLElement;
  private readonly knob: HTMLElement;
  private readonly caption: HTMLElement;

  constructor(zone: HTMLElement) {
    [this.base, this.knob, this.caption] = zone.querySelectorAll<HTMLElement>('.stick, i, span');
    zone.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
      if (this.finger) return;
      this.finger = { id: pointerId, x: clientX, y: clientY };
      this.base.classList.add('held');
      Object.assign(this.base.style, { left: `${clientX}px`, top: `${clientY}px` });
      this.move(CENTRED);
    });
    window.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.finger?.id) return;
      this.move(stick((clientX - this.finger.x) / REACH, (clientY - this.finger.y) / REACH, DEAD_ZONE));
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, ({ pointerId }) => pointerId === this.finger?.id && this.release());
    }
  }

  label(text: string): void {
    this.caption.textContent = text;
  }

  release(): void {
    this.finger = this.value = undefined;
    this.base.classList.remove('held');
    this.base.removeAttribute('style');
    this.knob.removeAttribute('style');
  }

  private move(value: Stick): void {
    this.value = value;
    this.knob.style.translate = `${value.x * REACH}px ${value.y * REACH}px`;
  }
}
