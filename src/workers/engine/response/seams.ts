import { Encounter } from '../geometry/encounter.js';
import { isPermeable } from '../state/pair-table.js';
import { BOUNCE } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { Neighbourhood } from './neighbourhood.js';

const SAME = 1 - 1e-9;

/**
 * A box that lands exactly on the seam between two tiles meets one of them edge to edge, where that tile's top and
 * its side are equally true normals. The true one is that which the other shapes that it touches agree on.
 */
export class Seams {
  private readonly core: WorldCore;
  private readonly neighbourhood: Neighbourhood;
  private readonly other: Encounter;
  private readonly votes: Int32Array;

  constructor(core: WorldCore) {
    this.core = core;
    this.neighbourhood = new Neighbourhood(core);
    this.other = new Encounter(core.bodies, core.clock, core.budget);
    this.votes = new Int32Array(core.encounter.gauge.ties.length);
  }

  /** Chooses among the encounter's tied normals. */
  resolve(): void {
    const { encounter } = this.core;
    const { a, b, gauge } = encounter;
    const { votes } = this;
    votes.fill(0);
    if (!this.core.isFixed(a)) this.#poll(a, 1);
    if (!this.core.isFixed(b)) this.#poll(b, -1);
    let best = 0;
    let unanimous = true;
    for (let tie = 0; tie < gauge.tieCount; tie++) {
      unanimous &&= votes[tie] === votes[0];
      if (votes[tie] > votes[best]) best = tie;
    }
    if (unanimous) return;
    gauge.normal.read(gauge.ties, 3 * best);
    encounter.speed = -gauge.velocity.dot(gauge.normal);
  }

  /** `outward` turns the encounter's normals into ones that point away from this body. */
  #poll(slot: number, outward: number): void {
    const { core, other } = this;
    const found = this.neighbourhood.findNear(slot);
    other.gauge.planar = core.settings.planar;
    for (let n = 0; n < found.length; n++) {
      const neighbour = found.data[n];
      if ((core.ruleFor(slot, neighbour) & BOUNCE) === 0 || isPermeable(core.pairs.state(slot, neighbour))) continue;
      other.loadNow(slot, neighbour);
      other.delay = 0;
      for (other.shapeA = 0; other.shapeA < other.figureA.count; other.shapeA++) {
        for (other.shapeB = 0; other.shapeB < other.figureB.count; other.shapeB++) {
          other.measure();
          if (Math.abs(other.gauge.gap) <= other.slack) this.#vote(other.a === slot ? outward : -outward);
        }
      }
    }
  }

  #vote(sign: number): void {
    const { ties, tieCount } = this.core.encounter.gauge;
    const { gauge } = this.other;
    if (gauge.tieCount === 0) gauge.normal.write(gauge.ties, 3 * gauge.tieCount++);
    for (let tie = 0; tie < tieCount; tie++) {
      for (let at = 0; at < 3 * gauge.tieCount; at += 3) {
        let agreement = 0;
        for (let i = 0; i < 3; i++) agreement += ties[3 * tie + i] * gauge.ties[at + i];
        if (sign * agreement > SAME) this.votes[tie]++;
      }
    }
  }
}
