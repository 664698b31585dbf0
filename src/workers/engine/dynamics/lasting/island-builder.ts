import { NONE } from '../../../../protocol/layout.js';
import { lengthened } from '../../../../protocol/packets.js';
import type { Attachments } from '../../bodies/attachments.js';
import { type Bodies, DEFAULT_EXTRAS, Extra } from '../../bodies/bodies.js';
import type { Environment } from '../../bodies/environment.js';
import {
  ASLEEP,
  ATTACHED,
  BALL,
  HAS_EXTRAS,
  HELD,
  IGNORES_ONE,
  IMMOVABLE,
  INTANGIBLE,
  ONE_WAY,
  PINNED,
  SPINS,
  SUPPORTED,
} from '../../bodies/flags.js';
import type { PairIndex } from '../../bodies/pair-index.js';
import { Material, type PairRules } from '../../bodies/pair-rules.js';
import { type Clock, NEVER, Span, TIME_FUZZ } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { squaredLength, Vector } from '../../common/vector.js';
import { addBallRows } from './ball-rows.js';
import { Constraints, Detail, Start, Surface } from './constraints.js';
import { type ContactTable, EXACT, Place, SOLVED, TOUCHING } from './contact-table.js';
import type { Islands } from './islands.js';
import { Row, Unknown } from './linear-system.js';
import type { Places } from './places.js';
import { ALLOWANCE, REACH } from './tolerances.js';
import type { TouchReporter } from './touch-reporter.js';

