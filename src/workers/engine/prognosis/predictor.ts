import { BOUNDS_SLOT, NONE } from '../../../protocol/layout.js';
import { ANY_OVERLAP, NEW_OVERLAP, PRESSING } from '../geometry/encounter.js';
import { FLIGHT, RADIUS } from '../state/bodies.js';
import { IN_UNPREDICTED } from '../state/flags.js';
import { CRUSHING, isPermeable, PASSING } from '../state/pair-table.js';
import { BOUNCE, IGNORE, PASS } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { MEETING_SIZE, TIME, type Agenda } from './agenda.js';
import { Screen } from './screen.js';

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

  constructor(core: WorldCore, agenda: Agenda) {
    this.core = core;
    this.agenda = agenda;
    this.screen = new Screen(core);
  }

  /** Brings the broad phase and the agenda up to date with every change so far. */
  catchUp(): void {
    const { core, agenda } = this;
    const { unpredicted, bodies } = core;
    // Ties in the calendar are ordered by what is about to change, so these must be out of it first.
    if (agenda.calendar.size > 0) {
      for (let i = 0; i < unpredicted.list.length; i++) agenda.cancel(unpredicted.list.data[i]);
    }
    if (core.sync()) agenda.calendar.empty();
    while (unpredicted.list.length > 0) {
      const slot = unpredicted.pop();
      if (bodies.isAlive(slot)) this.predict(slot);
      else agenda.cancel(slot);
    }
  }

  /** A body has reached the edge of its territory. Its meeting stands unless a new neighbour comes sooner. */
  cross(slot: number): void {
    this.core.space.advance(slot);
    this.scan(slot);
  }

  private predict(slot: number): void {
    const { pairs, space } = this.core;
    this.agenda.clear(slot);
    for (let end = pairs.firstEnds[slot]; end !== NONE; end = pairs.nextEnds[end]) {
      this.consider(slot, pairs.partners[end]);
    }
    space.findNeighbours(slot);
    this.scan(slot);
  }

  private scan(slot: number): void {
    const { screen, agenda } = this;
    const { space } = this.core;
    const { found } = space;
    screen.until = space.leaving[slot];
    if (screen.nearsBounds(slot)) this.consider(slot, BOUNDS_SLOT);
    screen.until = space.leaves[slot] === NONE ? agenda.meetings[slot * MEETING_SIZE + TIME] : Infinity;
    screen.keepApproaching(slot, found);
    for (let i = 0; i < found.length; i++) this.consider(slot, found.data[i]);
    agenda.schedule(slot);
  }

  private consider(slot: number, other: number): void {
    const { bodies, space } = this.core;
    // That one's turn is still to come, and it will find this one.
    if ((bodies.flags[other] & IN_UNPREDICTED) !== 0 || !this.forecast(slot, other)) return;
    // A giant has many neighbours. If its meetings were its own, it would look at them all after each.
    const isSmaller = bodies.flights[other * FLIGHT + RADIUS] < bodies.flights[slot * FLIGHT + RADIUS];
    if (space.leaves[slot] === NONE || other === BOUNDS_SLOT || !isSmaller) this.agenda.offer(slot, other);
    else if (this.agenda.offer(other, slot)) this.agenda.schedule(other);
  }

  /** Leaves the time of the pair's next event in the encounter. */
  private forecast(a: number, b: number): boolean {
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
    encounter.loadFlights(a, b);
    return encounter.findContact(contactUnder(rule));
  }
}
