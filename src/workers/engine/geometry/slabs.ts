import { FLAT, type Gauge } from './gauge.js';
import type { Solid } from './solid.js';

const REACH = 3;
const SLAB = 4;
const MOST = 15;
/** Tied normals that agree this well are the same one. */
const SAME = 1 - 1e-12;

/** Separating axes: two shapes overlap where their centres are within reach of each other along every one. */
export class Slabs {
  /** A unit axis, then the reach. */
  readonly data = new Float64Array(MOST * SLAB);
  count = 0;
  /** The first this many axes are normals of faces, which win a tie against those between edges. */
  faces = 0;
  private readonly scores = new Float64Array(MOST);

  /** Starts over with a box's own three, for a partner with no corners. */
  aroundBox(box: Solid, round: Solid): void {
    const { data } = this;
    for (let k = 0; k < 3; k++) for (let i = 0; i < 3; i++) data[k * SLAB + i] = box.axes[3 * k + i];
    data[REACH] = box.half.x + round.radius;
    data[SLAB + REACH] = box.half.y + round.radius;
    data[2 * SLAB + REACH] = box.half.z + round.radius;
    this.count = this.faces = 3;
  }

  /** Where the next axis goes. `keep` then adds it. */
  get next(): number {
    return this.count * SLAB;
  }

  /** Measures both boxes along the axis as it was rounded, so that even an inexact axis gives a true test. */
  keep(a: Solid, b: Solid): void {
    const at = this.next;
    this.data[at + REACH] = 0;
    this.#addReach(at, a);
    this.#addReach(at, b);
    this.count++;
  }

  sweep(gauge: Gauge): boolean {
    const { data } = this;
    const { offset: d, velocity: w, shrink } = gauge;
    let enter = -Infinity;
    let exit = Infinity;
    for (let at = 0, end = this.next; at < end; at += SLAB) {
      const reach = data[at + REACH] - Math.min(shrink, data[at + REACH] / 2);
      const along = d.x * data[at] + d.y * data[at + 1] + d.z * data[at + 2];
      const speed = w.x * data[at] + w.y * data[at + 1] + w.z * data[at + 2];
      if (speed === 0) {
        if (Math.abs(along) > reach) return false;
        continue;
      }
      const ahead = speed > 0 ? reach : -reach;
      enter = Math.max(enter, (-ahead - along) / speed);
      exit = Math.min(exit, (ahead - along) / speed);
      if (enter > exit) return false;
    }
    gauge.enter = enter;
    gauge.exit = exit;
    return true;
  }

  separate(gauge: Gauge): void {
    const { data, scores, count } = this;
    const { offset: d } = gauge;
    let gap = -Infinity;
    let best = -Infinity;
    for (let k = 0, at = 0; k < count; k++, at += SLAB) {
      const apart = Math.abs(d.x * data[at] + d.y * data[at + 1] + d.z * data[at + 2]) - data[at + REACH];
      const inPlane = gauge.planar ? Math.sqrt(data[at] * data[at] + data[at + 1] * data[at + 1]) : 1;
      scores[k] = inPlane < FLAT ? -Infinity : apart / inPlane;
      gap = Math.max(gap, apart);
      best = Math.max(best, scores[k]);
    }
    gauge.gap = gap;
    gauge.overlaps = gap <= 0;
    gauge.tieCount = 0;
    for (let k = 0; k < count && (k !== this.faces || gauge.tieCount === 0); k++) {
      if (scores[k] >= best - Math.min(gauge.margin, data[k * SLAB + REACH] / 2)) this.#addTie(k * SLAB, gauge);
    }
    gauge.normal.read(gauge.ties, 0);
  }

  #addReach(at: number, { axes, half }: Solid): void {
    const { data } = this;
    const x = data[at];
    const y = data[at + 1];
    const z = data[at + 2];
    data[at + REACH] +=
      half.x * Math.abs(x * axes[0] + y * axes[1] + z * axes[2]) +
      half.y * Math.abs(x * axes[3] + y * axes[4] + z * axes[5]) +
      half.z * Math.abs(x * axes[6] + y * axes[7] + z * axes[8]);
  }

  #addTie(at: number, gauge: Gauge): void {
    const { normal, ties } = gauge;
    normal.read(this.data, at);
    const side = normal.dot(gauge.offset) || normal.dot(gauge.velocity) || (gauge.seed & 256) - 128;
    if (side < 0) normal.negate();
    if (gauge.planar) normal.z = 0;
    normal.normalise();
    for (let tie = 0; tie < 3 * gauge.tieCount; tie += 3) {
      if (normal.x * ties[tie] + normal.y * ties[tie + 1] + normal.z * ties[tie + 2] > SAME) return;
    }
    normal.write(ties, 3 * gauge.tieCount++);
  }
}
