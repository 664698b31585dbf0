import { Vector } from '../../common/vector.js';

/** Solves |offset + velocity·t| = radius. */
export class Approach {
  readonly offset = new Vector();
  readonly velocity = new Vector();
  radius = NaN;
  first = NaN;
  last = NaN;
  /** How much the square of the radius exceeds that of the least distance, and the root of the discriminant. */
  room = NaN;
  root = NaN;

  /** Returns false if the distance is never below the radius. */
  solve(): boolean {
    const { offset: d, velocity: w, radius } = this;
    const a = w.x * w.x + w.y * w.y + w.z * w.z;
    const b = d.x * w.x + d.y * w.y + d.z * w.z;
    const c = d.x * d.x + d.y * d.y + d.z * d.z - radius * radius;
    if (a === 0) {
      this.first = -Infinity;
      this.last = Infinity;
      return c < 0;
    }
    // b² − ac cancels when the start is far away. The distance at the closest approach does not.
    const closest = -b / a;
    const x = d.x + w.x * closest;
    const y = d.y + w.y * closest;
    const z = d.z + w.z * closest;
    const room = radius * radius - (x * x + y * y + z * z);
    if (!(room > 0)) return false;
    this.room = room;
    this.root = Math.sqrt(a) * Math.sqrt(room);
    const far = this.root + Math.abs(b);
    this.first = b < 0 ? c / far : -far / a;
    this.last = b < 0 ? far / a : -c / far;
    return true;
  }
}
