import { FIRST_SLOT, NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { MAX } from '../geometry/figure.js';
import type { IntList } from '../state/int-list.js';

export interface GridPlan {
  readonly cell: number;
  /** Per axis, log₂ of the number of cells: 2 or more, or 0 for an axis that the grid takes no notice of. */
  readonly bits: readonly number[];
}

/** The largest radius in the grid, in cells. Two such bodies are neighbours a little before they can touch. */
export const FIT = 0.499;
/** How many cells the grid reaches from the origin. */
export const CELL_RANGE = 1e9;

/** A body's row: its cell along each axis, and the next body in the same bucket. */
export const ROW = 4;
const NEXT = 3;
const ABSENT = -2;

/** Cells that hold bodies by their centres. The buckets repeat through space, so a world needs no edge. */
export class Grid {
  cell = 1;
  readonly masks = new Int32Array(3);
  rows = new Int32Array(0);
  private shiftY = 0;
  private shiftZ = 0;
  private buckets = new Int32Array(1).fill(NONE);
  /** The cells that `gather` looks in, laid out like a box. */
  private readonly range = new Int32Array(6);

  grow(capacity: number): void {
    this.rows = lengthened(this.rows, capacity * ROW, ABSENT);
  }

  /** Empties the grid. */
  adopt({ cell, bits }: GridPlan): void {
    this.cell = cell;
    for (let axis = 0; axis < 3; axis++) this.masks[axis] = (1 << bits[axis]) - 1;
    this.shiftY = bits[0];
    this.shiftZ = bits[0] + bits[1];
    this.buckets = new Int32Array(1 << (this.shiftZ + bits[2])).fill(NONE);
    this.rows.fill(ABSENT);
  }

  /** Whether a plan differs so little that adopting it would not pay. */
  resembles({ cell, bits }: GridPlan): boolean {
    const alike = cell === this.cell || (cell < 1.25 * this.cell && this.cell < 1.25 * cell);
    return (
      alike &&
      bits.every((n, axis) =>
        n === 0 ? this.masks[axis] === 0 : 1 << n <= 2 * this.masks[axis] + 2 && this.masks[axis] > 0,
      )
    );
  }

  has(slot: number): boolean {
    return this.rows[slot * ROW + NEXT] !== ABSENT;
  }

  put(slot: number, x: number, y: number, z: number): void {
    const { rows } = this;
    const row = slot * ROW;
    if (rows[row + NEXT] !== ABSENT) {
      if (rows[row] === x && rows[row + 1] === y && rows[row + 2] === z) return;
      this.remove(slot);
    }
    rows[row] = x;
    rows[row + 1] = y;
    rows[row + 2] = z;
    const bucket = this.bucketOf(row);
    rows[row + NEXT] = this.buckets[bucket];
    this.buckets[bucket] = slot;
  }

  remove(slot: number): void {
    const { rows, buckets } = this;
    const row = slot * ROW;
    if (rows[row + NEXT] === ABSENT) return;
    const bucket = this.bucketOf(row);
    let before = buckets[bucket];
    if (before === slot) buckets[bucket] = rows[row + NEXT];
    else {
      while (rows[before * ROW + NEXT] !== slot) before = rows[before * ROW + NEXT];
      rows[before * ROW + NEXT] = rows[row + NEXT];
    }
    rows[row + NEXT] = ABSENT;
  }

  /** Adds the bodies in the cells around one, itself included. With a `direction`, only those ahead on that axis. */
  gatherAround(slot: number, axis: number, direction: number, found: IntList): void {
    const { range, rows, masks } = this;
    for (let k = 0; k < 3; k++) {
      const reach = masks[k] === 0 ? 0 : 1;
      range[k] = rows[slot * ROW + k] - reach;
      range[MAX + k] = rows[slot * ROW + k] + reach;
    }
    if (direction !== 0) range[axis] = range[MAX + axis] = rows[slot * ROW + axis] + direction;
    this.gather(found);
  }

  /** Adds the bodies that can reach into a box while they stay in their cells. */
  gatherInBox(box: Float64Array, found: IntList): void {
    const { range, rows, masks, cell } = this;
    const first = found.length;
    let cells = 1;
    let wraps = false;
    for (let k = 0; k < 3; k++) {
      const used = masks[k] !== 0;
      range[k] = used ? Math.max(-CELL_RANGE, Math.min(CELL_RANGE, Math.floor(box[k] / cell - 0.5))) : 0;
      range[MAX + k] = used ? Math.max(-CELL_RANGE, Math.min(CELL_RANGE, Math.floor(box[MAX + k] / cell + 0.5))) : 0;
      cells *= range[MAX + k] - range[k] + 1;
      wraps ||= range[MAX + k] - range[k] > masks[k];
    }
    if (!wraps && cells * ROW <= rows.length) this.gather(found);
    else
      for (let slot = FIRST_SLOT; slot * ROW < rows.length; slot++)
        if (this.has(slot)) found.data[found.length++] = slot;

    const { data } = found;
    let kept = first;
    for (let i = first; i < found.length; i++) {
      const row = data[i] * ROW;
      let inside = true;
      for (let k = 0; k < 3; k++) inside &&= rows[row + k] >= range[k] && rows[row + k] <= range[MAX + k];
      if (inside) data[kept++] = data[i];
    }
    found.length = kept;
  }

  private gather(found: IntList): void {
    const { range, rows, buckets, masks, shiftY, shiftZ } = this;
    const { data } = found;
    const first = found.length;
    const maskX = masks[0];
    const minX = range[0];
    const maxX = range[MAX];
    let count = first;
    for (let z = range[2]; z <= range[MAX + 2]; z++) {
      for (let y = range[1]; y <= range[MAX + 1]; y++) {
        const line = ((z & masks[2]) << shiftZ) | ((y & masks[1]) << shiftY);
        for (let x = minX; x <= maxX; x++) {
          // Whether a cell is empty is a coin toss, so it is counted rather than branched on.
          const head = buckets[line | (x & maskX)];
          data[count] = head;
          count += ~head >>> 31;
        }
      }
    }
    for (let i = first; i < count; i++) {
      const next = rows[data[i] * ROW + NEXT];
      data[count] = next;
      count += ~next >>> 31;
    }
    found.length = count;
  }

  private bucketOf(row: number): number {
    const { rows, masks } = this;
    return (
      ((rows[row + 2] & masks[2]) << this.shiftZ) | ((rows[row + 1] & masks[1]) << this.shiftY) | (rows[row] & masks[0])
    );
  }
}
