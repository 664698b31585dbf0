import { vec3 } from '../../src/math/index.js';
import { STEP, type BenchBody, type BenchScene } from '../simulation.js';

const RADIUS = 0.5;
const LANE_WIDTH = 10;

/** By then every pair has met, and has had time to come apart on one side or the other. */
export const HEAD_ON_STEPS = 12;

/**
 * Pairs of spheres in lanes of their own: the one on the left, then the one on the right. Their gaps are spread over a
 * whole step's travel, since an engine without prediction is perfect for pairs that happen to meet at a step's end.
 */
export function headOn(pairs: number, closingSpeed: number): BenchScene {
  const bodies = Array.from({ length: pairs }, (_, pair) => {
    const gap = closingSpeed * STEP * (2 + (pair + 0.5) / pairs);
    return [-1, 1].map((side): BenchBody => ({
      kind: 'solid',
      position: vec3(side * (gap / 2 + RADIUS), (pair - pairs / 2) * LANE_WIDTH, 0),
      velocity: vec3((-side * closingSpeed) / 2, 0, 0),
      mass: 1,
      shapes: [{ type: 'sphere', radius: RADIUS }],
    }));
  });
  return { bodies: bodies.flat(), planar: true, topSpeed: closingSpeed };
}
