import { lengthened } from '../../../../protocol/packets.js';
import type { Attachments } from '../../bodies/attachments.js';
import { type Bodies, Extra } from '../../bodies/bodies.js';
import type { Environment } from '../../bodies/environment.js';
import { ASLEEP, HELD, SUPPORTED } from '../../bodies/flags.js';
import { Material, type PairRules } from '../../bodies/pair-rules.js';
import { type Clock, NEVER, TIME_FUZZ } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { squaredLength, Vector } from '../../common/vector.js';
import { Constraints, Link, Mover, Row, Start } from './constraints.js';
import { type ContactTable, Place, SOLVED, TOUCHING } from './contact-table.js';
import type { Islands } from './islands.js';
import type { Places } from './places.js';
import { ALLOWANCE, REACH } from './tolerances.js';
import type { TouchReporter } from './touch-reporter.js';

export interface IslandBuilderNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly rules: PairRules;
  readonly environment: Environment;
  readonly table: ContactTable;
  readonly touches: TouchReporter;
  readonly islands: Islands;
  readonly places: Places;
  readonly clock: Clock;
}

/** Measures the contacts around some bodies, and states what is joined by them as constraints. */
export class IslandBuilder {
  readonly constraints = new Constraints();
  /** The solved contacts that lead out of a part of an island. */
  readonly boundary = new IntList();
  /** Supported bodies have had their gravity up to this time, and their impulses were for this many seconds of it. */
  solvedUntil = 0;
  solvedSeconds = 0;
  /** By slot: its body in the constraints, if `seen` has the present search. */
  private numbers = new Int32Array(0);
  private seen = new Int32Array(0);
  private search = 0;
  private tickSearch = 0;
  private isTick = false;
  private warmth = NaN;
  private readonly contacts = new IntList();
  private readonly material = new Material();
  /** b's velocity less a's. */
  private readonly relative = new Vector();

  constructor(private readonly needs: IslandBuilderNeeds) {}

  grow(capacity: number): void {
    this.numbers = lengthened(this.numbers, capacity);
    this.seen = lengthened(this.seen, capacity);
  }

  beginTick(): void {
    const { now, stepEnd } = this.needs.clock;
    this.tickSearch = this.search = (this.search + 1) | 0;
    this.warmth = this.solvedSeconds > 0 ? (stepEnd - now) / this.solvedSeconds : 0;
  }

  endTick(): void {
    const { now, stepEnd } = this.needs.clock;
    this.solvedUntil = Math.max(this.solvedUntil, stepEnd);
    this.solvedSeconds = stepEnd - now;
  }

  /** A whole island, at a tick's start. Returns false if the body was in one of this tick already. */
  buildWhole(root: number): boolean {
    if (this.seen[root] === this.tickSearch) return false;
    this.#begin(true);
    this.#addBody(root);
    this.#spread(Infinity);
    return true;
  }

  /** In mid-tick: up to `most` bodies around two, as far as their contacts were solved. */
  buildAround(a: number, b: number, most: number): void {
    const { attachments, islands } = this.needs;
    this.search = (this.search + 1) | 0;
    this.#begin(false);
    if (!attachments.isFixed(a) && islands.holds(a)) this.#addBody(attachments.rootOf(a));
    if (!attachments.isFixed(b) && islands.holds(b)) this.#addBody(attachments.rootOf(b));
    this.#spread(most);
  }

