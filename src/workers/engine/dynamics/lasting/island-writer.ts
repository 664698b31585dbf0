import { ContactRecord, NONE, SLOT_BITS } from '../../../../protocol/layout.js';
import { SINCE, VELOCITY } from '../../../../protocol/trajectory.js';
import type { Attachments } from '../../bodies/attachments.js';
import { type Bodies, TRAJECTORY } from '../../bodies/bodies.js';
import type { Changes } from '../../bodies/changes.js';
import { BALL, SPINS, SUPPORTED } from '../../bodies/flags.js';
import { Material, type PairRules } from '../../bodies/pair-rules.js';
import { CRUSHING, type PairTable, UNHOOKED } from '../../bodies/pair-table.js';
import { type Clock, NEVER } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { ROUND_OFF } from '../../common/round-off.js';
import { squaredLength } from '../../common/vector.js';
import { HIT, type Reporter } from '../reporter.js';
import { type Constraints, Detail, Start, Surface } from './constraints.js';
import type { ContactSolver } from './contact-solver.js';
import { type ContactTable, EXACT, Place, TOUCHING } from './contact-table.js';
import { type Islands, Rest } from './islands.js';
import { type LinearSystem, Row, Unknown } from './linear-system.js';
import type { Places } from './places.js';
import { ALLOWANCE, REACH, SLOP, SOLVABLE } from './tolerances.js';
import type { TouchReporter } from './touch-reporter.js';

/** An island sleeps once all its bodies have been still for this many seconds. */
const SLEEP_AFTER = 0.5;
/** If its overlaps are still being removed, it waits this long. */
const SLEEP_ANYWAY = 4;
/** A body is still below these widths a second: in an island that was solved to the end, and in one that was not. */
const STILL = 1e-3;
const NEARLY_STILL = 0.05;

// What the rows have shown of a body.
const PRESSED = 1;
const TOUCHED = 2;

export interface IslandWriterNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly pairs: PairTable;
  readonly rules: PairRules;
  readonly changes: Changes;
  readonly table: ContactTable;
  readonly touches: TouchReporter;
  readonly islands: Islands;
  readonly places: Places;
  readonly reporter: Reporter;
  readonly clock: Clock;
}

/** Puts solved constraints into effect: starts and ends contacts, commits the bodies, and lets them sleep. */
export class IslandWriter {
  private readonly marks = new IntList();
  /** The touching pairs of balls. */
  private readonly turned = new IntList();
  private readonly material = new Material();
  /** The deepest overlap, as a share of its width. */
  private deepest = NaN;

  constructor(
    private readonly needs: IslandWriterNeeds,
    private readonly constraints: Constraints,
  ) {}

  /** Only at a tick's start do contacts end and islands sleep. */
  write(isTick: boolean, solver: ContactSolver): void {
    const { marks } = this;
    const { slots, system } = this.constraints;
    marks.reserve(slots.data.length);
    for (let body = 0; body < slots.length; body++) marks.data[body] = 0;
    this.deepest = this.turned.length = 0;
    if (isTick) this.#keepFriction();
    const isRoutine = !solver.isExact && solver.crushing.size === 0;
    const end = isRoutine ? this.constraints.firstBallRow : system.rowCount;
    for (let row = 0; row < end;) row = this.#writeContact(row, isTick, solver);
    if (end < system.rowCount) this.#writeBallRows(solver);
    this.needs.touches.turned(this.turned);
    const sleeps = isTick && this.#noteStillness(solver.isExact);
    for (let body = 1; body < slots.length; body++) this.#writeBody(body, isTick, sleeps, solver.shifts);
  }

