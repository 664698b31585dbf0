import { SLOT_BITS } from '../../../protocol/layout.js';
import { coasted, SINCE, VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Budget } from '../common/budget.js';
import type { Clock } from '../common/clock.js';
import type { IntList } from '../common/int-list.js';
import { squaredLength } from '../common/vector.js';
import { BLUR, GENEROUS } from './cull.js';

// A swept sphere: its centre (0 to 2) and its radius.
const REACH = 3;
const SPHERE = 4;

/** A sphere around all of each body's way in the rest of the step. Two are cheaper to test than two trajectories. */
export class SweptSpheres {
  private spheres = new Float64Array(0);

  constructor(
    private readonly bodies: Bodies,
    private readonly budget: Budget,
  ) {}

  measure({ now, stepEnd }: Clock): void {
    const { trajectories: rows, ids, falls, hasGravity } = this.bodies;
    if (this.spheres.length < ids.length * SPHERE) this.spheres = new Float64Array(ids.length * SPHERE);
    const { spheres } = this;
    const half = (stepEnd - now) / 2;
    for (let slot = 0; slot < ids.length; slot++) {
      const f = (slot & SLOT_BITS) * TRAJECTORY;
      const at = (slot & SLOT_BITS) * SPHERE;
      const age = now - rows[f + SINCE] + half;
      const x = (spheres[at] = coasted(rows[f], rows[f + VELOCITY], age));
      const y = (spheres[at + 1] = coasted(rows[f + 1], rows[f + VELOCITY + 1], age));
      const z = (spheres[at + 2] = coasted(rows[f + 2], rows[f + VELOCITY + 2], age));
      const fastest = Math.sqrt(squaredLength(rows, f + VELOCITY));
      const travel = fastest * (half + BLUR * stepEnd);
      spheres[at + REACH] = (rows[f + RADIUS] + travel) * GENEROUS + BLUR * (Math.abs(x) + Math.abs(y) + Math.abs(z));
      if (hasGravity && falls[slot] !== 0) this.#bend(slot, now + half, stepEnd);
    }
  }

  #bend(slot: number, middle: number, end: number): void {
    const { bodies, spheres } = this;
    let gained = 0;
    for (let k = 0; k < 3; k++) {
      spheres[slot * SPHERE + k] = bodies.coordinate(slot, k, middle);
      gained += Math.abs(bodies.acceleration(slot, k)) * (end - bodies.trajectories[slot * TRAJECTORY + SINCE]);
    }
    spheres[slot * SPHERE + REACH] += gained * (end - middle + BLUR * end) * GENEROUS;
  }

  /** Keeps those of the other bodies whose spheres overlap this one's. */
  keepNear(slot: number, others: IntList): void {
    const { spheres } = this;
    const { data, length } = others;
    this.budget.spend(length);
    const at = (slot & SLOT_BITS) * SPHERE;
    const x = spheres[at];
    const y = spheres[at + 1];
    const z = spheres[at + 2];
    const radius = spheres[at + REACH];
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const to = (data[i] & SLOT_BITS) * SPHERE;
      const dx = spheres[to] - x;
      const dy = spheres[to + 1] - y;
      const dz = spheres[to + 2] - z;
      const reach = spheres[to + REACH] + radius;
      if (dx * dx + dy * dy + dz * dz <= reach * reach) data[kept++] = data[i];
    }
    others.length = kept;
  }
}
