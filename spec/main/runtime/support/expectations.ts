import type { Vec3 } from 'kollision';

export function expectNear(actual: Vec3, expected: Vec3, digits: number = 9): void {
  for (const axis of ['x', 'y', 'z'] as const)
    expect(actual[axis]).withContext(axis).toBeCloseTo(expected[axis], digits);
}

/** Waits for a condition, for as long as the spec's own timeout allows. */
export async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 2));
}
