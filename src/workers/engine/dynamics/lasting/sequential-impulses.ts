// Sequential impulses, after Catto (2005), hastened by nonsmooth conjugate gradients, after Silcowitz-Hansen, Niebe and
// Erleben (2010).
import { SLOT_BITS } from '../../../../protocol/layout.js';
import type { Constraints } from './constraints.js';
import { rub } from './friction.js';
import { type LinearSystem, Row, Unknown } from './linear-system.js';

// What is kept of a body between sweeps: its unknown before the last one, and the direction that it has been taking.
const BEFORE = 0;
const TREND = 3;
const HISTORY = 6;
const LANES = 4;

/** Applies the impulses that the rows start with. */
export function warmStart({ unknowns: x, rows, ends, rowCount }: LinearSystem): void {
  for (let row = 0; row < rowCount; row++) {
    const at = row * Row.size;
    const a = ends[2 * row] * Unknown.size;
    const b = ends[2 * row + 1] * Unknown.size;
    const onA = rows[at + Row.impulse] * x[a + Unknown.inverseMass];
    const onB = rows[at + Row.impulse] * x[b + Unknown.inverseMass];
    x[a] -= onA * rows[at];
    x[a + 1] -= onA * rows[at + 1];
    x[a + 2] -= onA * rows[at + 2];
    x[b] += onB * rows[at];
    x[b + 1] += onB * rows[at + 1];
    x[b + 2] += onB * rows[at + 2];
  }
}

export class SequentialImpulses {
  /** A solve is done once a sweep changes the unknowns by less than this. */
  tolerance = NaN;
  private history = new Float64Array(0);
  /** The share of their trend that the impulses go on by, and the sum of the squares of the last sweep's changes. */
  private momentum = NaN;
  private changes = NaN;

  /** Returns whether it converged within this many sweeps. With `rough` constraints, their friction is solved too. */
  solve(system: LinearSystem, sweeps: number, rough?: Constraints): boolean {
    if (this.history.length < system.bodyCount * HISTORY)
      this.history = new Float64Array(2 * system.bodyCount * HISTORY);
    this.momentum = this.changes = 0;
    for (let sweep = 0, before = 0; sweep < sweeps; sweep++) {
      this.momentum = this.changes < before ? this.changes / before : 0;
      before = this.changes;
      this.#extrapolate(system);
      this.#sweep(system);
      this.#noteTrends(system);
      const slip = rough && rough.rubbing.length > 0 ? rub(rough) : 0;
      if (this.changes + slip <= this.tolerance * this.tolerance) return true;
    }
    return false;
  }

  /** The bodies go on at once. Each row's impulse follows when the sweep gets to it, which saves a pass over the rows. */
  #extrapolate({ unknowns: x, bodyCount }: LinearSystem): void {
    const { history, momentum } = this;
    for (let body = 1; body < bodyCount; body++) {
      const at = body * Unknown.size;
      const h = body * HISTORY;
      history[h + BEFORE] = x[at];
      history[h + BEFORE + 1] = x[at + 1];
      history[h + BEFORE + 2] = x[at + 2];
      if (momentum === 0) continue;
      x[at] += momentum * history[h + TREND];
      x[at + 1] += momentum * history[h + TREND + 1];
      x[at + 2] += momentum * history[h + TREND + 2];
    }
  }

  #noteTrends({ unknowns: x, bodyCount }: LinearSystem): void {
    const { history } = this;
    for (let body = 1; body < bodyCount; body++) {
      const at = body * Unknown.size;
      const h = body * HISTORY;
      history[h + TREND] = x[at] - history[h + BEFORE];
      history[h + TREND + 1] = x[at + 1] - history[h + BEFORE + 1];
      history[h + TREND + 2] = x[at + 2] - history[h + BEFORE + 2];
    }
  }

  #sweep({ unknowns: x, rows, ends, rowCount }: LinearSystem): void {
    const { momentum } = this;
    let changes = 0;
    // Rows that follow each other share a body, and each would wait for the last. Taken in lanes, they go twice as fast.
    const stride = rowCount < 16 * LANES ? 1 : Math.ceil(rowCount / LANES) | 0;
    for (
      let done = 0, first = 0, row = 0;
      done < rowCount;
      done++, row = row + stride < rowCount ? row + stride : ++first
    ) {
      const at = (row & SLOT_BITS) * Row.size;
      const a = (ends[2 * row] & SLOT_BITS) * Unknown.size;
      const b = (ends[2 * row + 1] & SLOT_BITS) * Unknown.size;
      const nx = rows[at];
      const ny = rows[at + 1];
      const nz = rows[at + 2];
      const ax = x[a];
      const ay = x[a + 1];
      const az = x[a + 2];
      const bx = x[b];
      const by = x[b + 1];
      const bz = x[b + 2];
      const last = rows[at + Row.impulse];
      const carried = last + momentum * rows[at + Row.trend];
      const wanted =
        carried + (rows[at + Row.target] - ((bx - ax) * nx + (by - ay) * ny + (bz - az) * nz)) * rows[at + Row.mass];
      // Whether a row presses is a coin toss, so nothing branches on it.
      const impulse = (wanted + Math.abs(wanted)) * 0.5;
      const onA = (impulse - carried) * x[a + Unknown.inverseMass];
      const onB = (impulse - carried) * x[b + Unknown.inverseMass];
      rows[at + Row.impulse] = impulse;
      rows[at + Row.trend] = impulse - last;
      x[a] = ax - onA * nx;
      x[a + 1] = ay - onA * ny;
      x[a + 2] = az - onA * nz;
      x[b] = bx + onB * nx;
      x[b + 1] = by + onB * ny;
      x[b + 2] = bz + onB * nz;
      changes += (onA + onB) * (onA + onB);
    }
    this.changes = changes;
  }
}
