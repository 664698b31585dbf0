import { lengthened } from '../../../../protocol/packets.js';

/** A body's unknown, a velocity or a shift, and its inverse mass. Body 0 stands for all that is immovable. */
export const Unknown = { value: 0, inverseMass: 3, size: 4 } as const;

/** One inequality: (b's unknown − a's) · normal ≥ target. It fills one line of the cache. */
export const Row = {
  normal: 0,
  /** The effective mass along any direction, since contacts turn nothing. */
  mass: 3,
  target: 4,
  impulse: 5,
  /** How the impulse changed with the last sweep. */
  trend: 6,
  size: 8,
} as const;

/** Inequalities between pairs of bodies, in flat arrays. */
export class LinearSystem {
  /** If so, no normal has a z. */
  planar = false;
  bodyCount = 1;
  unknowns = new Float64Array(64 * Unknown.size);
  rowCount = 0;
  rows = new Float64Array(64 * Row.size);
  /** Row r has its bodies at 2r and 2r + 1. */
  ends = new Int32Array(2 * 64);

  clear(): void {
    this.bodyCount = 1;
    this.rowCount = 0;
  }

  addBody(): number {
    if (this.bodyCount * Unknown.size === this.unknowns.length)
      this.unknowns = lengthened(this.unknowns, 2 * this.unknowns.length);
    return this.bodyCount++;
  }

  /** Sets its bodies and its mass. */
  addRow(a: number, b: number): number {
    const row = this.rowCount++;
    if (2 * row === this.ends.length) this.#growRows();
    const { unknowns } = this;
    this.ends[2 * row] = a;
    this.ends[2 * row + 1] = b;
    this.rows[row * Row.size + Row.mass] =
      1 / (unknowns[a * Unknown.size + Unknown.inverseMass] + unknowns[b * Unknown.size + Unknown.inverseMass]);
    return row;
  }

  addBlankRows(count: number): void {
    this.rowCount += count;
    while (2 * this.rowCount > this.ends.length) this.#growRows();
  }

  isSupport(row: number): boolean {
    return this.ends[2 * row] === 0 || this.ends[2 * row + 1] === 0;
  }

  /** How far a row falls short of its target. */
  shortfall(row: number): number {
    const { unknowns: x, rows, ends } = this;
    const at = row * Row.size;
    const a = ends[2 * row] * Unknown.size;
    const b = ends[2 * row + 1] * Unknown.size;
    return (
      rows[at + Row.target] -
      ((x[b] - x[a]) * rows[at] + (x[b + 1] - x[a + 1]) * rows[at + 1] + (x[b + 2] - x[a + 2]) * rows[at + 2])
    );
  }

  /** Has the body at one of a row's ends give way along the normal, without the other feeling it. */
  giveWay(end: number, amount: number): void {
    const { unknowns, rows } = this;
    const at = this.ends[end] * Unknown.size;
    for (let k = 0; k < 3; k++) unknowns[at + k] += (end & 1 ? amount : -amount) * rows[(end >> 1) * Row.size + k];
  }

  #growRows(): void {
    this.rows = lengthened(this.rows, 2 * this.rows.length);
    this.ends = lengthened(this.ends, 2 * this.ends.length);
  }
}