const NOT_PLAIN = IMMOVABLE | PINNED | HELD | ATTACHED | INTANGIBLE | IGNORES_ONE | ONE_WAY | SPINS | ASLEEP;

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
  /** The contacts of two plain balls that are in no danger of a bounce, whose rows come last. */
  private readonly ballPairs = new IntList();
  private readonly instant = new Span();
  private readonly position = new Vector();
  private readonly velocity = new Vector();
  private readonly kick = new Vector();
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
    // The inside of a large island is too rough to tell a hit from a jostle.
    if (this.material.restitution === 0 || !table.has(contact, EXACT)) return false;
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
    this.boundary.length = this.ballPairs.length = 0;
    constraints.clear();
    constraints.seconds = Math.max(clock.stepEnd - clock.now, TIME_FUZZ * clock.stepEnd);
    constraints.system.planar = environment.planar;
    constraints.warmth = isTick ? this.warmth : 0;
  }

  #spread(most: number): void {
    const { table, attachments } = this.needs;
    const { slots } = this.constraints;
    for (let next = 1; next < slots.length; next++) {
      const root = slots.data[next];
      const riders = attachments.ridersOf(root);
      this.#spreadFrom(root, table.index, most);
      for (let i = 0; i < riders.length; i++) this.#spreadFrom(riders[i], table.index, most);
    }
    addBallRows(this.ballPairs, table, this.numbers, this.constraints);
  }

  #spreadFrom(slot: number, { firstEnds, nextEnds, partners }: PairIndex, most: number): void {
    const { bodies, table, attachments, rules, places } = this.needs;
    const { search, isTick, ballPairs } = this;
    const { flags } = bodies;
    const { visits, counts, states } = table;
    const isPlainBall = isTick && (flags[slot] & (BALL | NOT_PLAIN)) === BALL;
    for (let next = firstEnds[slot]; next !== NONE;) {
      const end = next;
      const contact = end >> 1;
      next = nextEnds[end];
      if (visits[contact] === search) continue;
      visits[contact] = search;
      const partner = partners[end];
      const areBalls = isPlainBall && (flags[partner] & (BALL | NOT_PLAIN)) === BALL && counts[contact] === 1;
      if (areBalls && (states[contact] & EXACT) === 0 && rules.arePlainlySolid(slot, partner)) {
        if (this.seen[partner] !== search) this.#addBody(partner);
        ballPairs.push(contact);
        continue;
      }
      const other = attachments.rootOf(partner);
      if (isTick ? !this.#admit(contact, other) : !table.has(contact, SOLVED) || attachments.isHeld(other)) continue;
      const isNew = !attachments.isFixed(other) && this.seen[other] !== search;
      if (isNew && this.constraints.slots.length > most) {
        this.boundary.push(contact);
        continue;
      }
      if (!isTick) places.measure(contact);
      if (isNew) this.#addBody(other);
      this.#addRows(contact);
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
    const { constraints, instant, position, velocity, kick } = this;
    const body = constraints.addBody(root);
    const { starts } = constraints;
    const { unknowns } = constraints.system;
    const at = body * Start.size;
    const flags = bodies.flags[root];
    this.seen[root] = this.search;
    this.numbers[root] = body;
    instant.from = clock.now;
    bodies.readMotion(root, instant, position, velocity, kick);
    position.write(starts, at + Start.position);
    velocity.write(starts, at + Start.velocity);
    const extras = (flags & HAS_EXTRAS) === 0 ? DEFAULT_EXTRAS : bodies.extras;
    const own = (flags & HAS_EXTRAS) === 0 ? 0 : root * Extra.size;
    const from = (flags & SUPPORTED) !== 0 && this.solvedUntil > clock.now ? this.solvedUntil : clock.now;
    kick.read(bodies.gravity, 0);
    kick.scale(
      (flags & HELD) !== 0 || from > clock.stepEnd ? 0 : extras[own + Extra.gravityScale] * (clock.stepEnd - from),
    );
    kick.write(starts, at + Start.kick);
    velocity.add(kick);
    velocity.write(unknowns, body * Unknown.size);
    const speed = velocity.length();
    unknowns[body * Unknown.size + Unknown.inverseMass] = 1 / bodies.masses[root];
    starts[at + Start.maxSpeed] = speed > extras[own + Extra.maxSpeed] ? speed : extras[own + Extra.maxSpeed];
    starts[at + Start.width] = bodies.width(root, constraints.system.planar);
    starts[at + Start.friction] = extras[own + Extra.friction];
    if (speed > constraints.fastest) constraints.fastest = speed;
  }

  #addRows(contact: number): void {
    const { bodies, table, attachments, rules, clock } = this.needs;
    const { constraints, material } = this;
    const { system } = constraints;
    const slotA = table.a(contact);
    const slotB = table.b(contact);
    const a = attachments.isFixed(slotA) ? 0 : this.numbers[attachments.rootOf(slotA)];
    const b = attachments.isFixed(slotB) ? 0 : this.numbers[attachments.rootOf(slotB)];
    const from = contact * Place.size;
    const { warmth } = constraints;
    rules.materialOf(slotA, slotB, material);
    for (let place = 0; place < table.counts[contact]; place++) {
      const places = table.places[place];
      const row = constraints.addRow(contact, a, b);
      const { rows } = system;
      const { details, surfaces } = constraints;
      const at = row * Row.size;
      const surface = row * Surface.size + Surface.velocity;
      rows[at + Row.target] = 0;
      for (let k = 0; k < 3; k++) {
        const fixed = a === 0 ? -bodies.speed(slotA, k, clock.now) : b === 0 ? bodies.speed(slotB, k, clock.now) : 0;
        rows[at + k] = places[from + Place.normal + k];
        surfaces[surface + k] = places[from + Place.turning + k] + fixed;
        surfaces[row * Surface.size + k] = warmth * places[from + Place.friction + k];
        rows[at + Row.target] -= rows[at + k] * surfaces[surface + k];
      }
      const gap = (details[row * Detail.size + Detail.gap] = places[from + Place.gap]);
      details[row * Detail.size + Detail.approach] = system.shortfall(row);
      details[row * Detail.size + Detail.friction] = material.friction;
      details[row * Detail.size + Detail.width] = table.widths[contact];
      // A row with a gap is speculative: it may close that, and no more.
      rows[at + Row.target] -= Math.max(0, gap) / constraints.seconds;
      rows[at + Row.impulse] = warmth * places[from + Place.impulse];
      if (material.friction > 0) constraints.rubbing.push(row);
      constraints.fastestSurface = Math.max(constraints.fastestSurface, Math.sqrt(squaredLength(surfaces, surface)));
      constraints.fastest = Math.max(constraints.fastest, constraints.fastestSurface);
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
