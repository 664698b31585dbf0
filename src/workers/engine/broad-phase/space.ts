import { FIRST_SLOT, NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { ROUND_OFF } from '../geometry/encounter.js';
import { EXTENTS, Figure, MAX } from '../geometry/figure.js';
import { FLIGHT, RADIUS, SINCE, VX, type Bodies } from '../state/bodies.js';
import { TIME_FUZZ, type Clock } from '../state/clock.js';
import { IntList } from '../state/int-list.js';
import { CELL_RANGE, FIT, Grid, ROW } from './grid.js';
import type { Planner } from './plan.js';
import { Tree } from './tree.js';

/** The grid is planned anew after this many bodies were gathered, for each one in the world. */
const WORK_BETWEEN_PLANS = 4000;
const WORK_PER_GATHER = 8;
/** A body that crosses more cells in a step than this, or than an eighth of all bodies, is cheaper in the tree. */
const MOST_CROSSINGS = 64;
/** A box in the tree is made to last for up to this many steps. */
const STEPS_AHEAD = 4;

/**
 * The broad phase. Each body has a territory that it stays in until its `leaving` time: a cell of the grid grown by
 * its radius, or a box in the tree. Only bodies whose territories overlap can meet before one of them leaves.
 */
export class Space {
  /** What the last search found. It may hold more than was asked for, the body itself among them. */
  readonly found = new IntList();
  leaving = new Float64Array(0);
  /** A body's leaf in the tree, or `NONE` if it is in the grid. */
  leaves = new Int32Array(0);
  readonly grid = new Grid();
  private readonly tree = new Tree();
  private readonly bodies: Bodies;
  private readonly clock: Clock;
  private readonly planner: Planner;
  private readonly figure = new Figure();
  private readonly box = new Float64Array(EXTENTS);
  private readonly tight = new Float64Array(EXTENTS);
  private readonly cell = new Int32Array(3);
  private plannedCount = 0;
  private work = 0;

  constructor(bodies: Bodies, clock: Clock, planner: Planner) {
    this.bodies = bodies;
    this.clock = clock;
    this.planner = planner;
  }

  grow(capacity: number): void {
    this.leaving = lengthened(this.leaving, capacity, Infinity);
    this.leaves = lengthened(this.leaves, capacity, NONE);
    this.grid.grow(capacity);
    this.found.reserve(capacity + 1);
  }

  /** Fits the grid to the world if that is due. Returns true if all bodies then have new territories. */
  replan(): boolean {
    const { bodies, plannedCount } = this;
    const settled = bodies.count <= 2 * plannedCount && 4 * bodies.count >= plannedCount;
    if (settled && this.work < WORK_BETWEEN_PLANS * (bodies.count + 64)) return false;
    const plan = this.planner.plan(bodies, this.clock);
    this.plannedCount = bodies.count;
    this.work = 0;
    if (settled && this.grid.resembles(plan)) return false;
    this.grid.adopt(plan);
    for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++) {
      this.remove(slot);
      if (bodies.isAlive(slot)) this.place(slot);
    }
    return true;
  }

  /** Gives a body a territory for its present flight. */
  place(slot: number): void {
    const { flights } = this.bodies;
    const { grid, cell } = this;
    const f = slot * FLIGHT;
    const age = this.clock.now - flights[f + SINCE];
    if (flights[f + RADIUS] > FIT * grid.cell) return this.placeInTree(slot, false);
    for (let k = 0; k < 3; k++) {
      const index = grid.masks[k] === 0 ? 0 : Math.floor((flights[f + k] + flights[f + VX + k] * age) / grid.cell);
      if (Math.abs(index) >= CELL_RANGE) return this.placeInTree(slot, false);
      cell[k] = index;
    }
    if (this.leaves[slot] !== NONE) this.remove(slot);
    grid.put(slot, cell[0], cell[1], cell[2]);
    this.findCrossing(slot);
  }

  remove(slot: number): void {
    this.grid.remove(slot);
    if (this.leaves[slot] !== NONE) this.tree.remove(this.leaves[slot]);
    this.leaves[slot] = NONE;
  }

  /** Moves a body on into its next territory, and finds the neighbours that it gains by that. */
  advance(slot: number): void {
    const { grid, cell } = this;
    if (this.leaves[slot] === NONE && !this.runsAway(slot)) {
      const axis = this.findCrossing(slot);
      const direction = this.bodies.flights[slot * FLIGHT + VX + axis] > 0 ? 1 : -1;
      for (let k = 0; k < 3; k++) cell[k] = grid.rows[slot * ROW + k];
      cell[axis] += direction;
      if (Math.abs(cell[axis]) < CELL_RANGE) {
        grid.put(slot, cell[0], cell[1], cell[2]);
        this.findCrossing(slot);
        return this.gatherAroundCell(slot, axis, direction);
      }
    }
    this.placeInTree(slot, true);
    this.findNeighbours(slot);
  }

  findNeighbours(slot: number): void {
    const leaf = this.leaves[slot];
    if (leaf === NONE) return this.gatherAroundCell(slot, 0, 0);
    for (let i = 0; i < EXTENTS; i++) this.box[i] = this.tree.boxes[leaf * EXTENTS + i];
    this.findInBox(this.box);
    this.work += this.found.length + WORK_PER_GATHER;
  }

  findInBox(box: Float64Array): void {
    this.found.length = 0;
    this.grid.gatherInBox(box, this.found);
    this.tree.gather(box, this.found);
  }

  /** Writes the box that a body fills now, with room for round-off. */
  measure(slot: number, box: Float64Array): void {
    const { flights } = this.bodies;
    const { now } = this.clock;
    const f = slot * FLIGHT;
    let scale = flights[f + RADIUS];
    for (let k = 0; k < 3; k++) scale += Math.abs(flights[f + k]) + Math.abs(flights[f + VX + k]) * now;
    this.figure.load(this.bodies, slot);
    this.figure.extents(box);
    for (let k = 0; k < 3; k++) {
      const centre = flights[f + k] + flights[f + VX + k] * (now - flights[f + SINCE]);
      box[k] += centre - 16 * ROUND_OFF * scale;
      box[MAX + k] += centre + 16 * ROUND_OFF * scale;
    }
  }

  private gatherAroundCell(slot: number, axis: number, direction: number): void {
    const { grid, found, box } = this;
    found.length = 0;
    grid.gatherAround(slot, axis, direction, found);
    if (!this.tree.isEmpty) {
      const reach = this.bodies.flights[slot * FLIGHT + RADIUS] + (0.5 - FIT) * grid.cell;
      for (let k = 0; k < 3; k++) {
        const low = grid.rows[slot * ROW + k] * grid.cell;
        box[k] = grid.masks[k] === 0 ? -Infinity : low - reach;
        box[MAX + k] = grid.masks[k] === 0 ? Infinity : low + grid.cell + reach;
      }
      this.tree.gather(box, found);
    }
    this.work += found.length + WORK_PER_GATHER;
  }

  /** Sets when a body leaves its cell, and returns along which axis. */
  private findCrossing(slot: number): number {
    const { flights } = this.bodies;
    const { rows, masks, cell } = this.grid;
    const f = slot * FLIGHT;
    let soonest = Infinity;
    let axis = 0;
    for (let k = 0; k < 3; k++) {
      const speed = flights[f + VX + k];
      if (speed === 0 || masks[k] === 0) continue;
      const delay = ((rows[slot * ROW + k] + Number(speed > 0)) * cell - flights[f + k]) / speed;
      if (delay >= soonest) continue;
      soonest = delay;
      axis = k;
    }
    this.leaving[slot] = Math.max(this.clock.now, flights[f + SINCE] + soonest);
    return axis;
  }

  private runsAway(slot: number): boolean {
    const { flights, count } = this.bodies;
    const { now, stepStart } = this.clock;
    const f = slot * FLIGHT;
    const speed = Math.abs(flights[f + VX]) + Math.abs(flights[f + VX + 1]) + Math.abs(flights[f + VX + 2]);
    const flown = speed * (now - Math.max(stepStart, flights[f + SINCE]) + Number.EPSILON * now);
    return flown > this.grid.cell * Math.max(MOST_CROSSINGS, count / 8);
  }

  private placeInTree(slot: number, renew: boolean): void {
    const { tight } = this;
    const { flights } = this.bodies;
    this.measure(slot, tight);
    if (renew || !this.holds(this.leaves[slot])) this.claimBox(slot);
    const at = this.leaves[slot] * EXTENTS;
    let soonest = Infinity;
    for (let k = 0; k < 3; k++) {
      const speed = flights[slot * FLIGHT + VX + k];
      const side = speed > 0 ? MAX + k : k;
      if (speed !== 0) soonest = Math.min(soonest, (this.tree.boxes[at + side] - tight[side]) / speed);
    }
    this.leaving[slot] = this.clock.now + soonest;
  }

  private holds(leaf: number): boolean {
    const { boxes } = this.tree;
    let holds = leaf !== NONE;
    for (let k = 0; k < 3; k++) {
      holds &&= boxes[leaf * EXTENTS + k] <= this.tight[k] && boxes[leaf * EXTENTS + MAX + k] >= this.tight[MAX + k];
    }
    return holds;
  }

  /** The longer a flight has lasted, the further ahead it claims, so even the fastest needs few boxes a step. */
  private claimBox(slot: number): void {
    const { box, tight } = this;
    const { flights } = this.bodies;
    const { now, stepStart, stepEnd } = this.clock;
    const f = slot * FLIGHT;
    const speed = Math.max(Math.abs(flights[f + VX]), Math.abs(flights[f + VX + 1]), Math.abs(flights[f + VX + 2]));
    const far = Math.max(Math.abs(tight[0]), Math.abs(tight[1]), Math.abs(tight[2]));
    const lasted = Math.min(now - flights[f + SINCE], STEPS_AHEAD * (stepEnd - stepStart)) + 16 * TIME_FUZZ * now;
    const near = Math.max(this.grid.cell, flights[f + RADIUS] / 8, far / CELL_RANGE);
    const ahead = Math.max(near, speed * lasted);
    for (let k = 0; k < 3; k++) {
      const travel = speed === 0 ? 0 : (flights[f + VX + k] / speed) * ahead;
      const padding = speed === 0 ? 0 : near / 4;
      box[k] = tight[k] - padding + Math.min(0, travel);
      box[MAX + k] = tight[MAX + k] + padding + Math.max(0, travel);
    }
    this.remove(slot);
    this.leaves[slot] = this.tree.insert(slot, box);
  }
}
