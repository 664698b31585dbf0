import { clamp } from '../../../../math/scalar.js';
import { NEVER } from '../../common/clock.js';
import { squaredLength } from '../../common/vector.js';
import { type Constraints, Link, Mover, Row, Start } from './constraints.js';
import { lumpJams } from './jams.js';
import { solveVelocities, warmStart } from './sequential-impulses.js';
import { ShockPropagation } from './shock-propagation.js';
import { ALLOWANCE, SLOP } from './tolerances.js';

/** An island gets this many updates of a row, within the limits on sweeps. A small one is so solved to the end. */
const UPDATES = 4000;
const FEWEST_SWEEPS = 8;
const MOST_SWEEPS = 400;
/** Up to this many rows, an island is small. */
const SMALL = 64;
/** In a large island, these shares of a pair's width: how far it may sink in one tick, and in all. */
const LEEWAY = 0.01;
const DEEPEST = 0.2;
/** The overlap that is left alone between movable bodies there. */
const LARGE_SLOP = 0.005;
/** No body is shifted by more than this share of its width in a tick. */
const MOST_SHIFT = 0.05;
/** A body that would leave this many times faster than anything came is being squeezed out. */
const SQUIRT = 8;
/** Below this share of the fastest, a speed is what the solver left over. */
const LEFT_OVER = 1e-7;

/** Picks velocities that keep the rows of an island apart, and shifts that remove their overlaps. */
export class ContactSolver {
  /** Whether the last island was small, or converged. */
  isExact = true;
  private readonly shock = new ShockPropagation();

  constructor(private readonly constraints: Constraints) {}

  solve(): void {
    const { constraints } = this;
    const { rowCount } = constraints;
    const isSmall = rowCount <= SMALL;
    warmStart(constraints);
    const converged = solveVelocities(constraints, clamp((UPDATES / rowCount) | 0, FEWEST_SWEEPS, MOST_SWEEPS), true);
    this.isExact = isSmall || converged;
    if (!converged && constraints.hasSupport) this.shock.run(constraints, isSmall ? 0 : LEEWAY);
    if (!converged && !constraints.hasMovingSupport) this.#keepEnergy();
    this.#limitSpeeds();
    for (let row = 0; row < rowCount; row++) if (this.#sinksTooFar(row)) return this.#jam();
    this.#shift();
  }

  #jam(): void {
    const { rows, rowCount } = this.constraints;
    lumpJams(this.constraints, (row) => this.#sinksTooFar(row));
    // Impulses that grew against a jam would throw it apart in the next tick.
    for (let row = 0; row < rowCount; row++) {
      rows[row * Row.size + Row.impulse] = Math.min(
        rows[row * Row.size + Row.impulse],
        rows[row * Row.size + Row.mass] * this.constraints.fastest,
      );
      rows.fill(0, row * Row.size + Row.frictionImpulse, row * Row.size + Row.surface);
    }
    this.#shift();
  }

  #sinksTooFar(row: number): boolean {
    const { constraints } = this;
    const { rows } = constraints;
    const excess = constraints.excess(row);
    if (excess <= LEFT_OVER * constraints.fastest) return false;
    const width = rows[row * Row.size + Row.width];
    const room =
      this.isExact || constraints.isSupport(row) ? 0 : DEEPEST * width + Math.min(0, rows[row * Row.size + Row.gap]);
    return (
      excess * constraints.seconds >
      Math.max(room, (this.isExact || constraints.isSupport(row) ? ALLOWANCE / 2 : LEEWAY * 2) * width)
    );
  }

