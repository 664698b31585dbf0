import type { Vec3 } from '../../protocol/shapes.js';

/** A value as an error message shows it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === 'string' ? error : shown(error);
}

function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, but is ${shown(value)}`);
}

export function checkName(name: string, value: unknown): void {
  if (typeof value !== 'string' || value === '') refuse(name, 'a string that is not empty', value);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') refuse(name, 'a function', value);
}

export function checkObject(name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(name, 'an object', value);
}

export function checkArray(name: string, value: unknown): void {
  if (!Array.isArray(value)) refuse(name, 'an array', value);
}

export function checkNumber(name: string, value: unknown, min: number = -Infinity): void {
  if (typeof value !== 'number') refuse(name, 'a number', value);
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be finite, but is ${value}`);
  if (value < min) throw new RangeError(`${name} must be at least ${min}, but is ${value}`);
}

export function checkVector(name: string, value: Vec3): void {
  checkObject(name, value);
  for (const axis of ['x', 'y', 'z'] as const) checkNumber(`${name}.${axis}`, value[axis]);
}

export function checkOneOf<T>(name: string, value: T, allowed: readonly T[]): void {
  if (!allowed.includes(value)) refuse(name, `one of ${allowed.map(shown).join(', ')}`, value);
}

/** For data that is only passed on: an object whose numbers, and those of its vectors, are finite. */
export function checkFiniteFields(name: string, value: object): void {
  checkObject(name, value);
  for (const key in value) {
    const field: unknown = value[key as keyof object];
    if (typeof field === 'number' && !Number.isFinite(field)) checkNumber(`${name}.${key}`, field);
    if (typeof field !== 'object' || field === null || !('x' in field)) continue;
    const { x, y, z } = field as Vec3;
    if (!Number.isFinite(x + y + z)) checkVector(`${name}.${key}`, field as Vec3);
  }
}
