import { CENTRED, stick, tilt, type Stick } from './stick.js';

const DEAD_ZONE = 0.18;
const PRESSED_ABOVE = 0.5;

export const PAD = { a: 0, b: 1, up: 12, down: 13, left: 14, right: 15 } as const;

type PadState = Pick<Gamepad, 'axes' | 'buttons' | 'mapping'>;

function connectedPads(): readonly (PadState | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Some browsers offer gamepads only to secure pages, and a frame's policy can forbid them.
    return [];
  }
}

/** All connected gamepads as one. Browsers have no events for them, so `poll` must be called each frame. */
export class Gamepads {
  left: Stick = CENTRED;
  right: Stick = CENTRED;
  private values: number[] = [];
  private readonly stale = new Set<number>();
  private direction: number | undefined;

  constructor(private readonly pads: () => readonly (PadState | null)[] = connectedPads) {}

  /** Returns the buttons that went down, and for menus the D-pad button that the left stick has just been flicked to. */
  poll(): { pressed: number[]; flicked: number | undefined } {
    const before = this.values;
    this.values = [];
    this.left = this.right = CENTRED;
    // Wheels, pedals and the like rest at full tilt on axes of their own, so only the standard layout is read.
    for (const { axes, buttons } of this.pads().filter((pad): pad is PadState => pad?.mapping === 'standard')) {
      if (this.left === CENTRED) this.left = stick(axes[0], axes[1], DEAD_ZONE);
      if (this.right === CENTRED) this.right = stick(axes[2], axes[3], DEAD_ZONE);
      buttons.forEach(({ value }, button) => (this.values[button] = Math.max(value, this.values[button] ?? 0)));
    }
    const down = (values: number[], button: number): boolean => values[button] > PRESSED_ABOVE;
    for (const button of this.stale) if (!down(this.values, button)) this.stale.delete(button);
    const pressed = [...this.values.keys()].filter((button) => down(this.values, button) && !down(before, button));

    const direction = directionOf(this.left);
    const flicked = direction === this.direction ? undefined : direction;
    this.direction = direction;
    return { pressed, flicked };
  }

  /** Buttons that are down now count as up until pressed again: the A that closed a menu must not also fire. */
  releaseAll(): void {
    for (const button of this.values.keys()) this.stale.add(button);
  }

  button(button: number): number {
    return this.stale.has(button) ? 0 : (this.values[button] ?? 0);
  }

  axis(index: number): number {
    return [this.left.x, this.left.y, this.right.x, this.right.y][index] ?? 0;
  }
}

function directionOf(left: Stick): number | undefined {
  if (tilt(left) < PRESSED_ABOVE) return undefined;
  if (Math.abs(left.x) > Math.abs(left.y)) return left.x > 0 ? PAD.right : PAD.left;
  return left.y > 0 ? PAD.down : PAD.up;
}
