import { BOUNDS_SLOT, SLOT_BITS } from '../../../protocol/layout.js';
import { DRIFT, ROUND_OFF } from '../geometry/encounter.js';
import { FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import { NEVER, TIME_FUZZ } from '../state/clock.js';
import { BALL } from '../state/flags.js';
import type { WorldCore } from '../state/world-core.js';

/** A case is clear if it is this many times further from a borderline than round-off reaches. */
const CLEAR = 16;

/**
 * A short cut for the commonest predictions: a ball that clearly hits another or a wall later on, or clearly never
 * does. It repeats the arithmetic of `Encounter.findContact` to the bit, and leaves every borderline case to that.
 */
export class BallForecast {
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  /** Returns whether the case is clear. If so, the encounter has the contact, or the `time` `Infinity`. */
  settle(one: number, other: number): boolean {
    const { flags } = this.core.bodies;
    if ((flags[one] & BALL) === 0) return false;
    return other === BOUNDS_SLOT ? this.#withWalls(one) : (flags[other] & BALL) !== 0 && this.#withBall(one, other);
  }

  #withWalls(slot: number): boolean {
    const { bodies, encounter, clock } = this.core;
    const { flights } = bodies;
    const { planes, count } = encounter.walls;
    const f = (slot & SLOT_BITS) * FLIGHT;
    const speed = Math.abs(flights[f + VX]) + Math.abs(flights[f + VX + 1]) + Math.abs(flights[f + VX + 2]);
    encounter.delay = NEVER;
    encounter.shapeA = 0;
    for (let wall = 0; wall < count; wall++) {
      const outward = 2 * (wall & 1) - 1;
      const position = flights[f + (wall >> 1)];
      const closing = outward * flights[f + VX + (wall >> 1)];
      const gap = outward * (planes[wall] - position) - flights[f + RADIUS];
      if (gap < -(ROUND_OFF / 2) * Math.abs(position)) return false;
      if (closing <= 0 || gap / closing >= encounter.delay) continue;
      if (gap <= 0 || closing < CLEAR * DRIFT * speed) return false;
      encounter.delay = gap / closing;
      encounter.shapeB = wall;
    }
    encounter.time = flights[f + SINCE] + encounter.delay;
    return encounter.time >= clock.now;
  }

  #withBall(one: number, other: number): boolean {
    const { bodies, encounter, clock } = this.core;
    const { flights } = bodies;
    const f = (one & SLOT_BITS) * FLIGHT;
    const g = (other & SLOT_BITS) * FLIGHT;
    const reference = Math.max(flights[f + SINCE], flights[g + SINCE]);
    const age = reference - flights[f + SINCE];
    const otherAge = reference - flights[g + SINCE];
    const ux = flights[f + VX];
    const uy = flights[f + VX + 1];
    const uz = flights[f + VX + 2];
    const wx = flights[g + VX] - ux;
    const wy = flights[g + VX + 1] - uy;
    const wz = flights[g + VX + 2] - uz;
    const dx = flights[g] + flights[g + VX] * otherAge - (flights[f] + ux * age);
    const dy = flights[g + 1] + flights[g + VX + 1] * otherAge - (flights[f + 1] + uy * age);
    const dz = flights[g + 2] + flights[g + VX + 2] * otherAge - (flights[f + 2] + uz * age);
    const reach = flights[f + RADIUS] + flights[g + RADIUS];
    const a = wx * wx + wy * wy + wz * wz;
    const b = dx * wx + dy * wy + dz * wz;
    const c = dx * dx + dy * dy + dz * dz - reach * reach;
    if (!(b < 0 && c > 0) || (encounter.gauge.planar && (dz !== 0 || wz !== 0))) return false;

    const closest = -b / a;
    const x = dx + wx * closest;
    const y = dy + wy * closest;
    const z = dz + wz * closest;
    const room = reach * reach - (x * x + y * y + z * z);
    const root = Math.sqrt(a) * Math.sqrt(room);
    // No less than the encounter's speeds and coordinates.
    const speed = 2 * (Math.abs(ux) + Math.abs(uy) + Math.abs(uz)) + Math.abs(wx) + Math.abs(wy) + Math.abs(wz);
    const far = Math.abs(flights[f]) + Math.abs(flights[f + 1]) + Math.abs(flights[f + 2]);
    const scale = far + Math.abs(dx) + Math.abs(dy) + Math.abs(dz) + reach + speed * (age + otherAge);
    encounter.time = NEVER;
    if (!(room > 0)) return true;
    encounter.delay = c / (root - b);
    encounter.time = reference + encounter.delay;
    encounter.shapeA = encounter.shapeB = 0;
    const isDeep = room > CLEAR * ROUND_OFF * scale * reach && root > CLEAR * DRIFT * speed * scale;
    return isDeep && encounter.time >= clock.now && root > CLEAR * TIME_FUZZ * clock.now * a;
  }
}
