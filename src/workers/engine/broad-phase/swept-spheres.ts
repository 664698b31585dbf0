import { SLOT_BITS } from '../../../protocol/layout.js';
import { travelled } from '../../../protocol/trajectory.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Budget } from '../common/budget.js';
import { type Clock, Span } from '../common/clock.js';
import type { IntList } from '../common/int-list.js';
import { Vector } from '../common/vector.js';
import { BLUR, GENEROUS } from './cull.js';

// A swept sphere: its centre (0 to 2) and its radius.
const REACH = 3;
const SPHERE = 4;

/** A sphere around all of each body's way in the rest of the step. Two are cheaper to test than two trajectories. */
export class SweptSpheres {
  private spheres = new Float64Array(0);
  private readonly middle = new Span();
  private readonly position = new Vector();
  private readonly velocity = new Vector();
  private readonly acceleration = new Vector();

  constructor(
    private readonly bodies: Bodies,
    private readonly budget: Budget,
  ) {}

  measure({ now, stepEnd }: Clock): void {
    const { bodies, middle, position, velocity, acceleration } = this;
    const { trajectories, ids } = bodies;
    if (this.spheres.length < ids.length * SPHERE) this.spheres = new Float64Array(ids.length * SPHERE);
    const { spheres } = this;
    const half = (stepEnd - now) / 2;
    middle.from = now + half;
    for (let slot = 0; slot < ids.length; slot++) {
      const at = (slot & SLOT_BITS) * SPHERE;
      bodies.readMotion(slot, middle, position, velocity, acceleration);
      position.write(spheres, at);
      const pull = Math.abs(acceleration.x) + Math.abs(acceleration.y) + Math.abs(acceleration.z);
      const travel = travelled(0, velocity.length(), pull, half + BLUR * stepEnd);
      const far = Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z);
      spheres[at + REACH] = (trajectories[(slot & SLOT_BITS) * TRAJECTORY + RADIUS] + travel) * GENEROUS + BLUR * far;
    }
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
