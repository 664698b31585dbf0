import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { Vector } from '../geometry/vector.js';
import type { WorldCore } from '../state/world-core.js';

/** How many directions are tried for bodies of several shapes. */
const MOST_TRIES = 6;

/** The shortest way for the two bodies in the encounter to get out of each other. */
export class Escape {
  /** The way for b; a goes the other. */
  readonly direction = new Vector();
  distance = 0;
  private readonly core: WorldCore;
  private readonly trial = new Vector();

  constructor(core: WorldCore) {
    this.core = core;
  }

  /** The encounter must have found a deep overlap. Afterwards its velocity is no longer the bodies'. */
  find(): void {
    const { encounter } = this.core;
    const { gauge, figureA, figureB } = encounter;
    const { trial } = this;
    // Bodies that started at one point scatter, instead of lining up along the first axis.
    if (gauge.tieCount > 1) trial.read(gauge.ties, 3 * ((gauge.seed >>> 12) % gauge.tieCount));
    else trial.copy(gauge.normal);
    this.direction.copy(trial);
    this.distance = encounter.b === BOUNDS_SLOT ? -gauge.gap : Infinity;
    if (encounter.b === BOUNDS_SLOT) return;
    this.#attempt();
    if (figureA.count * figureB.count === 1) return;

    // Out of one shape may be into the next, so the whole way counts.
    trial.copy(encounter.offset);
    if (gauge.planar) trial.z = 0;
    if (trial.normalise()) this.#attempt();
    for (let pair = 0, tries = 0; pair < figureA.count * figureB.count && tries < MOST_TRIES; pair++) {
      encounter.shapeA = pair % figureA.count;
      encounter.shapeB = (pair - encounter.shapeA) / figureA.count;
      encounter.delay = 0;
      encounter.measure();
      if (gauge.gap >= -encounter.slack) continue;
      trial.copy(gauge.normal);
      this.#attempt();
      tries++;
    }
  }

  #attempt(): void {
    const { encounter } = this.core;
    encounter.gauge.velocity.copy(this.trial);
    encounter.findParting(false);
    if (encounter.delay >= this.distance) return;
    this.distance = encounter.delay;
    this.direction.copy(this.trial);
  }
}