  /** How fast the surfaces of a measured contact approach, at the place where that is fastest. */
  approach(contact: number): number {
    let fastest = -NEVER;
    this.#readRelative(contact);
    for (let place = 0; place < this.needs.table.counts[contact]; place++)
      fastest = Math.max(fastest, this.#approachAt(contact, place));
    return fastest;
  }

  /** Whether a measured contact would sink by more than a share of its width before the tick ends. */
  sinks(contact: number, share: number): boolean {
    const { table, clock } = this.needs;
    this.#readRelative(contact);
    for (let place = 0; place < table.counts[contact]; place++) {
      const room = Math.max(0, table.places[place][contact * Place.size + Place.gap]) + share * table.widths[contact];
      if (this.#approachAt(contact, place) * (clock.stepEnd - clock.now) > room) return true;
    }
    return false;
  }

  /** Whether a measured contact approaches so fast that it should bounce. */
  bounces(contact: number): boolean {
    const { table, rules, environment, clock } = this.needs;
    rules.materialOf(table.a(contact), table.b(contact), this.material);
    if (this.material.restitution === 0) return false;
    // What the solver leaves over is no hit.
    const leftOver = table.has(contact, TOUCHING)
      ? (ALLOWANCE * table.widths[contact]) / (clock.stepEnd - clock.stepStart)
      : 0;
    return this.material.restitution * this.approach(contact) > Math.max(environment.restSpeed, leftOver);
  }

  #begin(isTick: boolean): void {
    const { constraints } = this;
    const { clock, environment } = this.needs;
    this.isTick = isTick;
    this.boundary.length = 0;
    constraints.clear();
    constraints.seconds = Math.max(clock.stepEnd - clock.now, TIME_FUZZ * clock.stepEnd);
    constraints.planar = environment.planar;
  }

  #spread(most: number): void {
    const { table, attachments, places } = this.needs;
    const { contacts, search } = this;
    const { slots } = this.constraints;
    for (let next = 1; next < slots.length; next++) {
      const root = slots.data[next];
      table.list(root, contacts);
      for (let i = 0; i < contacts.length; i++) {
        const contact = contacts.data[i];
        if (table.visits[contact] === search) continue;
        table.visits[contact] = search;
        const other = table.otherRoot(contact, root);
        if (this.isTick ? !this.#admit(contact, other) : !table.has(contact, SOLVED) || attachments.isHeld(other))
          continue;
        const isNew = !attachments.isFixed(other) && this.seen[other] !== search;
        if (isNew && slots.length > most) {
          this.boundary.push(contact);
          continue;
        }
        if (!this.isTick) places.measure(contact);
        if (isNew) this.#addBody(other);
        this.#addRows(contact);
      }
    }
  }

  /** Measures a contact, and decides whether it is the solver's for this tick or the event queue's. */
  #admit(contact: number, other: number): boolean {
    const { bodies, table, rules, islands, places, touches } = this.needs;
    if (!rules.areSolid(table.a(contact), table.b(contact))) {
      islands.end(contact);
      return false;
    }
    places.measure(contact);
    const isAsleep = (bodies.flags[other] & ASLEEP) !== 0;
    const gap = table.places[0][contact * Place.size + Place.gap];
    const isSolved =
      table.counts[contact] > 0 && !(isAsleep && gap > REACH * table.widths[contact]) && !this.bounces(contact);
    table.set(contact, SOLVED, isSolved);
    if (!isSolved) {
      touches.end(contact);
      table.counts[contact] = 0;
    } else if (isAsleep) islands.wake(other);
    return isSolved;
  }

