import { FIRST_SLOT } from '../../../protocol/layout.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Clock } from '../common/clock.js';
import { CELL_RANGE, FIT, type GridPlan } from './grid.js';

/** Results never depend on the plan, only speed does. */
export interface Planner {
  plan(bodies: Bodies, clock: Clock): GridPlan;
}

const SAMPLE = 2048;
const TABLE = 4 * SAMPLE;
/** How many others share a body's cell. Fewer means more crossings, more means more pairs to test. */
const CELL_MATES = 0.3;
const CELLS_PER_BODY = 8;
/** Cells are enlarged to take in the bodies up to this rank by size, if that takes no more than the factor. */
const ENLARGEMENTS = [
  { rank: 0.5, factor: 4 },
  { rank: 0.9, factor: 2 },
  { rank: 0.99, factor: 1.4 },
  { rank: 1, factor: 1.3 },
] as const;

/** Fits the grid to a sample of the bodies: to how closely they stand, how large they are and how far they spread. */
export class SamplingPlanner implements Planner {
  private readonly positions = new Float64Array(3 * SAMPLE);
  private readonly radii = new Float64Array(SAMPLE);
  private readonly keys = new Int32Array(TABLE);
  private readonly counts = new Int32Array(TABLE);
  private size = 0;

  plan(bodies: Bodies, clock: Clock): GridPlan {
    this.#sample(bodies, clock);
    const { positions, size } = this;
    const spans = [0, 0, 0];
    let farthest = 0;
    for (let axis = 0; axis < 3 && size > 0; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = axis; i < 3 * size; i += 3) {
        min = Math.min(min, positions[i]);
        max = Math.max(max, positions[i]);
      }
      spans[axis] = max - min;
      farthest = Math.max(farthest, -min, max);
    }
    const widest = Math.max(...spans);
    const radii = this.radii.subarray(0, size).sort();
    const finest = Math.max((4 * farthest) / CELL_RANGE, 1e-30);
    let cell = widest > finest ? this.#spacing(finest, widest, bodies.count) : Math.max(finest, radii[size >> 1] || 1);
    for (const { rank, factor } of ENLARGEMENTS) {
      const needed = (1.01 * radii[Math.floor(rank * (size - 1))]) / FIT;
      if (needed > cell && needed <= factor * cell) cell = needed;
    }
    return { cell, bits: gridBits(spans, cell, CELLS_PER_BODY * bodies.count + 64) };
  }

  #sample(bodies: Bodies, { now }: Clock): void {
    const { trajectories } = bodies;
    const stride = Math.ceil(bodies.count / SAMPLE);
    this.size = 0;
    for (let slot = FIRST_SLOT, seen = 0, next = 0; slot < bodies.ids.length; slot++) {
      if (!bodies.isAlive(slot) || seen++ < next) continue;
      const f = slot * TRAJECTORY;
      for (let i = 0; i < 3; i++) {
        this.positions[3 * this.size + i] = bodies.coordinate(slot, i, now);
      }
      this.radii[this.size++] = trajectories[f + RADIUS];
      // An even stride would pick whole planes out of bodies that were spawned as a lattice.
      next = this.size * stride + ((Math.imul(this.size, 0x9e3779b1) >>> 8) % stride);
    }
  }

  /** The cell size that gives a body `CELL_MATES`, not counting those that share its very position. */
  #spacing(finest: number, widest: number, count: number): number {
    const wanted = this.#sharingPairs(finest) + (CELL_MATES * this.size * (this.size - 1)) / (2 * (count - 1));
    let low = finest;
    let high = widest;
    while (high > 1.05 * low) {
      const middle = Math.sqrt(low * high);
      if (this.#sharingPairs(middle) > wanted) high = middle;
      else low = middle;
    }
    return low;
  }

  #sharingPairs(cell: number): number {
    const { positions, keys, counts } = this;
    const mask = Math.min(TABLE, 4 << (32 - Math.clz32(this.size))) - 1;
    let pairs = 0;
    counts.fill(0, 0, mask + 1);
    for (let at = 0; at < 3 * this.size; at += 3) {
      let key = 0;
      for (let i = 0; i < 3; i++)
        key = Math.imul(key ^ (key >>> 15) ^ Math.floor(positions[at + i] / cell), 0x9e3779b1);
      let bucket = (key >>> 16) & mask;
      while (counts[bucket] > 0 && keys[bucket] !== key) bucket = (bucket + 1) & mask;
      keys[bucket] = key;
      pairs += counts[bucket]++;
    }
    return pairs;
  }
}

/** Enough cells to cover the spans. If that is too many, the grid wraps around along its longest axes. */
function gridBits(spans: readonly number[], cell: number, mostCells: number): number[] {
  const bits = spans.map((span) => (span < cell ? 0 : Math.max(2, Math.ceil(Math.min(span / cell, 1e9)) - 1)));
  for (const [axis, cells] of bits.entries()) bits[axis] = 32 - Math.clz32(cells);
  while (bits[0] + bits[1] + bits[2] > 31 - Math.clz32(mostCells)) bits[bits.indexOf(Math.max(...bits))]--;
  return bits;
}
