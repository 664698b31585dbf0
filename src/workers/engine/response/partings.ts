import { NONE, Outcome } from '../../../protocol/layout.js';
import { ALIVE } from '../state/flags.js';
import { IntList } from '../state/int-list.js';
import { CRUSHING, INSIDE, JAMMED } from '../state/pair-table.js';
import type { WorldCore } from '../state/world-core.js';
import { EXIT, type Reporter } from './reporter.js';

// Indices into the protocol's `REMOVAL_CAUSES`.
export const BY_RULE = 0;
export const BY_LIFETIME = 1;
export const BLOCKED = 2;
export const WITH_PARENT = 3;

/** Ends pairs and bodies. Both go through here, so that every enter gets its exit. */
export class Partings {
  private readonly core: WorldCore;
  private readonly reporter: Reporter;
  private readonly partners = new IntList();

  constructor(core: WorldCore, reporter: Reporter) {
    this.core = core;
    this.reporter = reporter;
  }

  /** Forgets a pair, with an exit if it had entered. The caller sees to new predictions. */
  part(a: number, b: number): void {
    const { pairs, encounter, bodies } = this.core;
    const state = pairs.state(a, b);
    pairs.forget(a, b);
    if (state === CRUSHING) {
      this.#unjam(a);
      this.#unjam(b);
    }
    if (state !== INSIDE) return;
    encounter.loadNow(a, b);
    encounter.findClosest();
    this.reporter.count();
    const goneA = bodies.isAlive(encounter.a) ? 0 : Outcome.removeA;
    this.reporter.contact(EXIT, goneA | (bodies.isAlive(encounter.b) ? 0 : Outcome.removeB));
  }

  partAll(slot: number): void {
    const { core, partners } = this;
    core.listPartners(slot, partners);
    for (let i = 0; i < partners.length; i++) this.part(slot, partners.data[i]);
  }

  /** Removes a body with all that it carries. The caller knows already if `cause` is `NONE`. */
  remove(slot: number, cause: number): void {
    const { core } = this;
    const { bodies, attachments } = core;
    if (!bodies.isAlive(slot)) return;
    if (cause !== NONE) this.reporter.notice(slot, cause);
    bodies.flags[slot] &= ~ALIVE;
    bodies.count--;
    this.partAll(slot);
    core.space.remove(slot);
    core.repredict(slot);
    attachments.detach(slot);
    while (attachments.ridersOf(slot).length > 0) this.remove(attachments.ridersOf(slot)[0], WITH_PARENT);
  }

  /** What crushed a body is gone, so it has room again. */
  #unjam(slot: number): void {
    const { pairs, bodies } = this.core;
    if (!bodies.isAlive(slot) || this.core.isFixed(slot)) return;
    for (let end = pairs.firstEnds[slot]; end !== NONE;) {
      const jammed = pairs.states[end >> 1] === JAMMED;
      const partner = pairs.partners[end];
      end = pairs.nextEnds[end];
      if (jammed) pairs.forget(slot, partner);
    }
  }
}
