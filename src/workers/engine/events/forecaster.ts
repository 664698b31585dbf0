import { BOUNDS_SLOT, NONE } from '../../../protocol/layout.js';
import type { Attachments } from '../bodies/attachments.js';
import type { Bodies } from '../bodies/bodies.js';
import type { Environment } from '../bodies/environment.js';
import { ASLEEP, BALL, IN_CONTACT, SPINS } from '../bodies/flags.js';
import type { PairRules } from '../bodies/pair-rules.js';
import { CRUSHING, DROPPING, isPermeable, type PairTable, PASSING } from '../bodies/pair-table.js';
import { BOUNCE, IGNORE } from '../bodies/rule-table.js';
import { type Clock, NEVER, Span, TIME_FUZZ } from '../common/clock.js';
import type { IntList } from '../common/int-list.js';
import { type ContactTable, EXACT, SOLVED } from '../dynamics/lasting/contact-table.js';
import { ALLOWANCE, pairWidth, REACH, SOLVABLE } from '../dynamics/lasting/tolerances.js';
import { clearTimeOfImpact, clearTimeToWalls } from '../narrow-phase/balls.js';
import type { BodyPair } from '../narrow-phase/body-pair.js';
import type { Impact } from '../narrow-phase/impact.js';
import { beginImpact, findClosestWithin, locateImpact, measureImpact } from '../narrow-phase/measure.js';
import { ANY_OVERLAP, soughtUnder, timeOfImpact } from '../narrow-phase/time-of-impact.js';
import { timeOfSeparation } from '../narrow-phase/time-of-separation.js';

// How far a pair may sink in without a hit.
const NO_ALLOWANCE = 0;
const FINE = 1;
/** They are in an island so large that the solver leaves them sinking a little. */
const ROUGH = 2;
/** The pair is the solver's alone. */
const SOLVERS = 3;

export interface ForecasterNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly pairs: PairTable;
  readonly rules: PairRules;
  readonly table: ContactTable;
  readonly environment: Environment;
  readonly clock: Clock;
  readonly pair: BodyPair;
}

/** Finds one pair's next event: an impact or, for two that are passing through each other, their separation. */
export class Forecaster {
  /** Events after this time need not be found. */
  horizon = NEVER;
  private readonly span = new Span();

  constructor(private readonly needs: ForecasterNeeds) {}

