/** A direction of at most length 1, with x to the right and y down. */
export interface Stick {
  readonly x: number;
  readonly y: number;
}

export const CENTRED: Stick = { x: 0, y: 0 };

/** Keeps the direction. The length rises from 0 at the dead zone's edge, and stops at 1. */
export function stick(x: number, y: number, deadZone: number = 0): Stick {
  const length = Math.hypot(x, y);
  if (!(length > deadZone)) return CENTRED;
  const scale = Math.min(1, (length - deadZone) / (1 - deadZone)) / length;
  return { x: x * scale, y: y * scale };
}

export function tilt({ x, y }: Stick): number {
  return Math.hypot(x, y);
}
