import { BOUNDS_SLOT, Finding, FIRST_SLOT, NONE, Outcome, Query } from '../../../protocol/layout.js';
import { PROBE_SLOT } from '../state/bodies.js';
import { EXTENTS, MAX } from '../geometry/figure.js';
import { contactUnder } from '../prognosis/predictor.js';
import { Screen } from '../prognosis/screen.js';
import { Impulse } from '../response/impulse.js';
import { Extra, FLIGHT, RADIUS, SINCE, VX } from '../state/bodies.js';
import { TIME_FUZZ } from '../state/clock.js';
import { ALIVE, IMMOVABLE } from '../state/flags.js';
import { isPermeable } from '../state/pair-table.js';
import { BOUNCE, HOLDS, IGNORE, PASS, REMOVES } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import type { Question } from './question.js';

/** Prognosis queries. A copy of the body flies ahead as the probe, so the world is not disturbed. */
export class Outlook {
  private readonly core: WorldCore;
  private readonly question: Question;
  private readonly screen: Screen;
  private readonly impulse: Impulse;
  private readonly box = new Float64Array(EXTENTS);
  private readonly turn = new Float64Array(4);
  private readonly untouched = new Float64Array(FLIGHT);
  /** Bodies that the path has struck, whose flights are no longer known. */
  private readonly struck = new Set<number>();
  /** The fastest speed along any axis, by kind; empty until a step's first question needs it. */
  private fastest: number[] = [];
  private asker = 0;
  private start = 0;
  private end = 0;
  private pierce = 0;

  constructor(core: WorldCore, question: Question) {
    this.core = core;
    this.question = question;
    this.screen = new Screen(core);
    this.impulse = new Impulse(core);
  }

  forgetSpeeds(): void {
    this.fastest.length = 0;
  }

  nextContact(): void {
    if (!this.#loadProbe()) return;
    const other = this.#findNext(true);
    if (other !== NONE) this.#meet(other);
    this.core.clock.now = this.start;
  }

  path(): void {
    const { question } = this;
    const { clock } = this.core;
    if (!this.#loadProbe()) return;
    this.#mark(question.addBlank());
    for (let left = question.data[question.at + Query.maxHits]; left > 0; left--) {
      const other = this.#findNext(false);
      if (other === NONE) clock.now = this.end;
      if (other === NONE || !this.#meet(other)) break;
    }
    this.#mark(question.addBlank());
    clock.now = this.start;
  }

  #loadProbe(): boolean {
    const { bodies, clock, attachments } = this.core;
    const { data, at } = this.question;
    const slot = (this.asker = data[at + Query.slot] | 0);
    if (slot === NONE || bodies.ids[slot] !== data[at + Query.id] || !bodies.isAlive(slot)) return false;
    const root = attachments.rootOf(slot);
    bodies.flags[PROBE_SLOT] = bodies.flags[root] & IMMOVABLE;
    bodies.ids[PROBE_SLOT] = bodies.ids[slot];
    bodies.masses[PROBE_SLOT] = bodies.masses[root];
    bodies.restitutions[PROBE_SLOT] = bodies.restitutions[slot];
    bodies.copyOrientation(slot, this.turn, 0);
    bodies.setOrientation(PROBE_SLOT, this.turn, 0);
    bodies.setShapes(PROBE_SLOT, bodies.shapeList(slot), 0);
    bodies.flights.copyWithin(PROBE_SLOT * FLIGHT, slot * FLIGHT, slot * FLIGHT + RADIUS);
    if (!Number.isNaN(data[at + Query.vector])) {
      this.core.anchor(PROBE_SLOT);
      for (let i = 0; i < 3; i++) bodies.flights[PROBE_SLOT * FLIGHT + VX + i] = data[at + Query.vector + i];
    }
    this.start = clock.now;
    this.end = Math.max(clock.now, Math.min(clock.now + data[at + Query.reach], bodies.extra(slot, Extra.expiry)));
    this.pierce = bodies.extra(slot, Extra.pierce);
    if (this.struck.size > 0) this.struck.clear();
    return true;
  }

  /** The body that the probe meets first from the clock's present on. */
  #findNext(countsEnters: boolean): number {
    const { core, screen, asker } = this;
    const { encounter, bodies, space } = core;
    const { found } = space;
    let best: number = NONE;
    let soonest = this.end + TIME_FUZZ * this.end;
    this.#gather();
    screen.until = soonest;
    screen.keepApproaching(PROBE_SLOT, found);
    if (screen.nearsBounds(PROBE_SLOT)) found.push(BOUNDS_SLOT);
    for (let i = 0; i < found.length; i++) {
      const other = found.data[i];
      const rule = other === asker ? IGNORE : core.ruleFor(asker, other);
      if (rule === IGNORE || (rule === PASS && !countsEnters) || !this.question.admits(other)) continue;
      if (this.struck.has(core.attachments.rootOf(other)) || isPermeable(core.pairs.state(asker, other))) continue;
      encounter.loadFlights(PROBE_SLOT, other);
      if (!encounter.findContact(contactUnder(rule)) || encounter.time > bodies.extra(other, Extra.expiry)) continue;
      if (
        encounter.time > soonest ||
        (encounter.time === soonest && best !== NONE && bodies.ids[other] > bodies.ids[best])
      )
        continue;
      best = other;
      soonest = encounter.time;
    }
    return best;
  }

  /** Finds all bodies that can reach the probe's path in time. */
  #gather(): void {
    const { core, box, fastest, question } = this;
    const { bodies, clock, rules } = core;
    const { flights, kinds } = bodies;
    if (fastest.length === 0) this.#measureSpeeds();
    let speed = 0;
    for (let kind = 0; kind < fastest.length; kind++) {
      if (rules.between(kinds[this.asker], kind) !== IGNORE && question.admitsKind(kind))
        speed = Math.max(speed, fastest[kind]);
    }
    const reach = 1.001 * speed * (this.end - this.start);
    core.space.measure(PROBE_SLOT, box);
    for (let k = 0; k < 3; k++) {
      const travel = 1.001 * flights[PROBE_SLOT * FLIGHT + VX + k] * (this.end - clock.now);
      box[k] += Math.min(0, travel) - reach;
      box[MAX + k] += Math.max(0, travel) + reach;
    }
    core.space.findInBox(box);
  }