  /** Once it `isDue`, an overlap counts even if it is over in the same instant. */
  forecast(a: number, b: number, isDue: boolean, out: Impact): boolean {
    const { pairs, rules, environment } = this.needs;
    const state = pairs.index.size === 0 ? NONE : pairs.state(a, b);
    if (isPermeable(state)) return this.#separation(a, b, state, out);
    const rule = rules.ruleFor(a, b);
    if (rule === IGNORE) return false;
    const { span } = this;
    span.until = this.horizon;
    const allowance = environment.hasLastingContact ? this.#allowanceFor(a, b, rule) : NO_ALLOWANCE;
    if (allowance === SOLVERS) return false;
    if (environment.hasLastingContact && rule === BOUNCE && state === NONE && this.#isShiftedInto(a, b, out))
      return true;
    if (allowance === NO_ALLOWANCE && this.#isClear(a, b, rule, out))
      return out.time < NEVER && (!isDue || this.#beginForBalls(a, b, out));
    const { pair, clock } = this.needs;
    pair.loadTrajectories(a, b, clock);
    span.from = clock.now;
    if (allowance !== NO_ALLOWANCE) this.#allow(allowance === ROUGH ? SOLVABLE : ALLOWANCE);
    return timeOfImpact(pair, span, isDue && rule !== BOUNCE ? ANY_OVERLAP : soughtUnder(rule), out);
  }

  /** Takes out of a ball's neighbours the balls that the solver keeps it from, which spares them the cull. */
  dropSolved(slot: number, others: IntList): void {
    const { flags } = this.needs.bodies;
    const { table } = this.needs;
    const { data, length } = others;
    if ((flags[slot] & BALL) === 0) return;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = data[i];
      if ((flags[other] & BALL) === 0 || !table.has(table.index.find(slot, other), SOLVED)) data[kept++] = other;
    }
    others.length = kept;
  }

  /** For the impact that was just forecast. */
  describe(impact: Impact): void {
    measureImpact(this.needs.pair, impact);
    locateImpact(this.needs.pair, impact);
  }

  /** It also ends the span with the tick if either is in lasting contact, since that gets a new trajectory then. */
  #allowanceFor(a: number, b: number, rule: number): number {
    const { bodies, attachments, table, clock } = this.needs;
    const { flags } = bodies;
    const states = flags[attachments.rootOf(a)] | flags[attachments.rootOf(b)];
    if ((states & (IN_CONTACT | ASLEEP)) === 0) return NO_ALLOWANCE;
    const contact = table.index.find(a, b);
    const areBalls = (flags[a] & flags[b] & BALL) !== 0;
    // The plane of a solved contact keeps two balls apart. Other bodies may meet in further places, or turn.
    if (areBalls && table.has(contact, SOLVED)) return SOLVERS;
    if ((states & IN_CONTACT) === 0) return NO_ALLOWANCE;
    this.span.until = clock.stepEnd * (1 + 2 * TIME_FUZZ);
    if (areBalls || rule !== BOUNCE) return NO_ALLOWANCE;
    const isRough = table.has(contact, SOLVED) && !table.has(contact, EXACT);
    return isRough && !attachments.isFixed(a) && !attachments.isFixed(b) ? ROUGH : FINE;
  }

  /** The solver's shifts know nothing of bodies outside the island. One that is shifted into is hit, and so joins it. */
  #isShiftedInto(a: number, b: number, out: Impact): boolean {
    const { bodies, attachments, table, pair, clock } = this.needs;
    const { flags } = bodies;
    if (((flags[attachments.rootOf(a)] | flags[attachments.rootOf(b)]) & IN_CONTACT) === 0) return false;
    if (attachments.isFixed(a) || attachments.isFixed(b) || table.has(table.index.find(a, b), SOLVED)) return false;
    pair.loadTrajectories(a, b, clock);
    if (pair.reference < clock.now) return false;
    out.time = clock.now;
    out.delay = pair.parts.limit = 0;
    findClosestWithin(pair, out);
    return -out.manifold.gap > REACH * pairWidth(bodies, attachments, a, b, pair.input.planar) + pair.slack;
  }

  #isClear(a: number, b: number, rule: number, out: Impact): boolean {
    const { bodies, environment, clock } = this.needs;
    const { flags } = bodies;
    if ((flags[a] & (BALL | SPINS)) !== BALL) return false;
    if (b === BOUNDS_SLOT) return clearTimeToWalls(bodies, a, environment, clock, out);
    return (
      (flags[b] & (BALL | SPINS)) === BALL &&
      clearTimeOfImpact(bodies, a, b, environment.planar, rule === BOUNCE, clock, out)
    );
  }

  #beginForBalls(a: number, b: number, out: Impact): true {
    const { pair, clock } = this.needs;
    pair.loadTrajectories(a, b, clock);
    beginImpact(pair, out);
    out.partA = 0;
    return true;
  }

  #separation(a: number, b: number, state: number, out: Impact): boolean {
    const { attachments, pair, clock } = this.needs;
    const { span } = this;
    // A held pair stays passing until the handlers have had their say.
    if (state === PASSING && (attachments.isHeld(a) || attachments.isHeld(b))) return false;
    pair.loadTrajectories(a, b, clock);
    if (state === DROPPING) this.#allow(2 * REACH);
    span.from = clock.now;
    span.until = NEVER;
    timeOfSeparation(pair, span, state === CRUSHING, out);
    return true;
  }

  #allow(share: number): void {
    const { bodies, attachments, pair } = this.needs;
    pair.allowance = share * pairWidth(bodies, attachments, pair.a, pair.b, pair.input.planar) + 4 * pair.input.margin;
  }
}
