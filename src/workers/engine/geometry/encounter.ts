import { WALL } from '../geometry/solid.js';
import { BOUNDS_SLOT, NONE, SLOT_BITS } from '../../../protocol/layout.js';
import { ShapeType } from '../../../protocol/shape-records.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { FLIGHT, RADIUS, SINCE, VX, type Bodies } from '../state/bodies.js';
import { SHAPE_TEST, type Budget } from '../state/budget.js';
import { TIME_FUZZ, type Clock } from '../state/clock.js';
import { Figure } from './figure.js';
import { Gauge } from './gauge.js';
import { pairingOf } from './pairings.js';
import { Vector } from './vector.js';

/** Overlaps of up to this share of the coordinates are round-off. */
export const ROUND_OFF = 64 * Number.EPSILON;
/** An approach of up to this share of the speeds is round-off. */
export const DRIFT = 16 * Number.EPSILON;

// What counts as a contact for `findContact`.
/** A path that presses into the other body. */
export const PRESSING = 0;
/** Any overlap that is not over yet, or that begins now. */
export const ANY_OVERLAP = 1;
/** Any overlap that is not over yet, however briefly it lasted. */
export const NEW_OVERLAP = 2;

/**
 * The geometry of two bodies in straight flight. A prediction is made from the later of their last events, never
 * from the present, so it has the same bits whenever the broad phase happens to ask for it.
 */
export class Encounter {
  readonly gauge = new Gauge();
  readonly walls = new Figure();
  /** The older body, and the younger one or the bounds. */
  a: number = NONE;
  b: number = NONE;
  figureA = new Figure();
  figureB = this.walls;
  /** The time that `origin` (a's position) and `offset` (from there to b's) stand for. */
  reference = 0;
  readonly origin = new Vector();
  readonly offset = new Vector();
  /** A distance below which the bodies are taken to touch. It covers the rounding of times as well. */
  slack = 0;
  /** The least approach speed that is not round-off. */
  drift = 0;

  // Results.
  shapeA = 0;
  shapeB = 0;
  /** From `reference` until the contact. */
  delay = 0;
  /** The world time of the contact, or of the parting. */
  time = 0;
  /** The approach speed along `gauge.normal`; negative if they draw apart. */
  speed = 0;
  readonly point = new Vector();

  private readonly bodies: Bodies;
  private readonly clock: Clock;
  private readonly budget: Budget;
  private spare = new Figure();
  private readonly intervals = createPacket();

  constructor(bodies: Bodies, clock: Clock, budget: Budget) {
    this.bodies = bodies;
    this.clock = clock;
    this.budget = budget;
  }

  loadFlights(one: number, other: number): void {
    const { flights } = this.bodies;
    this.reference = Math.max(flights[one * FLIGHT + SINCE], flights[other * FLIGHT + SINCE]);
    this.#load(one, other);
  }

  loadNow(one: number, other: number): void {
    this.reference = this.clock.now;
    this.#load(one, other);
  }

  /** As `loadNow`, but all stands still except the first body, which goes along `way`. Delays are shares of that. */
  loadStill(mover: number, other: number, way: Vector): void {
    this.loadNow(mover, other);
    this.gauge.velocity.copy(way);
    if (this.a === mover) this.gauge.velocity.negate();
    this.drift = this.gauge.margin;
  }

