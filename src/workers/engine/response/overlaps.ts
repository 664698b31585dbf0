import { NONE } from '../../../protocol/layout.js';
import { IN_DISTURBED } from '../state/flags.js';
import { IntList } from '../state/int-list.js';
import { CRUSHING, INSIDE, JAMMED, OVERLAPPING, PASSING } from '../state/pair-table.js';
import { BOUNCE, IGNORE, PASS } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { Easing } from './easing.js';
import { Neighbourhood } from './neighbourhood.js';
import type { Responder } from './responder.js';

/** Releasing a crush frees jams, so crushes go first whatever the order of the records. */
const REVIEW_ORDER = [CRUSHING, JAMMED, OVERLAPPING];

/** A step's start: overlaps that came from spawning, placing, turning or resizing are contacts now. */
export class Overlaps {
  private readonly core: WorldCore;
  private readonly responder: Responder;
  private readonly neighbourhood: Neighbourhood;
  private readonly easing: Easing;
  private readonly disturbed = new IntList();
  private readonly partners = new IntList();

  constructor(core: WorldCore, responder: Responder) {
    this.core = core;
    this.responder = responder;
    this.neighbourhood = new Neighbourhood(core);
    this.easing = new Easing(core, responder);
  }

  resolve(): void {
    const { core, disturbed } = this;
    if (core.pairs.troubled > 0) this.#reviewTroubled();
    if (core.disturbed.list.length > 0) core.sync();
    core.disturbed.drainInto(disturbed);
    for (let i = 0; i < disturbed.length; i++) this.#reviewPairsOf(disturbed.data[i]);
    for (let i = 0; i < disturbed.length; i++) this.#findNew(disturbed.data[i]);
    this.easing.run();
  }

  #reviewTroubled(): void {
    const { pairs, bodies } = this.core;
    for (const state of REVIEW_ORDER) {
      for (let record = 0; record < pairs.states.length; record++) {
        if (pairs.states[record] !== state) continue;
        const a = pairs.partners[2 * record];
        const b = pairs.partners[2 * record + 1];
        if (((bodies.flags[a] | bodies.flags[b]) & IN_DISTURBED) === 0) this.#review(a, b);
      }
    }
  }

  #reviewPairsOf(slot: number): void {
    const { core, partners } = this;
    core.listPartners(slot, partners);
    for (let i = 0; i < partners.length; i++) this.#review(slot, partners.data[i]);
  }

  #review(a: number, b: number): void {
    const { core } = this;
    const state = core.pairs.state(a, b);
    if (state === NONE || this.#lasts(a, b, state)) return;
    this.responder.partings.part(a, b);
    if (state === CRUSHING) core.repredict(core.isFixed(a) ? b : a);
  }

  #lasts(a: number, b: number, state: number): boolean {
    const { core } = this;
    const { encounter, bodies, clock } = core;
    if (state === INSIDE && core.rules.between(bodies.kinds[a], bodies.kinds[b]) !== PASS) return false;
    if (state > PASSING && core.ruleFor(a, b) !== BOUNCE) return false;
    if (state === CRUSHING) {
      encounter.loadFlights(a, b);
      encounter.findParting(true);
      return encounter.time > clock.now;
    }
    encounter.loadNow(a, b);
    if (encounter.overlapsDeeply()) {
      if (state > PASSING) this.easing.add(a, b);
      return true;
    }
    return state !== OVERLAPPING && encounter.gauge.gap <= encounter.slack;
  }

  #findNew(slot: number): void {
    const { core, responder } = this;
    const { bodies, encounter } = core;
    if (!bodies.isAlive(slot)) return;
    const touching = this.neighbourhood.findTouching(slot);
    for (let i = 0; i < touching.length && bodies.isAlive(slot); i++) {
      const other = touching.data[i];
      const rule = core.ruleFor(slot, other);
      if (!bodies.isAlive(other) || rule === IGNORE || core.pairs.state(slot, other) !== NONE) continue;
      encounter.loadNow(slot, other);
      if (!encounter.overlapsDeeply()) continue;
      responder.respond();
      if (rule !== BOUNCE || core.pairs.state(slot, other) !== NONE) continue;
      responder.remember(slot, other, OVERLAPPING);
      this.easing.add(slot, other);
    }
  }
}
