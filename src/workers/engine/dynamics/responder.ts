import { ContactRecord, NONE, Outcome } from '../../../protocol/layout.js';
import type { Attachments } from '../bodies/attachments.js';
import { type Bodies, Extra } from '../bodies/bodies.js';
import type { Changes } from '../bodies/changes.js';
import type { Environment } from '../bodies/environment.js';
import { SUPPORTED } from '../bodies/flags.js';
import type { PairRules } from '../bodies/pair-rules.js';
import { CRUSHING, INSIDE, JAMMED, type PairTable, PASSING } from '../bodies/pair-table.js';
import { BOUNCE, HOLDS, PASS, REMOVES } from '../bodies/rule-table.js';
import type { Clock } from '../common/clock.js';
import type { Impact } from '../narrow-phase/impact.js';
import { passesOneWay } from '../narrow-phase/one-way.js';
import { type CollapseGuard, ELASTIC_FROM, EXHAUSTED, FREE, HOOKED_FROM, SUSPECT_EVERY } from './collapse-guard.js';
import type { Crush } from './crush.js';
import type { Holds } from './holds.js';
import { Bounce, bringToImpact, loadBounce, resolveImpact, takeBackRoundOff } from './impulse.js';
import type { InternalEdges } from './internal-edges.js';
import type { LastingContacts } from './lasting/lasting-contacts.js';
import type { Notices } from './notices.js';
import { BY_RULE, type Partings } from './partings.js';
import { ENTER, HIT, type Reporter } from './reporter.js';

/** Hit after hit from a turning surface would never end, unless they part by this share of its speed. */
const THROW = 0.01;
/** A bounce that rises less than this many times round-off is none. */
const LOWEST_BOUNCE = 256;

export interface ResponderNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly pairs: PairTable;
  readonly rules: PairRules;
  readonly changes: Changes;
  readonly environment: Environment;
  readonly clock: Clock;
  readonly reporter: Reporter;
  readonly notices: Notices;
  readonly partings: Partings;
  readonly guard: CollapseGuard;
  readonly crush: Crush;
  readonly holds: Holds;
  readonly internalEdges: InternalEdges;
  readonly lasting: LastingContacts;
}

/** Applies a pair's rule at the instant of contact. */
export class Responder {
  private readonly bounce = new Bounce();

  constructor(private readonly needs: ResponderNeeds) {}

  /** To an impact that has been measured and located. One that `overlaps` already begins no lasting contact. */
  respond(impact: Impact, overlaps = false): void {
    const { rules, reporter, pairs, bodies, attachments } = this.needs;
    const { a, b } = impact;
    const rule = rules.ruleFor(a, b);
    reporter.count();
    if (rule === PASS) {
      reporter.contact(impact, ENTER, 0);
      return pairs.set(a, b, INSIDE);
    }
    loadBounce(impact, bodies, attachments, this.bounce);
    rules.materialOf(a, b, this.bounce.material);
    if (rule === BOUNCE) this.#bounce(impact, overlaps);
    else if ((rule & BOUNCE) === 0 || !this.#passesOneWay(impact)) this.#hit(impact, rule);
  }

  #passesOneWay({ a, b, manifold }: Impact): boolean {
    const { bodies, pairs, clock } = this.needs;
    if (!passesOneWay(bodies, a, b, manifold.normal, clock)) return false;
    pairs.set(a, b, PASSING);
    return true;
  }

  #bounce(impact: Impact, overlaps: boolean): void {
    const { environment, pairs, crush, guard, reporter } = this.needs;
    const { bounce } = this;
    const { a, b } = impact;
    const approaching = impact.speed > impact.drift;
    const mayRest = environment.hasLastingContact && !overlaps;
    const isCounted = environment.mode === 'prognosis' && (approaching || mayRest);
    if (isCounted && bounce.inverseMassA + bounce.inverseMassB === 0) return crush.deadlock(impact);
    if (isCounted && impact.manifold.tieCount > 1) this.needs.internalEdges.resolve(impact);
    if (this.#passesOneWay(impact)) return;
    if (isCounted) {
      guard.count(impact, bounce);
      crush.note(impact);
      if (mayRest && this.#comesToRest(impact)) return this.#rest(impact);
      if (this.#endsInCrush(impact)) return;
    }
    let silent = pairs.state(a, b) === JAMMED;
    if (silent && impact.delay * impact.speed > impact.slack) {
      pairs.forget(a, b);
      silent = false;
    }
    silent ||= Math.max(0, impact.speed) < bounce.material.minSpeed;
    const record = silent ? NONE : reporter.contact(impact, HIT, 0);
    if (approaching || environment.mode === 'discrete') this.#strike(impact, record);
  }

  #comesToRest(impact: Impact): boolean {
    const { environment, guard, bodies } = this.needs;
    // A pair that the solver cannot bring to rest is left to the crush.
    if (guard.longest >= SUSPECT_EVERY - 1) return false;
    const parting = this.bounce.material.restitution * impact.speed;
    const pull = Math.abs(bodies.gravity[0]) + Math.abs(bodies.gravity[1]) + Math.abs(bodies.gravity[2]);
    const isRoundOff = parting <= impact.drift || parting * parting <= LOWEST_BOUNCE * pull * impact.slack;
    return (
      parting <= environment.restSpeed ||
      isRoundOff ||
      guard.isSqueezed ||
      this.#isCrushed(impact.a) ||
      this.#isCrushed(impact.b)
    );
  }

  /** A bounce would shoot such a body out through what crushes it. */
  #isCrushed(slot: number): boolean {
    const { pairs, attachments } = this.needs;
    return pairs.troubled > 0 && !attachments.isFixed(slot) && pairs.isIn(slot, CRUSHING);
  }

