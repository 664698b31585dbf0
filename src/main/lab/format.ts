import type { Vec3 } from 'kollision';

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export const NOTHING = '–';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function ifAny(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? NOTHING : format(value);
}

/** At most so many significant digits, but all that come before the point. With a true minus sign. */
export function short(value: number, digits: number = 4): string {
  const rounded = Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  const text = rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
  return text.replaceAll('-', '−');
}

/** For places and times, where a large value needs its decimals as much as a small one: four, or six digits. */
export function precise(value: number): string {
  return Math.abs(value) >= 100 ? short(Number(value.toFixed(4)), 16) : short(value, 6);
}

/** `45 %`, or nothing of nothing. */
export function percent(part: number, all: number, digits: number): string {
  return all > 0 ? `${short((100 * part) / all, digits)} %` : NOTHING;
}

export function whole(value: number): string {
  return WHOLE.format(value);
}

/** `1 hit`, `2,000 hits`. */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Precise, unless digits are given. A part that is only the round-off of the others shows as 0. */
export function triple({ x, y, z }: Vec3, digits?: number): string {
  const noise = 1e-14 * Math.hypot(x, y, z);
  const parts = [x, y, z].map((part) => (Math.abs(part) < noise ? 0 : part));
  return parts.map((part) => (digits ? short(part, digits) : precise(part))).join(', ');
}

export function milliseconds(seconds: number): string {
  return `${(seconds * 1000).toFixed(1)} ms`;
}

export function centimetres(metres: number): string {
  return `${(metres * 100).toFixed(1)} cm`;
}

export function degrees(radians: number): number {
  return (radians * 180) / Math.PI;
}

export function radians(angle: number): number {
  return (angle * Math.PI) / 180;
}
