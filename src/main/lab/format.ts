import type { Vec3 } from 'kollision';

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export const NOTHING = '–';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function ifAny(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? NOTHING : format(value);
}

/** At most so many significant digits, with a true minus sign. */
export function short(value: number, digits: number = 4): string {
  const rounded = Number(value.toPrecision(digits));
  const text = rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
  return text.replaceAll('-', '−');
}

export function whole(value: number): string {
  return WHOLE.format(value);
}

/** `1 hit`, `2,000 hits`. */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function triple({ x, y, z }: Vec3, digits: number = 4): string {
  return [x, y, z].map((part) => short(part, digits)).join(', ');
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
