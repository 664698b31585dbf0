import { LIMITS } from '../../../protocol/limits.js';

/** How many tests of two bounding spheres take about as long as one of two shapes. */
export const SHAPE_TEST = 16;

/** Bounds the work of a step. Counting contacts alone does not: in a heap of bodies, one can cost thousands of tests. */
export class Budget {
  spent = 0;

  spend(tests: number): void {
    if ((this.spent += tests) > LIMITS.testsPerStep) this.expect(0);
  }

  /** Refuses at once what is sure to need too many tests. */
  expect(tests: number): void {
    if (this.spent + tests <= LIMITS.testsPerStep) return;
    throw new RangeError(
      `a step makes at most ${LIMITS.testsPerStep} tests: too many bodies or shapes are in one place`,
    );
  }
}
