import { SLOT_BITS } from '../../../protocol/layout.js';
import { FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import type { IntList } from '../state/int-list.js';
import type { WorldCore } from '../state/world-core.js';
import { BLUR, GENEROUS } from './screen.js';

// A range: its centre (0 to 2) and its radius.
const REACH = 3;
const RANGE = 4;

/** A sphere around all of each body's flight in the rest of the step. Two are cheaper to test than two flights. */
export class Ranges {
  private spheres = new Float64Array(0);
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  measure(): void {
    const { flights, ids } = this.core.bodies;
    const { now, stepEnd } = this.core.clock;
    if (this.spheres.length < ids.length * RANGE) this.spheres = new Float64Array(ids.length * RANGE);
    const { spheres } = this;
    const half = (stepEnd - now) / 2;
    for (let slot = 0; slot < ids.length; slot++) {
      const f = (slot & SLOT_BITS) * FLIGHT;
      const at = (slot & SLOT_BITS) * RANGE;
      const age = now - flights[f + SINCE] + half;
      const vx = flights[f + VX];
      const vy = flights[f + VX + 1];
      const vz = flights[f + VX + 2];
      const x = (spheres[at] = flights[f] + vx * age);
      const y = (spheres[at + 1] = flights[f + 1] + vy * age);
      const z = (spheres[at + 2] = flights[f + 2] + vz * age);
      const travel = Math.sqrt(vx * vx + vy * vy + vz * vz) * (half + BLUR * stepEnd);
      spheres[at + REACH] =
        (flights[f + RADIUS] + travel) * GENEROUS + BLUR * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    }
  }

  /** Keeps those of the other bodies whose ranges overlap this one's. */
  keepNear(slot: number, others: IntList): void {
    const { spheres } = this;
    const { data, length } = others;
    this.core.budget.spend(length);
    const at = (slot & SLOT_BITS) * RANGE;
    const x = spheres[at];
    const y = spheres[at + 1];
    const z = spheres[at + 2];
    const radius = spheres[at + REACH];
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const to = (data[i] & SLOT_BITS) * RANGE;
      const dx = spheres[to] - x;
      const dy = spheres[to + 1] - y;
      const dz = spheres[to + 2] - z;
      const reach = spheres[to + REACH] + radius;
      if (dx * dx + dy * dy + dz * dz <= reach * reach) data[kept++] = data[i];
    }
    others.length = kept;
  }
}
