// The checks that only the plugin API needs. Those of bodies and worlds are the protocol's.
import { checkObject, checkVector, refuse, shown } from '../../protocol/checks.js';
import type { Vec3 } from '../../protocol/shapes.js';

/** Fields of looks, effects, markers and tones that cannot be negative. */
const SIZES = new Set(['radius', 'scale', 'width', 'size', 'seconds', 'count', 'frequency', 'endFrequency', 'delay']);

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === 'string' ? error : shown(error);
}

export function checkName(name: string, value: unknown): void {
  if (typeof value !== 'string' || value === '') refuse(name, 'text that is not empty', value);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') refuse(name, 'a function', value);
}

export function checkFinite(name: string, value: number, min: number = -Infinity): void {
  if (Number.isFinite(value) && value >= min) return;
  refuse(name, min > -Infinity ? `a finite number from ${min} up` : 'a finite number', value);
}

/** Fields to look into. Not `model`, which is big and shared, nor a body. */
const NESTED = new Set(['trail', 'blip', 'from', 'points']);

/** For what is only passed on to be drawn or played: an object with finite numbers and vectors, and no size below 0. */
export function checkFields(name: string, value: object): void {
  checkObject(name, value);
  for (const key in value) {
    const field: unknown = value[key as keyof object];
    if (typeof field === 'number') {
      const min = SIZES.has(key) ? 0 : -Infinity;
      if (!Number.isFinite(field) || field < min) checkFinite(`${name}.${key}`, field, min);
    } else if (typeof field === 'object' && field !== null) {
      if ('x' in field) checkVector(`${name}.${key}`, field as Vec3, Number.MAX_VALUE);
      else if (NESTED.has(key)) checkFields(`${name}.${key}`, { ...field });
    }
  }
}
