import { ContactRecord, NONE, Outcome } from '../../../protocol/layout.js';
import { LIMITS } from '../../../protocol/limits.js';
import { Extra } from '../state/bodies.js';
import { INSIDE, JAMMED, PASSING } from '../state/pair-table.js';
import { BOUNCE, HOLDS, PASS, REMOVES } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { Crush } from './crush.js';
import { Holds } from './holds.js';
import { Impulse } from './impulse.js';
import { BY_RULE, Partings } from './partings.js';
import { ENTER, HIT, Reporter } from './reporter.js';
import { Seams } from './seams.js';
import { ELASTIC_FROM, EXHAUSTED, FREE, HOOKED_FROM, Streaks } from './streaks.js';

/** Applies a pair's rule at the instant of contact. */
export class Responder {
  readonly reporter: Reporter;
  readonly partings: Partings;
  readonly streaks: Streaks;
  private readonly core: WorldCore;
  private readonly impulse: Impulse;
  private readonly crush: Crush;
  private readonly holds: Holds;
  private readonly seams: Seams;

  constructor(core: WorldCore) {
    this.core = core;
    this.reporter = new Reporter(core);
    this.partings = new Partings(core, this.reporter);
    this.streaks = new Streaks(core);
    this.impulse = new Impulse(core);
    this.crush = new Crush(core, this.streaks);
    this.holds = new Holds(core);
    this.seams = new Seams(core);
  }

  /** Responds to the contact that the encounter has measured. */
  respond(): void {
    const { core, reporter } = this;
    const { a, b } = core.encounter;
    const rule = core.ruleFor(a, b);
    reporter.count();
    if (rule === BOUNCE) return this.#bounce();
    if (rule !== PASS) return this.#hit(rule);
    reporter.contact(ENTER, 0);
    this.remember(a, b, INSIDE);
  }

  /** Notes a pair that overlaps. */
  remember(a: number, b: number, state: number): void {
    const { pairs, bodies } = this.core;
    const limit = LIMITS.overlaps + LIMITS.overlapsPerBody * bodies.count;
    pairs.set(a, b, state);
    if (pairs.size <= limit) return;
    throw new RangeError(`too many bodies overlap: at most ${limit} pairs may at once, in a world of ${bodies.count}`);
  }

  endStep(): void {
    this.holds.release();
    this.crush.endStep();
  }

  #bounce(): void {
    const { core, impulse } = this;
    const { encounter, pairs, rules } = core;
    const { a, b } = encounter;
    const exact = core.settings.mode === 'prognosis';
    const approaching = encounter.speed > encounter.drift;
    impulse.load();
    if (exact && approaching) {
      if (impulse.yieldA + impulse.yieldB === 0) return this.crush.deadlock();
      if (encounter.gauge.tieCount > 1) this.seams.resolve();
      if (this.#endsInCrush()) return;
    }
    let silent = pairs.state(a, b) === JAMMED;
    if (silent && encounter.delay * encounter.speed > encounter.slack) {
      pairs.forget(a, b);
      silent = false;
    }
    if (rules.minSpeeds.length > 0) {
      const { kinds } = core.bodies;
      silent ||= Math.max(0, encounter.speed) < rules.minSpeeds[kinds[a] * rules.kindCount + kinds[b]];
    }
    const record = silent ? NONE : this.reporter.contact(HIT, 0);
    if (approaching || core.settings.mode === 'discrete') this.#strike(record);
  }

  #endsInCrush(): boolean {
    const { impulse, streaks, crush } = this;
    const damped = impulse.restitution < 1;
    streaks.longest = 0;
    const verdictA = impulse.yieldA > 0 ? streaks.count(impulse.rootA, damped) : FREE;
    const verdictB = impulse.yieldB > 0 ? streaks.count(impulse.rootB, damped) : FREE;
    crush.note();
    if (streaks.longest >= ELASTIC_FROM) impulse.restitution = 1;
    if (streaks.longest >= HOOKED_FROM && crush.unhook()) return true;
    if (verdictA === FREE && verdictB === FREE) return false;
    const suspect = verdictA >= verdictB ? impulse.rootA : impulse.rootB;
    return crush.attempt(suspect, Math.max(verdictA, verdictB) === EXHAUSTED, damped);
  }

  #strike(record: number): void {
    const { core, impulse } = this;
    const movesA = impulse.yieldA > 0;
    const movesB = impulse.yieldB > 0;
    if (!movesA && !movesB) return;
    impulse.bringToContact(movesA, movesB);
    impulse.settle();
    impulse.bounce();
    if (movesA) core.launch(impulse.rootA);
    if (movesB) core.launch(impulse.rootB);
    if (record !== NONE) this.reporter.contacts.data[record + ContactRecord.impulse] = Math.abs(impulse.magnitude);
  }

  /** A contact under a rule that removes or holds. */
  #hit(rule: number): void {
    const { core, impulse, partings } = this;
    const { encounter } = core;
    const { a, b } = encounter;
    const removals = core.removalsFor(a, b, rule);
    const piercers = (rule & REMOVES) ^ removals;
    const holdsA = (rule & Outcome.holdA) !== 0 && (removals & Outcome.removeA) === 0;
    const holdsB = (rule & Outcome.holdB) !== 0 && (removals & Outcome.removeB) === 0;
    const bounces = (rule & (BOUNCE | HOLDS)) === BOUNCE && piercers === 0 && encounter.speed > encounter.drift;
    const record = this.reporter.contact(HIT, removals | (holdsA ? Outcome.holdA : 0) | (holdsB ? Outcome.holdB : 0));
    impulse.load();
    if (bounces) this.#strike(record);
    else if (holdsA || holdsB) impulse.bringToContact(holdsA, holdsB);
    if (holdsA) this.holds.hold(impulse.rootA);
    if (holdsB) this.holds.hold(impulse.rootB);
    if ((piercers & Outcome.removeA) !== 0) core.bodies.extras[a * Extra.size + Extra.pierce]--;
    if ((piercers & Outcome.removeB) !== 0) core.bodies.extras[b * Extra.size + Extra.pierce]--;
    if (removals === 0) this.remember(a, b, PASSING);
    if ((removals & Outcome.removeA) !== 0) partings.remove(a, BY_RULE);
    if ((removals & Outcome.removeB) !== 0) partings.remove(b, BY_RULE);
  }
}