  /** Takes the first row of a contact, and returns that of the next. */
  #writeContact(first: number, isTick: boolean, { isExact, crushing }: ContactSolver): number {
    const { table, touches } = this.needs;
    const { flags } = this.needs.bodies;
    const { system, details, contacts, fastest } = this.constraints;
    const { rows, ends } = system;
    const contact = contacts.data[first];
    const end = first + table.counts[contact];
    let pressing: number = NONE;
    let marks = 0;
    let stays = false;
    for (let row = first; row < end; row++) {
      const at = row * Detail.size;
      const width = details[at + Detail.width];
      const gap = details[at + Detail.gap];
      const impulse = rows[row * Row.size + Row.impulse];
      if (impulse > 0) marks = PRESSED;
      // Of two floors that are flush, the solver may let one bear all.
      const leans =
        isExact &&
        Math.max(gap, details[at + Detail.finalGap]) <= SLOP * width &&
        details[at + Detail.approach] > ROUND_OFF * fastest;
      if (pressing === NONE && (impulse > 0 || leans)) pressing = row;
      stays ||= details[at + Detail.finalGap] <= (isExact ? REACH : SOLVABLE) * width;
      if (-gap > this.deepest * width) this.deepest = -gap / width;
      if (isTick) table.places[row - first][contact * Place.size + Place.impulse] = impulse;
    }
    if (isTick) table.set(contact, EXACT, isExact);
    if (pressing !== NONE && !table.has(contact, TOUCHING)) this.#start(contact, pressing, pressing - first);
    else if (isTick && pressing === NONE && !stays) touches.end(contact);
    if (crushing.size > 0 && crushing.has(contact)) this.#crush(contact);
    if (table.has(contact, TOUCHING)) {
      marks |= TOUCHED;
      if ((flags[table.a(contact)] & flags[table.b(contact)] & BALL) !== 0) this.turned.push(contact);
      else touches.places(contact);
    }
    this.marks.data[ends[2 * first]] |= marks;
    this.marks.data[ends[2 * first + 1]] |= marks;
    return end;
  }

  /** The other half of `addBallRows`: as `#writeContact`, but quick for those that neither start nor end. */
  #writeBallRows(solver: ContactSolver): void {
    const { states, places } = this.needs.table;
    const { system, details, contacts, firstBallRow } = this.constraints;
    const { rows, ends, rowCount } = system;
    const { turned } = this;
    const { data: marks } = this.marks;
    const firstPlaces = places[0];
    for (let next = firstBallRow; next < rowCount; next++) {
      const row = next & SLOT_BITS;
      const contact = contacts.data[row] & SLOT_BITS;
      const width = details[row * Detail.size + Detail.width];
      const depth = -details[row * Detail.size + Detail.gap];
      const impulse = rows[row * Row.size + Row.impulse];
      const isTouching = (states[contact] & TOUCHING) !== 0;
      const presses = Number(impulse > 0);
      const stays = presses | Number(details[row * Detail.size + Detail.finalGap] <= SOLVABLE * width);
      if (isTouching ? stays === 0 : presses === 1) {
        this.#writeContact(row, true, solver);
        continue;
      }
      firstPlaces[contact * Place.size + Place.impulse] = impulse;
      if (depth > this.deepest * width) this.deepest = depth / width;
      if (!isTouching) continue;
      turned.push(contact);
      marks[ends[2 * row]] |= TOUCHED | (presses * PRESSED);
      marks[ends[2 * row + 1]] |= TOUCHED | (presses * PRESSED);
    }
  }

  /** A still wall crushes nothing: the body has turned itself into that, and is moved out again with the next tick. */
  #crush(contact: number): void {
    const { bodies, attachments, table, pairs, islands, clock } = this.needs;
    const [a, b] = [table.a(contact), table.b(contact)];
    pairs.set(a, b, bodies.isStill(attachments.isFixed(a) ? a : b, clock.now) ? UNHOOKED : CRUSHING);
    islands.end(contact);
  }

  #keepFriction(): void {
    const { rubbing, contacts, surfaces } = this.constraints;
    for (let i = 0; i < rubbing.length; i++) {
      const row = rubbing.data[i];
      const contact = contacts.data[row];
      let place = 0;
      while (place < row && contacts.data[row - place - 1] === contact) place++;
      const places = this.needs.table.places[place];
      for (let k = 0; k < 3; k++) places[contact * Place.size + Place.friction + k] = surfaces[row * Surface.size + k];
    }
  }

  /** A contact that the solver has begun is a hit too. */
  #start(contact: number, row: number, place: number): void {
    const { rules, reporter, places, touches } = this.needs;
    const impact = places.impactAt(contact, place);
    rules.materialOf(impact.a, impact.b, this.material);
    reporter.count();
    touches.start(contact);
    if (Math.max(0, impact.speed) < this.material.minSpeed) return;
    const record = reporter.contact(impact, HIT, 0);
    const mass = this.constraints.system.rows[row * Row.size + Row.mass];
    reporter.contacts.data[record + ContactRecord.impulse] = Math.max(0, impact.speed) * mass;
  }

  /** Returns whether the island may sleep. */
  #noteStillness(isExact: boolean): boolean {
    const { bodies, islands, clock } = this.needs;
    const { system, slots, starts, seconds, fastestSurface } = this.constraints;
    const { rests } = islands;
    let shortest = NEVER;
    for (let body = 1; body < slots.length; body++) {
      const root = slots.data[body];
      const at = root * Rest.size;
      const speed = Math.sqrt(squaredLength(system.unknowns, body * Unknown.size));
      const isSlow = speed <= (isExact ? STILL : NEARLY_STILL) * starts[body * Start.size + Start.width];
      const turns = (bodies.flags[root] & SPINS) !== 0 && bodies.turnsAt(root, clock.now);
      rests[at + Rest.still] = isSlow && fastestSurface === 0 && !turns ? rests[at + Rest.still] + seconds : 0;
      rests[at + Rest.travel] += (speed + fastestSurface) * seconds;
      if (turns) islands.lookAroundAgain(root);
      if (rests[at + Rest.still] < shortest) shortest = rests[at + Rest.still];
    }
    return shortest >= (this.deepest <= (isExact ? ALLOWANCE : SOLVABLE) ? SLEEP_AFTER : SLEEP_ANYWAY);
  }

  #writeBody(body: number, isTick: boolean, sleeps: boolean, shifts: LinearSystem): void {
    const { bodies, changes, islands, clock } = this.needs;
    const { system, starts, slots } = this.constraints;
    const { trajectories } = bodies;
    const root = slots.data[body];
    const marks = this.marks.data[body];
    const leaves = isTick && (marks & (TOUCHED | PRESSED)) === 0;
    const at = body * Unknown.size;
    const start = body * Start.size;
    // A body that nothing holds up goes on along a true parabola, and so does without the solver's share of gravity.
    const isSupported =
      (marks & PRESSED) !== 0 || (!isTick && (bodies.flags[root] & SUPPORTED) !== 0) || (sleeps && !leaves);
    trajectories[root * TRAJECTORY + SINCE] = clock.now;
    for (let k = 0; k < 3; k++) {
      const speed = system.unknowns[at + k];
      const unsolved = starts[start + k] + starts[start + Start.kick + k];
      trajectories[root * TRAJECTORY + k] =
        starts[start + Start.position + k] + (body < shifts.bodyCount ? shifts.unknowns[at + k] : 0);
      trajectories[root * TRAJECTORY + VELOCITY + k] = isSupported
        ? sleeps
          ? 0
          : speed
        : starts[start + k] + (speed - unsolved);
    }
    bodies.setFlag(root, SUPPORTED, isSupported);
    if (leaves) islands.leave(root);
    changes.commit(root);
    if (sleeps && !leaves) islands.sleep(root);
  }
}