  #rest(impact: Impact): void {
    const { reporter, lasting, bodies, clock } = this.needs;
    const { bounce } = this;
    const speed = Math.max(0, impact.speed);
    if (!lasting.areTouching(impact.a, impact.b) && speed >= bounce.material.minSpeed) {
      const record = reporter.contact(impact, HIT, 0);
      reporter.contacts.data[record + ContactRecord.impulse] = speed / (bounce.inverseMassA + bounce.inverseMassB);
    }
    bringToImpact(impact, bounce, bodies, clock, bounce.inverseMassA > 0, bounce.inverseMassB > 0);
    takeBackRoundOff(impact, bounce, bodies);
    this.#commit();
    lasting.begin(impact);
  }

  #endsInCrush(impact: Impact): boolean {
    const { guard, crush, environment, notices } = this.needs;
    const { bounce } = this;
    const { verdictA, verdictB, longest } = guard;
    const damped = bounce.material.restitution < 1;
    if (!impact.isStraight && longest > 0) bounce.boost = THROW * impact.turning.length();
    if (longest >= ELASTIC_FROM) bounce.material.restitution = 1;
    if (longest >= HOOKED_FROM && !environment.hasLastingContact) notices.guard();
    if (longest >= HOOKED_FROM && crush.unhook(impact)) return true;
    if (verdictA === FREE && verdictB === FREE) return false;
    const suspect = verdictA >= verdictB ? bounce.rootA : bounce.rootB;
    return crush.attempt(impact, suspect, Math.max(verdictA, verdictB) === EXHAUSTED, damped);
  }

  #strike(impact: Impact, record: number): void {
    const { bodies, clock, reporter, environment } = this.needs;
    const { bounce } = this;
    const movesA = bounce.inverseMassA > 0;
    const movesB = bounce.inverseMassB > 0;
    if (!movesA && !movesB) return;
    bringToImpact(impact, bounce, bodies, clock, movesA, movesB);
    takeBackRoundOff(impact, bounce, bodies);
    if (bodies.hasGravity) this.#takeBackKick(impact);
    resolveImpact(impact, bounce, bodies);
    this.#commit();
    if (record !== NONE) reporter.contacts.data[record + ContactRecord.impulse] = Math.abs(bounce.impulse);
    if (environment.hasLastingContact) this.needs.lasting.afterBounce(impact);
  }

  /** A supported body has had the whole tick's gravity already. A bounce must not turn the rest of that upwards. */
  #takeBackKick({ manifold: { normal }, speed }: Impact): void {
    const { bodies, clock } = this.needs;
    const { bounce } = this;
    const { gravity, flags } = bodies;
    const along = gravity[0] * normal.x + gravity[1] * normal.y + gravity[2] * normal.z;
    const ofA = (flags[bounce.rootA] & SUPPORTED) === 0 ? 0 : along * bodies.extra(bounce.rootA, Extra.gravityScale);
    const ofB = (flags[bounce.rootB] & SUPPORTED) === 0 ? 0 : -along * bodies.extra(bounce.rootB, Extra.gravityScale);
    const early = (Math.max(0, ofA) + Math.max(0, ofB)) * (clock.stepEnd - clock.now);
    bounce.boost -= Math.min((1 + bounce.material.restitution) * early, bounce.material.restitution * speed);
  }

  #commit(): void {
    const { bounce } = this;
    if (bounce.inverseMassA > 0) this.needs.changes.commit(bounce.rootA);
    if (bounce.inverseMassB > 0) this.needs.changes.commit(bounce.rootB);
  }

  /** A contact under a rule that removes or holds. */
  #hit(impact: Impact, rule: number): void {
    const { bodies, clock, rules, reporter, holds, pairs, partings } = this.needs;
    const { bounce } = this;
    const { a, b } = impact;
    const removals = rules.removalsFor(a, b, rule);
    const piercers = (rule & REMOVES) ^ removals;
    const holdsA = (rule & Outcome.holdA) !== 0 && (removals & Outcome.removeA) === 0;
    const holdsB = (rule & Outcome.holdB) !== 0 && (removals & Outcome.removeB) === 0;
    const bounces = (rule & (BOUNCE | HOLDS)) === BOUNCE && piercers === 0 && impact.speed > impact.drift;
    const record = reporter.contact(
      impact,
      HIT,
      removals | (holdsA ? Outcome.holdA : 0) | (holdsB ? Outcome.holdB : 0),
    );
    if (bounces) this.#strike(impact, record);
    else if (holdsA || holdsB) bringToImpact(impact, bounce, bodies, clock, holdsA, holdsB);
    if (holdsA) holds.hold(bounce.rootA);
    if (holdsB) holds.hold(bounce.rootB);
    if ((piercers & Outcome.removeA) !== 0) bodies.extras[a * Extra.size + Extra.pierce]--;
    if ((piercers & Outcome.removeB) !== 0) bodies.extras[b * Extra.size + Extra.pierce]--;
    if (removals === 0) pairs.set(a, b, PASSING);
    if ((removals & Outcome.removeA) !== 0) partings.remove(a, BY_RULE);
    if ((removals & Outcome.removeB) !== 0) partings.remove(b, BY_RULE);
  }
}
