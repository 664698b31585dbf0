import { hashDoubles } from '../../../math/index.js';
import type { Body } from '../api/index.js';

function* numbersOf(value: unknown): Generator<number> {
  if (typeof value === 'number' || typeof value === 'boolean') yield Number(value);
  if (typeof value !== 'string') return;
  yield value.length;
  for (let i = 0; i < value.length; i++) yield value.charCodeAt(i);
}

function* stateOf(step: number, bodies: readonly Body[]): Generator<number> {
  yield step;
  for (const { id, kind, position: p, velocity: v, orientation: q, data } of bodies) {
    yield* [id, p.x, p.y, p.z, v.x, v.y, v.z, q.x, q.y, q.z, q.w];
    for (const value of [kind, ...Object.values(data as Record<string, unknown>)]) yield* numbersOf(value);
  }
}

export function stateHash(step: number, bodies: readonly Body[]): string {
  return hashDoubles(stateOf(step, bodies));
}