  /** A solve that was cut short may have added energy. If so, all speeds are scaled down until it has not. */
  #keepEnergy(): void {
    const { movers, starts, slots, hasSupport } = this.constraints;
    let before = 0;
    let after = 0;
    let work = 0;
    for (let k = 0; k < 3; k++) {
      const drift = hasSupport ? 0 : this.#meanSpeed(k);
      for (let body = 1; body < slots.length; body++) {
        const mass = 1 / movers[body * Mover.size + Mover.inverseMass];
        const kick = starts[body * Start.size + Start.kick + k];
        const was = starts[body * Start.size + k] + (hasSupport ? 0 : kick - drift);
        const is = movers[body * Mover.size + k] - drift;
        before += mass * was * was;
        after += mass * is * is;
        if (hasSupport) work += mass * is * kick;
      }
    }
    if (after - 2 * work <= before) return;
    const share = (work + Math.sqrt(work * work + after * before)) / after;
    for (let k = 0; k < 3; k++) {
      const drift = hasSupport ? 0 : this.#meanSpeed(k);
      for (let body = 1; body < slots.length; body++)
        movers[body * Mover.size + k] = drift + share * (movers[body * Mover.size + k] - drift);
    }
  }

  /** Of the centre of mass, along an axis. */
  #meanSpeed(axis: number): number {
    const { movers, slots } = this.constraints;
    let mass = 0;
    let momentum = 0;
    for (let body = 1; body < slots.length; body++) {
      mass += 1 / movers[body * Mover.size + Mover.inverseMass];
      momentum += movers[body * Mover.size + axis] / movers[body * Mover.size + Mover.inverseMass];
    }
    return momentum / mass;
  }

  #limitSpeeds(): void {
    const { constraints } = this;
    const { movers, starts, slots, fastest, hasSupport, hasMovingSupport } = constraints;
    for (let body = 1; body < slots.length; body++) {
      const at = body * Mover.size;
      const speed = Math.sqrt(constraints.squaredSpeed(body));
      const most = starts[body * Start.size + Start.maxSpeed];
      const isNone = (hasSupport && speed <= LEFT_OVER * fastest) || (hasMovingSupport && speed > SQUIRT * fastest);
      for (let k = 0; k < 3 && (isNone || speed > most); k++)
        movers[at + k] = isNone ? 0 : (movers[at + k] * most) / speed;
    }
  }

  /** Overlap is removed by position, which adds no speed. */
  #shift(): void {
    const { constraints, isExact } = this;
    const { movers, starts, rows, links, slots, rowCount } = constraints;
    let needsShifts = false;
    for (let row = 0; row < rowCount; row++) {
      const at = row * Row.size;
      const isSupport = constraints.isSupport(row);
      const slop = (isExact || isSupport ? SLOP : LARGE_SLOP) * rows[at + Row.width];
      const gap = isSupport ? Math.min(rows[at + Row.gap], constraints.finalGap(row)) : constraints.finalGap(row);
      rows[at + Row.shortfall] = links[row * Link.size + Link.crushes] === 1 ? -NEVER : -gap - slop;
      needsShifts ||= rows[at + Row.shortfall] > slop / 2;
    }
    if (!needsShifts) return;
    for (let left = rowCount <= SMALL ? 32 : 3; left > 0; left--)
      for (let row = 0; row < rowCount; row++) this.#makeRoom(row, NEVER);
    for (let body = 1; body < slots.length; body++) {
      const at = body * Mover.size + Mover.shift;
      const share = (MOST_SHIFT * starts[body * Start.size + Start.width]) / Math.sqrt(squaredLength(movers, at));
      for (let k = 0; k < 3 && share < 1; k++) movers[at + k] *= share;
    }
    // Whatever else is left over, no shift goes into a support.
    for (let left = 4; left > 0; left--)
      for (let row = 0; row < rowCount; row++) if (constraints.isSupport(row)) this.#makeRoom(row, 0);
  }

  #makeRoom(row: number, most: number): void {
    const { constraints } = this;
    const short =
      Math.min(most, constraints.rows[row * Row.size + Row.shortfall]) - constraints.along(row, Mover.shift);
    if (short <= 0) return;
    const a = constraints.links[row * Link.size + Link.a];
    const b = constraints.links[row * Link.size + Link.b];
    const each = a === 0 || b === 0 ? short : short / 2;
    if (a !== 0) constraints.nudge(a, Mover.shift, row, -each);
    if (b !== 0) constraints.nudge(b, Mover.shift, row, each);
  }
}