  #addBody(root: number): void {
    const { bodies, clock } = this.needs;
    const { constraints } = this;
    const body = constraints.addBody(root);
    const { movers, starts } = constraints;
    const flags = bodies.flags[root];
    const from = (flags & SUPPORTED) === 0 ? clock.now : Math.max(clock.now, this.solvedUntil);
    const weighs = bodies.hasGravity && (flags & HELD) === 0;
    const seconds = weighs ? bodies.extra(root, Extra.gravityScale) * Math.max(0, clock.stepEnd - from) : 0;
    this.seen[root] = this.search;
    this.numbers[root] = body;
    for (let k = 0; k < 3; k++) {
      const speed = (starts[body * Start.size + k] = bodies.speed(root, k, clock.now));
      const kick = (starts[body * Start.size + Start.kick + k] = seconds * bodies.gravity[k]);
      movers[body * Mover.size + k] = speed + kick;
      movers[body * Mover.size + Mover.shift + k] = 0;
    }
    const speed = Math.sqrt(constraints.squaredSpeed(body));
    movers[body * Mover.size + Mover.inverseMass] = 1 / bodies.masses[root];
    starts[body * Start.size + Start.maxSpeed] = Math.max(speed, bodies.extra(root, Extra.maxSpeed));
    starts[body * Start.size + Start.width] = bodies.width(root, constraints.planar);
    if (speed > constraints.fastest) constraints.fastest = speed;
  }

  #addRows(contact: number): void {
    const { bodies, table, attachments, rules, clock } = this.needs;
    const { constraints, material, warmth } = this;
    const slotA = table.a(contact);
    const slotB = table.b(contact);
    const a = attachments.isFixed(slotA) ? 0 : this.numbers[attachments.rootOf(slotA)];
    const b = attachments.isFixed(slotB) ? 0 : this.numbers[attachments.rootOf(slotB)];
    const from = contact * Place.size;
    rules.materialOf(slotA, slotB, material);
    for (let place = 0; place < table.counts[contact]; place++) {
      const places = table.places[place];
      const row = constraints.addRow();
      const { rows, links, movers } = constraints;
      const at = row * Row.size;
      let surface = 0;
      for (let k = 0; k < 3; k++) {
        const fixed = a === 0 ? -bodies.speed(slotA, k, clock.now) : b === 0 ? bodies.speed(slotB, k, clock.now) : 0;
        rows[at + Row.normal + k] = places[from + Place.normal + k];
        rows[at + Row.surface + k] = places[from + Place.turning + k] + fixed;
        rows[at + Row.frictionImpulse + k] =
          this.isTick && material.friction > 0 ? warmth * places[from + Place.friction + k] : 0;
        surface += rows[at + Row.normal + k] * rows[at + Row.surface + k];
      }
      links[row * Link.size + Link.a] = a;
      links[row * Link.size + Link.b] = b;
      links[row * Link.size + Link.contact] = contact;
      links[row * Link.size + Link.place] = place;
      links[row * Link.size + Link.crushes] = 0;
      const gap = (rows[at + Row.gap] = places[from + Place.gap]);
      rows[at + Row.mass] =
        1 / (movers[a * Mover.size + Mover.inverseMass] + movers[b * Mover.size + Mover.inverseMass]);
      // A row with a gap is speculative: it may close that, and no more.
      rows[at + Row.target] = -surface - (gap + Math.abs(gap)) / (2 * constraints.seconds);
      rows[at + Row.impulse] = this.isTick ? warmth * places[from + Place.impulse] : 0;
      rows[at + Row.friction] = material.friction;
      rows[at + Row.width] = table.widths[contact];
      rows[at + Row.approach] = -surface - constraints.along(row, Mover.velocity);
      const moving = squaredLength(rows, at + Row.surface);
      if (a === 0 || b === 0) constraints.hasSupport = true;
      if (moving === 0) continue;
      constraints.hasMovingSupport = true;
      constraints.fastest = Math.max(constraints.fastest, Math.sqrt(moving));
    }
  }

  #readRelative(contact: number): void {
    const { bodies, table, clock } = this.needs;
    const { now } = clock;
    const a = table.a(contact);
    const b = table.b(contact);
    this.relative.x = bodies.speed(b, 0, now) - bodies.speed(a, 0, now);
    this.relative.y = bodies.speed(b, 1, now) - bodies.speed(a, 1, now);
    this.relative.z = bodies.speed(b, 2, now) - bodies.speed(a, 2, now);
  }

  #approachAt(contact: number, place: number): number {
    const places = this.needs.table.places[place];
    const { x, y, z } = this.relative;
    const n = contact * Place.size + Place.normal;
    const t = contact * Place.size + Place.turning;
    return -((x + places[t]) * places[n] + (y + places[t + 1]) * places[n + 1] + (z + places[t + 2]) * places[n + 2]);
  }
}
