import { clamp } from '../../../math/scalar.js';
import { FIRST_SLOT, NONE, SLOT_BITS } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { ROUND_OFF } from '../geometry/encounter.js';
import { EXTENTS, Figure, MAX } from '../geometry/figure.js';
import { FLIGHT, RADIUS, SINCE, VX, type Bodies } from '../state/bodies.js';
import { FOR_EVER, NEVER, TIME_FUZZ, type Clock } from '../state/clock.js';
import { IntList } from '../state/int-list.js';
import { CELL_RANGE, FIT, Grid, ROW, SIDE } from './grid.js';
import type { Planner } from './plan.js';
import { AROUND } from './stencils.js';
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
 * half a cell, or a box in the tree. Only bodies whose territories overlap can meet before one of them leaves.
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
  private readonly delays = new Float64Array(3);
  private readonly walls: Figure;
  /** The cells whose bodies cannot touch a wall, laid out like a box. */
  private readonly inland = new Int32Array(EXTENTS);
  private plannedCount = 0;
  private work = 0;

  constructor(bodies: Bodies, clock: Clock, walls: Figure, planner: Planner) {
    this.walls = walls;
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
    this.chartWalls();
    for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++) {
      this.remove(slot);
      if (bodies.isAlive(slot)) this.place(slot);
    }
    return true;
  }

  /** Gives a body a territory for its present flight. */
  place(slot: number): void {
    const { flights } = this.bodies;
    const { grid } = this;
    const { cell, masks } = grid;
    const f = slot * FLIGHT;
    const age = this.clock.now - flights[f + SINCE];
    const x = masks[0] === 0 ? 0 : Math.floor((flights[f] + flights[f + VX] * age) / cell);
    const y = masks[1] === 0 ? 0 : Math.floor((flights[f + 1] + flights[f + VX + 1] * age) / cell);
    const z = masks[2] === 0 ? 0 : Math.floor((flights[f + 2] + flights[f + VX + 2] * age) / cell);
    const inRange = Math.abs(x) < CELL_RANGE && Math.abs(y) < CELL_RANGE && Math.abs(z) < CELL_RANGE;
    if (!inRange || flights[f + RADIUS] > FIT * cell) return this.#placeInTree(slot, false);
    if (this.leaves[slot] !== NONE) this.remove(slot);
    grid.put(slot, x | 0, y | 0, z | 0);
    this.#findCrossing(slot);
  }

  remove(slot: number): void {
    this.grid.remove(slot);
    if (this.leaves[slot] !== NONE) this.tree.remove(this.leaves[slot]);
    this.leaves[slot] = NONE;
  }

  /** As `advance`, ahead of its time. Returns false unless the body is within its next cell's territory already. */
  advanceEarly(slot: number): boolean {
    const { flights } = this.bodies;
    const { grid } = this;
    const f = slot * FLIGHT;
    const speed = Math.abs(flights[f + VX + (grid.rows[slot * ROW + SIDE] >> 1)]);
    const distance = speed * (this.leaving[slot] * (1 + TIME_FUZZ) - this.clock.now);
    return this.leaves[slot] === NONE && distance + flights[f + RADIUS] < FIT * grid.cell && this.#enterNextCell(slot);
  }

  /** Moves a body on into its next territory, and finds the neighbours that it gains by that. */
  advance(slot: number): void {
    if (this.leaves[slot] === NONE && !this.#runsAway(slot) && this.#enterNextCell(slot)) return;
    this.#placeInTree(slot, true);
    this.findNeighbours(slot);
  }

  /** Whether a body's territory is clear of the walls. False is always safe. */
  isInland(slot: number): boolean {
    const { rows } = this.grid;
    const { inland } = this;
    const row = (slot & SLOT_BITS) * ROW;
    const x = (rows[row] - inland[0]) | (inland[MAX] - rows[row]);
    const y = (rows[row + 1] - inland[1]) | (inland[MAX + 1] - rows[row + 1]);
    const z = (rows[row + 2] - inland[2]) | (inland[MAX + 2] - rows[row + 2]);
    return (x | y | z) >= 0 && this.leaves[slot] === NONE;
  }

  /** To be called when the walls have changed. */
  chartWalls(): void {
    const { walls, inland, grid } = this;
    for (let k = 0; k < 3; k++) {
      const open = 2 * k >= walls.count;
      const low = grid.masks[k] === 0 ? Infinity : Math.ceil(walls.planes[2 * k] / grid.cell + 0.5);
      const high = Math.floor(walls.planes[2 * k + 1] / grid.cell - 1.5);
      inland[k] = open ? -CELL_RANGE : clamp(low, -CELL_RANGE, CELL_RANGE);
      inland[MAX + k] = open ? CELL_RANGE : clamp(high, -CELL_RANGE, CELL_RANGE);
    }
  }

  /** For when every body looks: of two in the grid only one finds the other, and those in the tree find all. */
  findShareOfNeighbours(slot: number): void {
    if (this.leaves[slot] !== NONE) return this.findNeighbours(slot);
    this.grid.gatherHalf(slot, this.found);
    this.work += this.found.length + WORK_PER_GATHER;
  }

  findNeighbours(slot: number): void {
    const leaf = this.leaves[slot];
    if (leaf === NONE) return this.#gatherAroundCell(slot, AROUND);
    for (let i = 0; i < EXTENTS; i++) this.box[i] = this.tree.boxes[leaf * EXTENTS + i];
    this.findInBox(this.box);
    this.work += this.found.length + WORK_PER_GATHER;
  }

  findInBox(box: Float64Array): void {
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

  #enterNextCell(slot: number): boolean {
    const side = this.grid.rows[slot * ROW + SIDE];
    if (!this.grid.moveOn(slot)) return false;
    this.#findCrossing(slot);
    this.#gatherAroundCell(slot, side);
    return true;
  }

  #gatherAroundCell(slot: number, stencil: number): void {
    const { found } = this;
    this.grid.gatherAround(slot, stencil, found);
    if (!this.tree.isEmpty) this.#gatherFromTree(slot);
    this.work += found.length + WORK_PER_GATHER;
  }

  /** Adds those in the tree whose boxes the body touches before it leaves its cell. */
  #gatherFromTree(slot: number): void {
    const { flights } = this.bodies;
    const { now } = this.clock;
    const { box } = this;
    const f = slot * FLIGHT;
    const half = Math.min(this.leaving[slot] - now, FOR_EVER) / 2;
    const radius = flights[f + RADIUS] + (0.5 - FIT) * this.grid.cell;
    for (let k = 0; k < 3; k++) {
      const speed = flights[f + VX + k];
      const start = flights[f + k] + speed * (now - flights[f + SINCE]);
      const reach = radius + 16 * ROUND_OFF * (Math.abs(start) + Math.abs(speed) * now);
      box[k] = start + (speed - Math.abs(speed)) * half - reach;
      box[MAX + k] = start + (speed + Math.abs(speed)) * half + reach;
    }
    this.tree.gather(box, this.found);
  }

  /** Sets when a body leaves its cell, and by which side. Signs are coin tosses, so nothing branches on them. */
  #findCrossing(slot: number): void {
    const { flights } = this.bodies;
    const { rows, masks, cell } = this.grid;
    const { delays } = this;
    const f = (slot & SLOT_BITS) * FLIGHT;
    const row = (slot & SLOT_BITS) * ROW;
    const vx = flights[f + VX];
    const vy = flights[f + VX + 1];
    const vz = flights[f + VX + 2];
    delays[0] = vx === 0 || masks[0] === 0 ? NEVER : ((rows[row] + Number(vx > 0)) * cell - flights[f]) / vx;
    delays[1] = vy === 0 || masks[1] === 0 ? NEVER : ((rows[row + 1] + Number(vy > 0)) * cell - flights[f + 1]) / vy;
    delays[2] = vz === 0 || masks[2] === 0 ? NEVER : ((rows[row + 2] + Number(vz > 0)) * cell - flights[f + 2]) / vz;
    const flat = Number(delays[1] < delays[0]);
    const axis = flat + (2 - flat) * Number(delays[2] < delays[flat]);
    const leaving = flights[f + SINCE] + delays[axis];
    rows[row + SIDE] = 2 * axis + Number(flights[f + VX + axis] > 0);
    this.leaving[slot] = leaving < this.clock.now ? this.clock.now : leaving;
  }

  #runsAway(slot: number): boolean {
    const { flights, count } = this.bodies;
    const { now, stepStart } = this.clock;
    const f = slot * FLIGHT;
    const speed = Math.abs(flights[f + VX]) + Math.abs(flights[f + VX + 1]) + Math.abs(flights[f + VX + 2]);
    const most = this.grid.cell * Math.max(MOST_CROSSINGS, count >> 3);
    const blur = Number.EPSILON * now;
    return speed * (now - stepStart + blur) > most && speed * (now - flights[f + SINCE] + blur) > most;
  }

  #placeInTree(slot: number, renew: boolean): void {
    const { tight } = this;
    const { flights } = this.bodies;
    this.measure(slot, tight);
    if (renew || !this.#holds(this.leaves[slot])) this.#claimBox(slot);
    const at = this.leaves[slot] * EXTENTS;
    let soonest = Infinity;
    for (let k = 0; k < 3; k++) {
      const speed = flights[slot * FLIGHT + VX + k];
      const side = speed > 0 ? MAX + k : k;
      if (speed !== 0) soonest = Math.min(soonest, (this.tree.boxes[at + side] - tight[side]) / speed);
    }
    this.leaving[slot] = this.clock.now + soonest;
  }

  #holds(leaf: number): boolean {
    const { boxes } = this.tree;
    let holds = leaf !== NONE;
    for (let k = 0; k < 3; k++) {
      holds &&= boxes[leaf * EXTENTS + k] <= this.tight[k] && boxes[leaf * EXTENTS + MAX + k] >= this.tight[MAX + k];
    }
    return holds;
  }

  /** The longer a flight has lasted, the further ahead it claims, so even the fastest needs few boxes a step. */
  #claimBox(slot: number): void {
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