  /** Finds the shapes that meet first, or again when their contact `isDue`. `measure` then gives the normal. */
  findContact(what: number, isDue = false): boolean {
    const { gauge, reference, figureA, figureB } = this;
    const { now } = this.clock;
    let best = Infinity;
    let bestA = 0;
    let bestB = 0;
    for (let i = 0; i < figureA.count; i++) {
      for (let j = 0; j < figureB.count; j++) {
        if (!this.#sweepDeep(i, j) || gauge.exit <= 0) continue;
        const over = reference + gauge.exit <= now + 2 * TIME_FUZZ * now;
        if (over && what === NEW_OVERLAP && !isDue) continue;
        const deepFrom = gauge.enter;
        gauge.shrink = 0;
        this.delay = Math.max(0, this.#sweep() ? gauge.enter : deepFrom);
        if (this.delay >= best || (over && reference + this.delay < now)) continue;
        if (what === PRESSING) {
          this.measure();
          if (this.speed <= this.drift) continue;
        }
        best = this.delay;
        bestA = i;
        bestB = j;
      }
    }
    this.shapeA = bestA;
    this.shapeB = bestB;
    this.time = Math.max(now, reference + best);
    this.delay = reference + best < now && what !== PRESSING ? now - reference : best;
    return best < Infinity;
  }

  /** Sets `time` and `delay` to when no shapes overlap any more: for the first time from now on, or `forGood`. */
  findParting(forGood: boolean): void {
    const { gauge, intervals, reference, figureA, figureB } = this;
    intervals.length = 0;
    for (let i = 0; i < figureA.count; i++) {
      for (let j = 0; j < figureB.count; j++) {
        if (!this.#sweepDeep(i, j)) continue;
        const at = reserve(intervals, 2);
        intervals.data[at + 1] = gauge.exit;
        gauge.shrink = 0;
        if (this.#sweep()) intervals.data[at + 1] = gauge.exit;
        // Grown shapes bridge the seam between two that touch.
        gauge.shrink = -this.slack;
        intervals.data[at] = this.#sweep() && !forGood ? gauge.enter : -Infinity;
      }
    }
    const { data, length } = intervals;
    const present = this.clock.now - reference;
    let end = present;
    for (let at = 0; at < length; at += 2) {
      if (data[at] > end || data[at + 1] <= end) continue;
      end = data[at + 1];
      at = -2;
    }
    this.delay = end;
    this.time = end > present ? Math.max(this.clock.now, reference + end) : this.clock.now;
  }

  /** Measures the shapes that overlap most or are nearest, at `reference`. */
  findClosest(): void {
    const { gauge, figureA, figureB } = this;
    let least = Infinity;
    let bestA = 0;
    let bestB = 0;
    this.delay = 0;
    for (let i = 0; i < figureA.count; i++) {
      for (let j = 0; j < figureB.count; j++) {
        const a = figureA.solids[i];
        const b = figureB.solids[j];
        this.#select(i, j);
        const atLeast = Math.sqrt(gauge.offset.dot(gauge.offset)) - a.radius - b.radius;
        if (b.type !== WALL && atLeast > Math.max(least, 0)) continue;
        pairingOf(a, b).separate(a, b, gauge);
        if (gauge.gap >= least) continue;
        least = gauge.gap;
        bestA = i;
        bestB = j;
      }
    }
    this.shapeA = bestA;
    this.shapeB = bestB;
    this.measure();
  }

  /** Whether the bodies overlap by more than round-off at `reference`. If so, the deepest shapes are measured. */
  overlapsDeeply(): boolean {
    this.findClosest();
    return this.gauge.gap < -this.slack;
  }

  /** Sets the gap, normal and approach speed of the chosen shapes, `delay` after `reference`. */
  measure(): void {
    const { gauge, delay } = this;
    const { offset, velocity, normal, ties } = gauge;
    const a = this.figureA.solids[this.shapeA];
    const b = this.figureB.solids[this.shapeB];
    this.#select(this.shapeA, this.shapeB);
    offset.x += velocity.x * delay;
    offset.y += velocity.y * delay;
    offset.z += velocity.z * delay;
    pairingOf(a, b).separate(a, b, gauge);
    this.speed = -(velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z);
    // Of equally true normals take the gentlest: a path that does not press along every one of them only slides.
    for (let at = 3; at < 3 * gauge.tieCount; at += 3) {
      const speed = -(velocity.x * ties[at] + velocity.y * ties[at + 1] + velocity.z * ties[at + 2]);
      if (speed >= this.speed) continue;
      this.speed = speed;
      normal.read(ties, at);
    }
  }

  /** After `measure`, sets `point` in world space. */
  locate(): void {
    const { gauge, point, origin, delay } = this;
    const { flights } = this.bodies;
    const a = this.figureA.solids[this.shapeA];
    const b = this.figureB.solids[this.shapeB];
    const f = this.a * FLIGHT + VX;
    pairingOf(a, b).locate(a, b, gauge);
    point.x = origin.x + flights[f] * delay + (a.centre.x + gauge.point.x);
    point.y = origin.y + flights[f + 1] * delay + (a.centre.y + gauge.point.y);
    point.z = origin.z + flights[f + 2] * delay + (a.centre.z + gauge.point.z);
  }

  /** Sweeps two shapes as they are, and chooses them. */
  sweepExactly(i: number, j: number): boolean {
    this.#select(i, j);
    this.gauge.shrink = 0;
    return this.#sweep();
  }

  /** Decides whether two shapes ever overlap by more than round-off, and chooses them. */
  #sweepDeep(i: number, j: number): boolean {
    this.#select(i, j);
    this.gauge.shrink = this.gauge.margin;
    return this.#sweep();
  }

  #sweep(): boolean {
    const a = this.figureA.solids[this.shapeA];
    const b = this.figureB.solids[this.shapeB];
    return pairingOf(a, b).sweep(a, b, this.gauge);
  }

  #select(i: number, j: number): void {
    const { offset } = this.gauge;
    const a = this.figureA.solids[i].centre;
    const b = this.figureB.solids[j].centre;
    this.shapeA = i;
    this.shapeB = j;
    offset.x = this.offset.x + (b.x - a.x);
    offset.y = this.offset.y + (b.y - a.y);
    offset.z = this.offset.z + (b.z - a.z);
  }

  #load(one: number, other: number): void {
    const { bodies, origin, offset, gauge, reference } = this;
    const { flights, ids } = bodies;
    const inOrder = other === BOUNDS_SLOT || (one !== BOUNDS_SLOT && ids[one] < ids[other]);
    const a = (this.a = inOrder ? one : other);
    const b = (this.b = inOrder ? other : one);
    this.#loadFigures(a, b);
    this.budget.spend(SHAPE_TEST * this.figureA.count * this.figureB.count);

    const fa = (a & SLOT_BITS) * FLIGHT;
    const fb = (b & SLOT_BITS) * FLIGHT;
    const ageA = reference - flights[fa + SINCE];
    const ageB = reference - flights[fb + SINCE];
    const ux = flights[fa + VX];
    const uy = flights[fa + VX + 1];
    const uz = flights[fa + VX + 2];
    const vx = flights[fb + VX];
    const vy = flights[fb + VX + 1];
    const vz = flights[fb + VX + 2];
    origin.x = flights[fa] + ux * ageA;
    origin.y = flights[fa + 1] + uy * ageA;
    origin.z = flights[fa + 2] + uz * ageA;
    offset.x = flights[fb] + vx * ageB - origin.x;
    offset.y = flights[fb + 1] + vy * ageB - origin.y;
    offset.z = flights[fb + 2] + vz * ageB - origin.z;
    gauge.velocity.x = vx - ux;
    gauge.velocity.y = vy - uy;
    gauge.velocity.z = vz - uz;

    // Squares, as the branches of `Math.max` would be coin tosses here.
    const speedA = ux * ux + uy * uy + uz * uz;
    const speedB = vx * vx + vy * vy + vz * vz;
    const sizeA = flights[fa + RADIUS] * flights[fa + RADIUS] + speedA * ageA * ageA;
    const sizeB = flights[fb + RADIUS] * flights[fb + RADIUS] + speedB * ageB * ageB;
    const farA = flights[fa] * flights[fa] + flights[fa + 1] * flights[fa + 1] + flights[fa + 2] * flights[fa + 2];
    const farB = flights[fb] * flights[fb] + flights[fb + 1] * flights[fb + 1] + flights[fb + 2] * flights[fb + 2];
    const farthest = (farA + sizeA + farB + sizeB + Math.abs(farA + sizeA - (farB + sizeB))) / 2;
    const closing = Math.abs(vx - ux) + Math.abs(vy - uy) + Math.abs(vz - uz);
    gauge.margin = ROUND_OFF * Math.sqrt(farthest);
    gauge.seed = Math.imul(ids[a] | 0, 0x9e3779b1) ^ Math.imul(ids[b] | 0, 0x7feb352d);
    this.slack = gauge.margin + 2 * TIME_FUZZ * closing * reference;
    this.drift = DRIFT * (Math.sqrt(speedA) + Math.sqrt(speedB));
  }

  #loadFigures(a: number, b: number): void {
    // One body is tested against many in a row, on either side.
    if (this.spare.slot === a || this.figureA.slot === b) {
      const { spare } = this;
      this.spare = this.figureA;
      this.figureA = spare;
    }
    this.figureA.load(this.bodies, a);
    this.figureB = b === BOUNDS_SLOT ? this.walls : this.spare;
    if (b !== BOUNDS_SLOT) this.spare.load(this.bodies, b);
  }
}