  #measureSpeeds(): void {
    const { fastest } = this;
    const { flights, flags, kinds } = this.core.bodies;
    while (fastest.length < this.core.rules.kindCount) fastest.push(0);
    for (let slot = FIRST_SLOT; slot < flags.length; slot++) {
      const v = slot * FLIGHT + VX;
      if ((flags[slot] & ALIVE) === 0) continue;
      fastest[kinds[slot]] = Math.max(
        fastest[kinds[slot]],
        Math.abs(flights[v]),
        Math.abs(flights[v + 1]),
        Math.abs(flights[v + 2]),
      );
    }
  }

  /** Moves the probe and the clock to the contact, and answers with it. Returns whether the probe goes on. */
  #meet(other: number): boolean {
    const { core, impulse, untouched } = this;
    const { encounter, clock } = core;
    const { flights } = core.bodies;
    const rule = core.ruleFor(this.asker, other);
    const pierces = (rule & Outcome.removeA) !== 0 && this.pierce > 0 && other !== BOUNDS_SLOT;
    encounter.loadFlights(PROBE_SLOT, other);
    encounter.findContact(contactUnder(rule));
    encounter.measure();
    clock.now = Math.min(encounter.time, this.end);
    const finding = this.question.addFinding();
    const root = core.attachments.rootOf(other);
    impulse.load();
    impulse.bringToContact(encounter.a === PROBE_SLOT, encounter.b === PROBE_SLOT);
    if ((rule & (BOUNCE | HOLDS)) === BOUNCE && !pierces && encounter.speed > encounter.drift) {
      for (let i = 0; i < FLIGHT; i++) untouched[i] = flights[root * FLIGHT + i];
      impulse.bounce();
      flights.set(untouched, root * FLIGHT);
    }
    this.#mark(finding);
    if (pierces) this.pierce--;
    if ((rule & (REMOVES | HOLDS)) !== 0 || !core.isFixed(other)) this.struck.add(root);
    return pierces || (rule & (Outcome.removeA | Outcome.holdA)) === 0;
  }

  /** Writes the probe's state at the clock's present into a finding. */
  #mark(finding: number): void {
    const { flights } = this.core.bodies;
    const { now } = this.core.clock;
    const { data } = this.question.answers;
    const f = PROBE_SLOT * FLIGHT;
    data[finding + Finding.at] = now - this.start;
    for (let i = 0; i < 3; i++) {
      data[finding + Finding.position + i] = flights[f + i] + flights[f + VX + i] * (now - flights[f + SINCE]);
      data[finding + Finding.velocity + i] = flights[f + VX + i];
    }
  }
}
