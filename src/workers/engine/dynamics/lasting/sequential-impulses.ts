// Sequential impulses, after Catto (2005), hastened by nonsmooth conjugate gradients, after Silcowitz-Hansen, Niebe and
// Erleben (2010).
import { SLOT_BITS } from '../../../../protocol/layout.js';
import type { Constraints } from './constraints.js';
import { rub } from './friction.js';
import { type LinearSystem, Row, Unknown } from './linear-system.js';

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
  /** The unknowns before the last sweep. */
  private before = new Float64Array(0);
  /** The share of their trend that the impulses go on by, and the sum of the squares of the last sweep's changes. */
  private momentum = NaN;
  private changes = NaN;

  /** Returns whether it converged within this many sweeps. With `rough` constraints, their friction is solved too. */
  solve(system: LinearSystem, sweeps: number, rough?: Constraints): boolean {
    if (this.before.length < system.unknowns.length) this.before = new Float64Array(system.unknowns.length);
    this.momentum = this.changes = 0;
    for (let sweep = 0, earlier = 0; sweep < sweeps; sweep++) {
      this.momentum = this.changes < earlier ? this.changes / earlier : 0;
      earlier = this.changes;
      this.#extrapolate(system);
      this.#sweep(system);
      const slip = rough && rough.rubbing.length > 0 ? this.#rub(rough) : 0;
      if (this.changes + slip <= this.tolerance * this.tolerance) return true;
    }
    return false;
  }

  /** The bodies go on at once. Each row's impulse follows when the sweep gets to it, which saves a pass over the rows. */
  #extrapolate({ unknowns: x, bodyCount }: LinearSystem): void {
    const { before, momentum } = this;
    for (let body = 1; body < bodyCount; body++) {
      const at = (body & SLOT_BITS) * Unknown.size;
      const vx = x[at];
      const vy = x[at + 1];
      const vz = x[at + 2];
      if (momentum > 0) {
        x[at] = vx + momentum * (vx - before[at]);
        x[at + 1] = vy + momentum * (vy - before[at + 1]);
        x[at + 2] = vz + momentum * (vz - before[at + 2]);
      }
      before[at] = vx;
      before[at + 1] = vy;
      before[at + 2] = vz;
    }
  }

  /** Friction sets no trend, so what it does to the unknowns is done to those from before as well. */
  #rub(constraints: Constraints): number {
    const { before } = this;
    const { unknowns: x, bodyCount } = constraints.system;
    const end = bodyCount * Unknown.size;
    for (let at: number = Unknown.size; at < end; at++) before[at] -= x[at];
    const slip = rub(constraints);
    for (let at: number = Unknown.size; at < end; at++) before[at] += x[at];
    return slip;
  }

  #sweep({ unknowns: x, rows, ends, rowCount, planar }: LinearSystem): void {
    const { momentum } = this;
    let changes = 0;
    // Rows that follow each other share a body, and each would wait for the last. Taken in lanes, they go twice as fast.
    const stride = rowCount < 16 * LANES ? 1 : Math.ceil(rowCount / LANES) | 0;
    for (let first = 0; first < stride; first++) {
      for (let next = first; next < rowCount; next = (next + stride) | 0) {
        const row = next & SLOT_BITS;
        const at = row * Row.size;
        const a = (ends[2 * row] & SLOT_BITS) * Unknown.size;
        const b = (ends[2 * row + 1] & SLOT_BITS) * Unknown.size;
        const nx = rows[at];
        const ny = rows[at + 1];
        const ax = x[a];
        const ay = x[a + 1];
        const bx = x[b];
        const by = x[b + 1];
        let parting = (bx - ax) * nx + (by - ay) * ny;
        if (!planar) parting += (x[b + 2] - x[a + 2]) * rows[at + 2];
        const last = rows[at + Row.impulse];
        const carried = last + momentum * rows[at + Row.trend];
        const wanted = carried + (rows[at + Row.target] - parting) * rows[at + Row.mass];
        // Whether a row presses is a coin toss, so nothing branches on it.
        const impulse = (wanted + Math.abs(wanted)) * 0.5;
        const onA = (impulse - carried) * x[a + Unknown.inverseMass];
        const onB = (impulse - carried) * x[b + Unknown.inverseMass];
        rows[at + Row.impulse] = impulse;
        rows[at + Row.trend] = impulse - last;
        changes += (onA + onB) * (onA + onB);
        x[a] = ax - onA * nx;
        x[a + 1] = ay - onA * ny;
        x[b] = bx + onB * nx;
        x[b + 1] = by + onB * ny;
        if (planar) continue;
        x[a + 2] -= onA * rows[at + 2];
        x[b + 2] += onB * rows[at + 2];
      }
    }
    this.changes = changes;
  }
}
