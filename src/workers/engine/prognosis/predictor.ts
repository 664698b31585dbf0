import { BOUNDS_SLOT, FIRST_SLOT, NONE } from '../../../protocol/layout.js';
import { ANY_OVERLAP, NEW_OVERLAP, PRESSING } from '../geometry/encounter.js';
import { FLIGHT, RADIUS } from '../state/bodies.js';
import { NEVER, TIME_FUZZ } from '../state/clock.js';
import { IN_UNPREDICTED } from '../state/flags.js';
import type { IntList } from '../state/int-list.js';
import { CRUSHING, isPermeable, PASSING } from '../state/pair-table.js';
import { BOUNCE, IGNORE, PASS } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { MEETING_SIZE, TIME, type Agenda } from './agenda.js';
import { BallForecast } from './ball-forecast.js';
import { Ranges } from './ranges.js';
import { Screen } from './screen.js';

/** With more than this share of the bodies changed, and a few more, predicting all of them is less work. */
const MOST_ONE_BY_ONE = 0.6;
const FEW = 4;

/** What `Encounter.findContact` has to look for under a rule. */
export function contactUnder(rule: number): number {
  if (rule === BOUNCE) return PRESSING;
  return rule === PASS ? NEW_OVERLAP : ANY_OVERLAP;
}

/** Fills the agenda: looks at a body's neighbours and notes the first meeting. */
export class Predictor {
  private readonly core: WorldCore;
  private readonly agenda: Agenda;
  private readonly screen: Screen;
  private readonly ranges: Ranges;
  private readonly balls: BallForecast;
  /** Meetings after this time are not looked for. */
  private horizon = NEVER;
  private wasSteered = false;

  constructor(core: WorldCore, agenda: Agenda) {
    this.core = core;
    this.agenda = agenda;
    this.screen = new Screen(core);
    this.ranges = new Ranges(core);
    this.balls = new BallForecast(core);
  }

  /** As `catchUp`. While most flights change before every step, what lies beyond the step is not worth predicting. */
  beginStep(): void {
    const { core } = this;
    const isSteered = this.#mostHaveChanged();
    const hasLapsed = this.horizon < NEVER;
    this.horizon = isSteered && this.wasSteered ? core.clock.stepEnd * (1 + 2 * TIME_FUZZ) : NEVER;
    this.wasSteered = isSteered;
    this.catchUp(hasLapsed);
  }

  /** Brings the broad phase and the agenda up to date with every change so far. `afresh` trusts no prediction. */
  catchUp(afresh = false): void {
    const { core, agenda } = this;
    const { unpredicted, bodies } = core;
    // Ties in the calendar are ordered by what is about to change, so these must be out of it first.
    if (agenda.calendar.isOpen) {
      for (let i = 0; i < unpredicted.list.length; i++) agenda.cancel(unpredicted.list.data[i]);
    }
    if (core.sync()) agenda.calendar.empty();
    if (afresh || this.#mostHaveChanged()) return this.#predictAll();
    while (unpredicted.list.length > 0) {
      const slot = unpredicted.pop();
      if (!bodies.isAlive(slot)) agenda.cancel(slot);
      else {
        agenda.clear(slot);
        this.#considerRemembered(slot);
        core.space.findNeighbours(slot);
        this.#scan(slot);
      }
    }
  }

  /** A body has reached the edge of its territory. Its meeting stands unless a new neighbour comes sooner. */
  cross(slot: number): void {
    this.core.space.advance(slot);
    this.#scan(slot);
  }

  /** Makes a step's crossings at its start where that is safe: in the order of memory, and without the calendar. */
  crossEarly(slots: IntList): void {
    const { space, clock } = this.core;
    const { meetings } = this.agenda;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots.data[i];
      const leaving = space.leaving[slot];
      const isNext = leaving <= clock.stepEnd && leaving < meetings[slot * MEETING_SIZE + TIME];
      if (isNext && space.advanceEarly(slot)) this.#scan(slot);
    }
  }

  #mostHaveChanged(): boolean {
    const { unpredicted, bodies } = this.core;
    return unpredicted.list.length > MOST_ONE_BY_ONE * bodies.count + FEW;
  }

  /** Starts afresh, and looks at each pair from one side only. */
  #predictAll(): void {
    const { agenda } = this;
    const { bodies, unpredicted, space } = this.core;
    const isBrief = this.horizon < NEVER;
    if (isBrief) this.ranges.measure();
    agenda.calendar.empty();
    while (unpredicted.list.length > 0) unpredicted.pop();
    for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++) agenda.clear(slot);
    for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++) {
      if (!bodies.isAlive(slot)) agenda.cancel(slot);
      else {
        this.#considerRemembered(slot);
        space.findShareOfNeighbours(slot);
        if (isBrief) this.ranges.keepNear(slot, space.found);
        this.#scan(slot);
      }
    }
  }

  #considerRemembered(slot: number): void {
    const { pairs } = this.core;
    if (pairs.size === 0) return;
    for (let end = pairs.firstEnds[slot]; end !== NONE; end = pairs.nextEnds[end]) {
      this.#consider(slot, pairs.partners[end]);
    }
  }

  #scan(slot: number): void {
    const { screen, agenda } = this;
    const { space, clock } = this.core;
    const { meetings } = agenda;
    const { found } = space;
    screen.until = Math.min(space.leaving[slot], this.horizon);
    if (!space.isInland(slot) && screen.nearsBounds(slot)) this.#consider(slot, BOUNDS_SLOT);
    // One in the tree may note meetings for others, so its own are no limit.
    const isInGrid = space.leaves[slot] === NONE;
    const next = slot * MEETING_SIZE + TIME;
    screen.until = Math.min(isInGrid ? meetings[next] : NEVER, this.horizon);
    if (found.length > 0) screen.keepApproaching(slot, found);
    if (found.length > 1) screen.putSoonestFirst(found);
    for (let i = 0; i < found.length; i++) {
      if (!isInGrid || screen.delays[i] <= meetings[next] - clock.now) this.#consider(slot, found.data[i]);
    }
    agenda.schedule(slot);
  }

  #consider(slot: number, other: number): void {
    const { bodies, space } = this.core;
    // That one's turn is still to come, and it will find this one.
    if ((bodies.flags[other] & IN_UNPREDICTED) !== 0 || !this.#forecast(slot, other)) return;
    // A giant has many neighbours. If its meetings were its own, it would look at them all after each.
    const { flights } = bodies;
    const isGiant = space.leaves[slot] !== NONE && flights[other * FLIGHT + RADIUS] < flights[slot * FLIGHT + RADIUS];
    if (!isGiant || other === BOUNDS_SLOT) this.agenda.offer(slot, other);
    else if (this.agenda.offer(other, slot)) this.agenda.schedule(other);
  }

  /** Leaves the time of the pair's next event in the encounter. */
  #forecast(a: number, b: number): boolean {
    const { core } = this;
    const { encounter } = core;
    const state = core.pairs.state(a, b);
    if (isPermeable(state)) {
      // A held pair stays passing until the handlers have had their say.
      if (state === PASSING && (core.isHeld(a) || core.isHeld(b))) return false;
      encounter.loadFlights(a, b);
      encounter.findParting(state === CRUSHING);
      return true;
    }
    const rule = core.ruleFor(a, b);
    if (rule === IGNORE) return false;
    if (this.balls.settle(a, b)) return encounter.time < Infinity;
    encounter.loadFlights(a, b);
    return encounter.findContact(contactUnder(rule));
  }
}
