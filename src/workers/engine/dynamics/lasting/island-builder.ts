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
    this.boundary.length = 0;
    constraints.clear();
    constraints.seconds = Math.max(clock.stepEnd - clock.now, TIME_FUZZ * clock.stepEnd);
    constraints.planar = environment.planar;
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
  }

  #spreadFrom(slot: number, { firstEnds, nextEnds, partners }: PairIndex, most: number): void {
    const { bodies, table, attachments, places } = this.needs;
    const { search, isTick } = this;
    const { flags } = bodies;
    const { visits } = table;
    for (let next = firstEnds[slot]; next !== NONE;) {
      const end = next;
      const contact = end >> 1;
      next = nextEnds[end];
      if (visits[contact] === search) continue;
      visits[contact] = search;
      const partner = partners[end];
      const arePlain =
        ((flags[slot] | flags[partner]) & NOT_PLAIN) === 0 && (flags[slot] & flags[partner] & BALL) !== 0;
      if (isTick && arePlain && this.#addBalls(contact, partner)) continue;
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

  /**
   * Admits two plain balls and adds their row, or returns false if the case is in any way special. Piles and crowds are
   * nearly all such, and take over twice as long the general way.
   */
  #addBalls(contact: number, partner: number): boolean {
    const { bodies, table, rules, environment } = this.needs;
    const { constraints, numbers } = this;
    const slotA = table.a(contact);
    const slotB = table.b(contact);
    if (table.counts[contact] !== 1 || !rules.arePlainlySolid(slotA, slotB)) return false;
    if (this.seen[partner] !== this.search) this.#addBody(partner);
    const { starts, system } = constraints;
    const a = numbers[slotA] * Start.size;
    const b = numbers[slotB] * Start.size;
    const dx = starts[b + Start.position] - starts[a + Start.position];
    const dy = starts[b + Start.position + 1] - starts[a + Start.position + 1];
    const dz = starts[b + Start.position + 2] - starts[a + Start.position + 2];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const inverse = 1 / distance;
    const nx = dx * inverse;
    const ny = dy * inverse;
    const nz = dz * inverse;
    const approach =
      (starts[a] - starts[b]) * nx + (starts[a + 1] - starts[b + 1]) * ny + (starts[a + 2] - starts[b + 2]) * nz;
    const restitution = table.has(contact, EXACT)
      ? Math.min(starts[a + Start.restitution], starts[b + Start.restitution])
      : 0;
    if (!(restitution * approach <= environment.restSpeed) || (constraints.planar && dz !== 0)) return false;

    const row = constraints.addRow(contact, numbers[slotA], numbers[slotB]);
    const { rows } = system;
    const { details } = constraints;
    const places = table.places[0];
    const at = row * Row.size;
    const from = contact * Place.size;
    const widthA = starts[a + Start.width];
    const widthB = starts[b + Start.width];
    const gap = distance - (widthA + widthB) / 2;
    table.states[contact] |= SOLVED;
    rows[at] = places[from] = nx;
    rows[at + 1] = places[from + 1] = ny;
    rows[at + 2] = places[from + 2] = nz;
    rows[at + Row.target] = -(gap + Math.abs(gap)) / (2 * constraints.seconds);
    rows[at + Row.impulse] = this.warmth * places[from + Place.impulse];
    details[row * Detail.size + Detail.gap] = places[from + Place.gap] = gap;
    details[row * Detail.size + Detail.width] = (widthA + widthB - Math.abs(widthA - widthB)) / 2;
    details[row * Detail.size + Detail.approach] = approach;
    details[row * Detail.size + Detail.friction] = 0;
    if (
      ((bodies.flags[slotA] | bodies.flags[slotB]) & HAS_EXTRAS) === 0 ||
      starts[a + Start.friction] + starts[b + Start.friction] === 0
    )
      return true;
    details[row * Detail.size + Detail.friction] = Math.max(starts[a + Start.friction], starts[b + Start.friction]);
    constraints.rubbing.push(row);
    for (let k = 0; k < 3; k++) {
      constraints.surfaces[row * Surface.size + k] = this.warmth * places[from + Place.friction + k];
      constraints.surfaces[row * Surface.size + Surface.velocity + k] = 0;
    }
    return true;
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
    starts[at + Start.width] = bodies.width(root, constraints.planar);
    starts[at + Start.restitution] = bodies.restitutions[root];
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
    const warmth = this.isTick ? this.warmth : 0;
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
