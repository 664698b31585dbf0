import { ContactRecord, NONE } from '../../../../protocol/layout.js';
import { VELOCITY } from '../../../../protocol/trajectory.js';
import { type Bodies, TRAJECTORY } from '../../bodies/bodies.js';
import type { Changes } from '../../bodies/changes.js';
import { SUPPORTED } from '../../bodies/flags.js';
import { Material, type PairRules } from '../../bodies/pair-rules.js';
import { CRUSHING, type PairTable } from '../../bodies/pair-table.js';
import { type Clock, NEVER } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { ROUND_OFF } from '../../common/round-off.js';
import { squaredLength } from '../../common/vector.js';
import { HIT, type Reporter } from '../reporter.js';
import { type Constraints, Link, Mover, Row, Start } from './constraints.js';
import { type ContactTable, EXACT, Place, TOUCHING } from './contact-table.js';
import { type Islands, Rest } from './islands.js';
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
  private readonly material = new Material();
  /** The deepest overlap as a share of its width, and the fastest that an immovable surface moves. */
  private deepest = NaN;
  private fastestSurface = NaN;

  constructor(
    private readonly needs: IslandWriterNeeds,
    private readonly constraints: Constraints,
  ) {}

  /** Only at a tick's start do contacts end and islands sleep. */
  write(isTick: boolean, isExact: boolean): void {
    const { constraints, marks } = this;
    const { slots, links, rowCount } = constraints;
    marks.reserve(slots.data.length);
    for (let body = 0; body < slots.length; body++) marks.data[body] = 0;
    this.deepest = this.fastestSurface = 0;
    for (let row = 0; row < rowCount;) {
      const contact = links[row * Link.size + Link.contact];
      const end = row + this.needs.table.counts[contact];
      if (isTick) this.needs.table.set(contact, EXACT, isExact);
      this.#writeContact(contact, row, end, isTick);
      row = end;
    }
    const sleeps = isTick && this.#noteStillness(isExact);
    for (let body = 1; body < slots.length; body++) this.#writeBody(body, isTick, sleeps);
  }

  #writeContact(contact: number, first: number, end: number, isTick: boolean): void {
    const { table, touches, pairs, islands } = this.needs;
    const { constraints } = this;
    const { rows, links } = constraints;
    const { data: marks } = this.marks;
    const width = table.widths[contact];
    let pressing = NONE;
    let bears = false;
    let stays = false;
    let crushes = false;
    for (let row = first; row < end; row++) {
      const at = row * Row.size;
      const gap = rows[at + Row.gap];
      const impulse = rows[at + Row.impulse];
      const finalGap = constraints.finalGap(row);
      // Of two floors that are flush, the solver may let one bear all.
      const leans =
        gap <= SLOP * width && finalGap <= SLOP * width && rows[at + Row.approach] > ROUND_OFF * constraints.fastest;
      if (pressing === NONE && (impulse > 0 || leans)) pressing = row;
      bears ||= impulse > 0;
      stays ||= finalGap <= REACH * width;
      crushes ||= links[row * Link.size + Link.crushes] === 1;
      if (-gap > this.deepest * width) this.deepest = -gap / width;
      if (constraints.hasMovingSupport)
        this.fastestSurface = Math.max(this.fastestSurface, Math.sqrt(squaredLength(rows, at + Row.surface)));
      if (isTick) this.#keepImpulses(contact, row, row - first);
    }
    if (pressing !== NONE && !table.has(contact, TOUCHING)) this.#start(contact, pressing, pressing - first);
    if (crushes) {
      pairs.set(table.a(contact), table.b(contact), CRUSHING);
      return islands.end(contact);
    }
    if (isTick && pressing === NONE && !stays) touches.end(contact);
    const isTouching = table.has(contact, TOUCHING);
    const mark = (bears ? PRESSED : 0) | (isTouching ? TOUCHED : 0);
    marks[links[first * Link.size + Link.a]] |= mark;
    marks[links[first * Link.size + Link.b]] |= mark;
    if (isTouching) touches.places(contact);
  }

  #keepImpulses(contact: number, row: number, place: number): void {
    const { rows } = this.constraints;
    const places = this.needs.table.places[place];
    const at = contact * Place.size;
    places[at + Place.impulse] = rows[row * Row.size + Row.impulse];
    for (let k = 0; k < 3; k++) places[at + Place.friction + k] = rows[row * Row.size + Row.frictionImpulse + k];
  }

  /** A contact that the solver has begun is a hit too. */
  #start(contact: number, row: number, place: number): void {
    const { rules, reporter, places, touches } = this.needs;
    const { rows } = this.constraints;
    const impact = places.impactAt(contact, place);
    rules.materialOf(impact.a, impact.b, this.material);
    reporter.count();
    touches.start(contact);
    if (Math.max(0, impact.speed) < this.material.minSpeed) return;
    const record = reporter.contact(impact, HIT, 0);
    reporter.contacts.data[record + ContactRecord.impulse] =
      Math.max(0, impact.speed) * rows[row * Row.size + Row.mass];
  }

  /** Returns whether the island may sleep. */
  #noteStillness(isExact: boolean): boolean {
    const { bodies, islands, clock } = this.needs;
    const { constraints } = this;
    const { slots, starts, seconds } = constraints;
    const { rests } = islands;
    let shortest = NEVER;
    for (let body = 1; body < slots.length; body++) {
      const root = slots.data[body];
      const at = root * Rest.size;
      const speed = Math.sqrt(constraints.squaredSpeed(body));
      const isSlow = speed <= (isExact ? STILL : NEARLY_STILL) * starts[body * Start.size + Start.width];
      const isStill = isSlow && !constraints.hasMovingSupport && !bodies.turnsAt(root, clock.now);
      rests[at + Rest.still] = isStill ? rests[at + Rest.still] + seconds : 0;
      rests[at + Rest.travel] += (speed + this.fastestSurface) * seconds;
      if (bodies.turnsAt(root, clock.now)) islands.lookAroundAgain(root);
      shortest = Math.min(shortest, rests[at + Rest.still]);
    }
    return shortest >= (this.deepest <= (isExact ? ALLOWANCE : SOLVABLE) ? SLEEP_AFTER : SLEEP_ANYWAY);
  }

  #writeBody(body: number, isTick: boolean, sleeps: boolean): void {
    const { bodies, changes, islands, clock } = this.needs;
    const { movers, starts, slots } = this.constraints;
    const { trajectories } = bodies;
    const root = slots.data[body];
    const marks = this.marks.data[body];
    const leaves = isTick && (marks & (TOUCHED | PRESSED)) === 0;
    const at = body * Mover.size;
    const start = body * Start.size;
    // A body that nothing holds up goes on along a true parabola, and so does without the solver's share of gravity.
    const isSupported =
      (marks & PRESSED) !== 0 || (!isTick && (bodies.flags[root] & SUPPORTED) !== 0) || (sleeps && !leaves);
    bodies.advance(root, clock);
    for (let k = 0; k < 3; k++) {
      const speed = movers[at + k];
      const unsolved = starts[start + k] + starts[start + Start.kick + k];
      trajectories[root * TRAJECTORY + k] += movers[at + Mover.shift + k];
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
