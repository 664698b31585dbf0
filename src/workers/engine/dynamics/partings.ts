import { NONE, Outcome } from '../../../protocol/layout.js';
import type { Attachments } from '../bodies/attachments.js';
import type { Bodies } from '../bodies/bodies.js';
import type { Changes } from '../bodies/changes.js';
import { CRUSHING, INSIDE, JAMMED, type PairTable } from '../bodies/pair-table.js';
import type { BroadPhase } from '../broad-phase/broad-phase.js';
import { type Clock, NEVER } from '../common/clock.js';
import { IntList } from '../common/int-list.js';
import type { BodyPair } from '../narrow-phase/body-pair.js';
import { Impact } from '../narrow-phase/impact.js';
import { findClosest, locateImpact } from '../narrow-phase/measure.js';
import type { Islands } from './lasting/islands.js';
import type { Notices } from './notices.js';
import { EXIT, type Reporter } from './reporter.js';

// Indices into the protocol's `REMOVAL_CAUSES`.
export const BY_RULE = 0;
export const BY_LIFETIME = 1;
export const BLOCKED = 2;
export const WITH_PARENT = 3;

export interface PartingsNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly pairs: PairTable;
  readonly changes: Changes;
  readonly broadPhase: BroadPhase;
  readonly islands: Islands;
  readonly reporter: Reporter;
  readonly notices: Notices;
  readonly clock: Clock;
  readonly pair: BodyPair;
}

/** Ends pairs and bodies. Both go through here, so that every enter gets its exit. */
export class Partings {
  private readonly partners = new IntList();
  private readonly closest = new Impact();

  constructor(private readonly needs: PartingsNeeds) {}

  /** Forgets a pair, with an exit if it had entered. The caller sees to new predictions. */
  part(a: number, b: number): void {
    const { pairs, bodies, reporter, pair, clock } = this.needs;
    const { closest } = this;
    const state = pairs.state(a, b);
    pairs.forget(a, b);
    if (state === CRUSHING) {
      this.#unjam(a);
      this.#unjam(b);
    }
    if (state !== INSIDE) return;
    pair.loadNow(a, b, clock);
    findClosest(pair, closest);
    if (closest.manifold.gap < NEVER) locateImpact(pair, closest);
    reporter.count();
    const goneA = bodies.isAlive(pair.a) ? 0 : Outcome.removeA;
    reporter.contact(closest, EXIT, goneA | (bodies.isAlive(pair.b) ? 0 : Outcome.removeB));
  }

  partAll(slot: number): void {
    const { partners } = this;
    this.needs.pairs.listPartners(slot, partners);
    for (let i = 0; i < partners.length; i++) this.part(slot, partners.data[i]);
    this.needs.islands.endContactsOf(slot);
  }

  /** Removes a body with all that it carries. The caller knows already if `cause` is `NONE`. */
  remove(slot: number, cause: number): void {
    const { bodies, attachments, notices, broadPhase, changes } = this.needs;
    if (!bodies.isAlive(slot)) return;
    if (cause !== NONE) notices.removal(slot, cause);
    bodies.remove(slot);
    this.partAll(slot);
    broadPhase.remove(slot);
    changes.repredict(slot);
    attachments.detach(slot);
    while (attachments.ridersOf(slot).length > 0) this.remove(attachments.ridersOf(slot)[0], WITH_PARENT);
  }

  /** What crushed a body is gone, so it has room again. */
  #unjam(slot: number): void {
    const { pairs, bodies, attachments } = this.needs;
    const { index } = pairs;
    if (!bodies.isAlive(slot) || attachments.isFixed(slot)) return;
    for (let end = index.firstEnds[slot]; end !== NONE;) {
      const jammed = pairs.states[end >> 1] === JAMMED;
      const partner = index.partners[end];
      end = index.nextEnds[end];
      if (jammed) pairs.forget(slot, partner);
    }
  }
}
