import { SLOT_BITS } from '../../../protocol/layout.js';
import { ROUND_OFF } from '../geometry/encounter.js';
import { FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import { FOR_EVER } from '../state/clock.js';
import type { IntList } from '../state/int-list.js';
import type { WorldCore } from '../state/world-core.js';

/** Bounding spheres are taken this much larger, so that round-off never hides a contact. */
export const GENEROUS = 1.001;
/** A body's place is uncertain by its speed times this share of the time. It is added as a square, so it is ample. */
export const BLUR = 512 * ROUND_OFF;

/** Cheap tests on bounding spheres, which spare most pairs the exact ones. */
export class Screen {
  /** Meetings after this time are of no interest. */
  until = Infinity;
  /** For each body that was last kept: the seconds from now before which it cannot touch. */
  delays = new Float64Array(256);
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  /** Keeps those of the other bodies that may touch this one between now and `until`. */
  keepApproaching(slot: number, others: IntList): void {
    const { flights } = this.core.bodies;
    const { now } = this.core.clock;
    const { data, length } = others;
    this.core.budget.spend(length);
    if (length > this.delays.length) this.delays = new Float64Array(2 * length);
    const { delays } = this;
    const span = Math.min(this.until - now, FOR_EVER);
    const f = (slot & SLOT_BITS) * FLIGHT;
    const age = now - flights[f + SINCE];
    const vx = flights[f + VX];
    const vy = flights[f + VX + 1];
    const vz = flights[f + VX + 2];
    const x = flights[f] + vx * age;
    const y = flights[f + 1] + vy * age;
    const z = flights[f + 2] + vz * age;
    const travel = (Math.abs(vx) + Math.abs(vy) + Math.abs(vz)) * now;
    const radius = flights[f + RADIUS] + 16 * ROUND_OFF * (Math.abs(x) + Math.abs(y) + Math.abs(z) + travel);
    const blur = BLUR * now * BLUR * now;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = data[i];
      const g = (other & SLOT_BITS) * FLIGHT;
      const otherAge = now - flights[g + SINCE];
      const dx = flights[g] + flights[g + VX] * otherAge - x;
      const dy = flights[g + 1] + flights[g + VX + 1] * otherAge - y;
      const dz = flights[g + 2] + flights[g + VX + 2] * otherAge - z;
      const wx = flights[g + VX] - vx;
      const wy = flights[g + VX + 1] - vy;
      const wz = flights[g + VX + 2] - vz;
      const reach = radius + flights[g + RADIUS];
      const a = wx * wx + wy * wy + wz * wz;
      const along = dx * wx + dy * wy + dz * wz;
      const c = (dx * dx + dy * dy + dz * dz) * (1 - ROUND_OFF) - (reach * reach * GENEROUS + a * blur);
      // The discriminant is −ac for bodies that draw apart. Where it is negative the root is NaN, and the test fails.
      const closing = (Math.abs(along) - along) / 2;
      const delay = c / (Math.sqrt(closing * closing - a * c) + closing);
      data[kept] = other;
      delays[kept] = delay;
      kept = (kept + (Number(delay <= span) & Number(other !== slot))) | 0;
    }
    others.length = kept;
  }

  /** Of the bodies that were last kept, swaps the one that may touch soonest to the front. */
  putSoonestFirst({ data, length }: IntList): void {
    const { delays } = this;
    let soonest = 0;
    for (let i = 1; i < length; i++) soonest += (i - soonest) * Number(delays[i] < delays[soonest]);
    const slot = data[soonest];
    const delay = delays[soonest];
    data[soonest] = data[0];
    delays[soonest] = delays[0];
    data[0] = slot;
    delays[0] = delay;
  }

  /** Whether a body may reach a wall by `until`. */
  nearsBounds(slot: number): boolean {
    const { flights } = this.core.bodies;
    const { walls } = this.core.encounter;
    const f = slot * FLIGHT;
    const { now } = this.core.clock;
    const radius = flights[f + RADIUS] * GENEROUS;
    const until = this.until < FOR_EVER ? this.until : FOR_EVER;
    const half = ((until - now + 16 * ROUND_OFF * until) * GENEROUS) / 2;
    const age = now - flights[f + SINCE];
    for (let k = 0; 2 * k < walls.count; k++) {
      const speed = flights[f + VX + k];
      const start = flights[f + k] + speed * age;
      const reach = radius + 16 * ROUND_OFF * (Math.abs(start) + Math.abs(flights[f + k]));
      if (start + (speed - Math.abs(speed)) * half - reach <= walls.planes[2 * k]) return true;
      if (start + (speed + Math.abs(speed)) * half + reach >= walls.planes[2 * k + 1]) return true;
    }
    return false;
  }
}
