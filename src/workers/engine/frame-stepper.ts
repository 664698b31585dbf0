import { BOUNDS_SLOT, NONE } from '../../protocol/layout.js';
import { Neighbourhood } from './response/neighbourhood.js';
import { BY_LIFETIME } from './response/partings.js';
import type { Responder } from './response/responder.js';
import { slotsByAge } from './snapshot/describe.js';
import { Extra, FLIGHT, SINCE } from './state/bodies.js';
import { TIME_FUZZ } from './state/clock.js';
import { IntList } from './state/int-list.js';
import { isPermeable } from './state/pair-table.js';
import { BOUNCE, IGNORE } from './state/rule-table.js';
import type { WorldCore } from './state/world-core.js';

/** Two bodies that overlap at the step's end. Each wall of the bounds counts by itself. */
interface Overlap {
  readonly a: number;
  readonly b: number;
  readonly wall: number;
  readonly time: number;
}

/**
 * The two older methods, for comparison. Both move a whole step and then look for overlaps: `discrete` reflects them
 * where they are, and `correction` winds them back to the time of touching first.
 */
export class FrameStepper {
  private readonly core: WorldCore;
  private readonly responder: Responder;
  private readonly neighbourhood: Neighbourhood;
  private readonly partners = new IntList();

  constructor(core: WorldCore, responder: Responder) {
    this.core = core;
    this.responder = responder;
    this.neighbourhood = new Neighbourhood(core);
  }

  run(): void {
    const { core } = this;
    const { bodies, clock } = core;
    core.sync();
    while (core.disturbed.list.length > 0) core.disturbed.pop();
    const slots = slotsByAge(bodies);

    clock.now = clock.stepEnd;
    for (const slot of slots) core.space.place(slot);
    let earliest = clock.stepStart;
    for (const overlap of this.#findOverlaps(slots)) earliest = this.#handle(overlap, earliest);
    clock.now = clock.stepEnd;
    for (const slot of slots) {
      this.#partSeparated(slot);
      if (bodies.extra(slot, Extra.expiry) <= clock.now + TIME_FUZZ * clock.now)
        this.responder.partings.remove(slot, BY_LIFETIME);
    }
    core.sync();
    for (const slot of slots) if (bodies.isAlive(slot)) core.space.place(slot);
  }

  #findOverlaps(slots: readonly number[]): Overlap[] {
    const { core } = this;
    const { ids } = core.bodies;
    const overlaps: Overlap[] = [];
    const consider = (a: number, b: number, wall: number): void => {
      const time = this.#timeOf(a, b, wall);
      if (time === undefined) return;
      this.responder.reporter.count();
      overlaps.push({ a, b, wall, time });
    };
    for (const a of slots) {
      const touching = this.neighbourhood.findTouching(a);
      for (let i = 0; i < touching.length; i++) {
        const b = touching.data[i];
        if (b === BOUNDS_SLOT) for (let wall = 0; wall < core.encounter.walls.count; wall++) consider(a, b, wall);
        else if (ids[a] < ids[b]) consider(a, b, NONE);
      }
    }
    this.responder.reporter.tally -= overlaps.length;
    return overlaps.sort((one, other) => one.time - other.time);
  }

  /** If the pair overlaps at the step's end: when its contact counts, with those shapes chosen in the encounter. */
  #timeOf(a: number, b: number, wall: number): number | undefined {
    const { encounter, clock, settings, bodies } = this.core;
    const windsBack = settings.mode === 'correction';
    let first: [number, number, number] | undefined;
    encounter.loadNow(a, b);
    encounter.delay = 0;
    for (let i = 0; i < encounter.figureA.count; i++) {
      for (let j = Math.max(wall, 0); j < (wall === NONE ? encounter.figureB.count : wall + 1); j++) {
        encounter.shapeA = i;
        encounter.shapeB = j;
        encounter.measure();
        if (!encounter.gauge.overlaps) continue;
        const { gap } = encounter.gauge;
        const rank = windsBack ? (encounter.sweepExactly(i, j) ? Math.min(0, encounter.gauge.enter) : 0) : gap;
        if (!first || rank < first[0]) first = [rank, i, j];
      }
    }
    if (!first) return undefined;
    [, encounter.shapeA, encounter.shapeB] = first;
    const since = Math.max(clock.stepStart, bodies.flights[a * FLIGHT + SINCE], bodies.flights[b * FLIGHT + SINCE]);
    return windsBack ? Math.max(since, clock.stepEnd + first[0]) : clock.stepEnd;
  }

  /** Returns the time that the next contact must not come before. */
  #handle({ a, b, wall }: Overlap, earliest: number): number {
    const { core } = this;
    const { bodies, clock, encounter } = core;
    const rule = core.ruleFor(a, b);
    if (!bodies.isAlive(a) || !bodies.isAlive(b) || rule === IGNORE || isPermeable(core.pairs.state(a, b)))
      return earliest;
    // An earlier bounce may have sent either of them elsewhere.
    clock.now = clock.stepEnd;
    const time = this.#timeOf(a, b, wall);
    if (time === undefined) return earliest;
    clock.now = Math.max(earliest, time);
    encounter.loadNow(a, b);
    encounter.measure();
    if (core.settings.mode === 'correction' && rule === BOUNCE && encounter.speed <= encounter.drift) return earliest;
    this.responder.respond();
    core.sync();
    return clock.now;
  }

  #partSeparated(slot: number): void {
    const { core, partners } = this;
    core.listPartners(slot, partners);
    for (let i = 0; i < partners.length; i++) {
      const other = partners.data[i];
      if (core.isHeld(slot) || core.isHeld(other)) continue;
      if (this.#timeOf(slot, other, NONE) === undefined) this.responder.partings.part(slot, other);
    }
  }
}
