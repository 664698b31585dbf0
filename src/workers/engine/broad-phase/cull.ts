import { SLOT_BITS } from '../../../protocol/layout.js';
import { coasted, SINCE, travelled, VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Environment } from '../bodies/environment.js';
import type { Budget } from '../common/budget.js';
import { FOR_EVER, type Span } from '../common/clock.js';
import type { IntList } from '../common/int-list.js';
import { highestRise, timeToRise } from '../common/parabola.js';
import { ROUND_OFF } from '../common/round-off.js';
import { Vector } from '../common/vector.js';

/** Bounding spheres are taken this much larger, so that round-off never hides a contact. */
export const GENEROUS = 1.001;
/** A body's place is uncertain by its speed times this share of the time. It is added as a square, so it is ample. */
export const BLUR = 512 * ROUND_OFF;
/** How many times the cull closes in on a pair that falls unequally. Stopping early only keeps more. */
const STEPS = 4;

/** The bounding-sphere cull: cheap tests that spare most pairs the exact ones. */
export class Cull {
  /** For each body that was last kept: the seconds from `span.from` before which it cannot touch. */
  delays = new Float64Array(256);
  private readonly position = new Vector();
  private readonly velocity = new Vector();
  private readonly acceleration = new Vector();

  constructor(
    private readonly bodies: Bodies,
    private readonly environment: Environment,
    private readonly budget: Budget,
    /** Where the bodies that look are kept. */
    private readonly subjects: Bodies = bodies,
  ) {}

  /** Keeps those of the other bodies that may touch this one within a span. */
  keepApproaching(slot: number, span: Span, others: IntList): void {
    const { data, length } = others;
    this.budget.spend(length);
    if (length > this.delays.length) this.delays = new Float64Array(2 * length);
    if (this.bodies.hasGravity) return this.#keepFalling(slot, span, others);
    const { delays } = this;
    const { trajectories: rows } = this.bodies;
    const { trajectories: own } = this.subjects;
    const { from: now } = span;
    const seconds = Math.min(span.until - now, FOR_EVER);
    const f = (slot & SLOT_BITS) * TRAJECTORY;
    const age = now - own[f + SINCE];
    const vx = own[f + VELOCITY];
    const vy = own[f + VELOCITY + 1];
    const vz = own[f + VELOCITY + 2];
    const x = coasted(own[f], vx, age);
    const y = coasted(own[f + 1], vy, age);
    const z = coasted(own[f + 2], vz, age);
    const travel = (Math.abs(vx) + Math.abs(vy) + Math.abs(vz)) * now;
    const radius = own[f + RADIUS] + 32 * ROUND_OFF * (Math.abs(x) + Math.abs(y) + Math.abs(z) + travel);
    const blur = BLUR * now * BLUR * now;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = data[i];
      const g = (other & SLOT_BITS) * TRAJECTORY;
      const otherAge = now - rows[g + SINCE];
      const dx = coasted(rows[g], rows[g + VELOCITY], otherAge) - x;
      const dy = coasted(rows[g + 1], rows[g + VELOCITY + 1], otherAge) - y;
      const dz = coasted(rows[g + 2], rows[g + VELOCITY + 2], otherAge) - z;
      const wx = rows[g + VELOCITY] - vx;
      const wy = rows[g + VELOCITY + 1] - vy;
      const wz = rows[g + VELOCITY + 2] - vz;
      const reach = radius + rows[g + RADIUS];
      const a = wx * wx + wy * wy + wz * wz;
      const along = dx * wx + dy * wy + dz * wz;
      const c = (dx * dx + dy * dy + dz * dz) * (1 - ROUND_OFF) - (reach * reach * GENEROUS + a * blur);
      // The discriminant is −ac for bodies that draw apart.
      const closing = (Math.abs(along) - along) / 2;
      const discriminant = closing * closing - a * c;
      if (discriminant < 0) continue;
      const delay = c / (Math.sqrt(discriminant) + closing);
      data[kept] = other;
      delays[kept] = delay;
      kept = (kept + (Number(delay <= seconds) & Number(other !== slot))) | 0;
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

  /** Whether a body may reach a wall within a span. */
  nearsBounds(slot: number, span: Span): boolean {
    const { subjects } = this;
    const { planes, wallCount } = this.environment;
    const f = slot * TRAJECTORY;
    const radius = subjects.trajectories[f + RADIUS] * GENEROUS;
    const until = span.until < FOR_EVER ? span.until : FOR_EVER;
    const seconds = (until - span.from + 16 * ROUND_OFF * until) * GENEROUS;
    for (let k = 0; 2 * k < wallCount; k++) {
      const start = subjects.coordinate(slot, k, span.from);
      const speed = subjects.speed(slot, k, span.from);
      const acceleration = subjects.acceleration(slot, k);
      const reach = radius + 16 * ROUND_OFF * (Math.abs(start) + Math.abs(subjects.trajectories[f + k]));
      if (start - highestRise(-speed, -acceleration, seconds) - reach <= planes[2 * k]) return true;
      if (start + highestRise(speed, acceleration, seconds) + reach >= planes[2 * k + 1]) return true;
    }
    return false;
  }

  /** By conservative advancement, which is exact for no pair but safe for all. */
  #keepFalling(slot: number, span: Span, others: IntList): void {
    const { position, velocity, acceleration, delays } = this;
    const { trajectories: rows, falls, gravity } = this.bodies;
    const { data, length } = others;
    const { from: now } = span;
    const seconds = Math.min(span.until - now, FOR_EVER);
    this.subjects.readMotion(slot, span, position, velocity, acceleration);
    const { x, y, z } = position;
    const radius =
      this.subjects.trajectories[slot * TRAJECTORY + RADIUS] +
      32 * ROUND_OFF * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = data[i];
      if (other === slot) continue;
      const g = (other & SLOT_BITS) * TRAJECTORY;
      const age = now - rows[g + SINCE];
      const fall = falls[other];
      const dx = travelled(rows[g], rows[g + VELOCITY], fall * gravity[0], age) - x;
      const dy = travelled(rows[g + 1], rows[g + VELOCITY + 1], fall * gravity[1], age) - y;
      const dz = travelled(rows[g + 2], rows[g + VELOCITY + 2], fall * gravity[2], age) - z;
      const wx = rows[g + VELOCITY] + fall * gravity[0] * age - velocity.x;
      const wy = rows[g + VELOCITY + 1] + fall * gravity[1] * age - velocity.y;
      const wz = rows[g + VELOCITY + 2] + fall * gravity[2] * age - velocity.z;
      const ax = fall * gravity[0] - acceleration.x;
      const ay = fall * gravity[1] - acceleration.y;
      const az = fall * gravity[2] - acceleration.z;
      const reach = (radius + rows[g + RADIUS]) * GENEROUS + BLUR * now * (Math.abs(wx) + Math.abs(wy) + Math.abs(wz));
      let delay = 0;
      for (let step = 0; step < STEPS && delay <= seconds; step++) {
        const px = travelled(dx, wx, ax, delay);
        const py = travelled(dy, wy, ay, delay);
        const pz = travelled(dz, wz, az, delay);
        const distance = Math.sqrt(px * px + py * py + pz * pz);
        if (distance <= reach) break;
        const pull = -(px * ax + py * ay + pz * az);
        delay += timeToRise((distance - reach) * distance, pull * delay - (px * wx + py * wy + pz * wz), pull);
      }
      data[kept] = other;
      delays[kept] = delay;
      if (delay <= seconds) kept++;
    }
    others.length = kept;
  }
}
