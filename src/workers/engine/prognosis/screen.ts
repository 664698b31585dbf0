import { ROUND_OFF } from '../geometry/encounter.js';
import { FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import type { IntList } from '../state/int-list.js';
import type { WorldCore } from '../state/world-core.js';

/** Bounding spheres are taken this much larger, so that round-off never hides a contact. */
const GENEROUS = 1 + 1e-6;

/** Cheap tests on bounding spheres, which spare most pairs the exact ones. */
export class Screen {
  /** Meetings after this time are of no interest. */
  until = Infinity;
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  /** Keeps those of the other bodies that may touch this one between now and `until`. */
  keepApproaching(slot: number, others: IntList): void {
    const { flights } = this.core.bodies;
    const { now } = this.core.clock;
    const { data, length } = others;
    const span = this.until - now;
    const f = slot * FLIGHT;
    const age = now - flights[f + SINCE];
    const vx = flights[f + VX];
    const vy = flights[f + VX + 1];
    const vz = flights[f + VX + 2];
    const x = flights[f] + vx * age;
    const y = flights[f + 1] + vy * age;
    const z = flights[f + 2] + vz * age;
    const travel = (Math.abs(vx) + Math.abs(vy) + Math.abs(vz)) * now;
    const radius = flights[f + RADIUS] + 16 * ROUND_OFF * (Math.abs(x) + Math.abs(y) + Math.abs(z) + travel);
    const timeError = 16 * ROUND_OFF * now;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = data[i];
      const g = other * FLIGHT;
      const otherAge = now - flights[g + SINCE];
      const dx = flights[g] + flights[g + VX] * otherAge - x;
      const dy = flights[g + 1] + flights[g + VX + 1] * otherAge - y;
      const dz = flights[g + 2] + flights[g + VX + 2] * otherAge - z;
      const wx = flights[g + VX] - vx;
      const wy = flights[g + VX + 1] - vy;
      const wz = flights[g + VX + 2] - vz;
      const blur = (Math.abs(wx) + Math.abs(wy) + Math.abs(wz)) * timeError;
      const reach = (radius + flights[g + RADIUS]) * GENEROUS + blur;
      const square = dx * dx + dy * dy + dz * dz;
      const a = wx * wx + wy * wy + wz * wz;
      const closing = -(dx * wx + dy * wy + dz * wz);
      const c = square * (1 - ROUND_OFF) - reach * reach;
      // For bodies that draw apart this is −ac, so one test with a rare outcome serves both cases.
      const discriminant = closing * (closing + Math.abs(closing)) * 0.5 - a * c;
      if (discriminant < 0 || other === slot) continue;
      if (c <= 0 || (closing > 0 && c <= span * (Math.sqrt(discriminant) + closing))) data[kept++] = other;
    }
    others.length = kept;
  }

  /** Whether a body may reach a wall by `until`. */
  nearsBounds(slot: number): boolean {
    const { flights } = this.core.bodies;
    const { walls } = this.core.encounter;
    const f = slot * FLIGHT;
    const radius = flights[f + RADIUS] * GENEROUS;
    const span = (this.until + 16 * ROUND_OFF * this.until - flights[f + SINCE]) * GENEROUS;
    const since = this.core.clock.now - flights[f + SINCE];
    for (let k = 0; 2 * k < walls.count; k++) {
      const start = flights[f + k] + flights[f + VX + k] * since;
      const end = flights[f + VX + k] === 0 ? start : flights[f + k] + flights[f + VX + k] * span;
      const reach = radius + 16 * ROUND_OFF * (Math.abs(start) + Math.abs(flights[f + k]));
      if (Math.min(start, end) - reach <= walls.planes[2 * k]) return true;
      if (Math.max(start, end) + reach >= walls.planes[2 * k + 1]) return true;
    }
    return false;
  }
}
