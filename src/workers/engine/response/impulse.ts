import { FLIGHT, VX } from '../state/bodies.js';
import type { WorldCore } from '../state/world-core.js';

/** Round-off in a bounce shrinks sixteen digits with each repeat. */
const REPEATS = 3;

/** The bounce of the two bodies in the encounter, and the small moves that make it exact. */
export class Impulse {
  /** The bodies that take it, and their inverse masses: 0 for one that nothing moves. */
  rootA = 0;
  rootB = 0;
  yieldA = 0;
  yieldB = 0;
  restitution = 1;
  /** What `bounce` gave; negative only in the discrete mode, which also reflects bodies that draw apart. */
  magnitude = 0;
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  load(): void {
    const { core } = this;
    const { a, b } = core.encounter;
    const { masses, restitutions } = core.bodies;
    this.rootA = core.attachments.rootOf(a);
    this.rootB = core.attachments.rootOf(b);
    this.yieldA = core.isFixed(a) ? 0 : 1 / masses[this.rootA];
    this.yieldB = core.isFixed(b) ? 0 : 1 / masses[this.rootB];
    this.restitution = Math.min(restitutions[a], restitutions[b]);
  }

  /**
   * Starts the flights of the bodies that `change` at the contact. World time is rounded, and a fast body goes far in
   * what is rounded off, so each is put where it stands at the contact's exact delay.
   */
  bringToContact(changesA: boolean, changesB: boolean): void {
    const { core, rootA, rootB } = this;
    const { encounter, clock } = core;
    const { flights } = core.bodies;
    const lag = encounter.delay - (clock.now - encounter.reference);
    if (changesA) core.anchor(rootA);
    if (changesB) core.anchor(rootB);
    for (let i = 0; i < 3 && lag !== 0; i++) {
      const speedA = flights[rootA * FLIGHT + VX + i];
      const speedB = flights[rootB * FLIGHT + VX + i];
      if (changesA) flights[rootA * FLIGHT + i] += (changesB ? speedA : speedA - speedB) * lag;
      if (changesB) flights[rootB * FLIGHT + i] += (changesA ? speedB : speedB - speedA) * lag;
    }
  }

  /** Takes back an overlap that round-off has left, before resting contacts can add it up to a real one. */
  settle(): void {
    const { gauge, slack } = this.core.encounter;
    if (gauge.gap > -gauge.margin / 8 || gauge.gap < -slack) return;
    this.magnitude = -gauge.gap / (this.yieldA + this.yieldB);
    this.#apply(0);
  }

  bounce(): void {
    const { encounter } = this.core;
    this.magnitude = ((1 + this.restitution) * encounter.speed) / (this.yieldA + this.yieldB);
    this.#apply(VX);
    if (this.restitution < 1 && encounter.speed > 0) this.#stopCreeping();
  }

  /** A fully damped bounce may leave a trace of approach, which would be found as another hit. */
  #stopCreeping(): void {
    const { flights } = this.core.bodies;
    const { normal } = this.core.encounter.gauge;
    const { magnitude } = this;
    const a = this.rootA * FLIGHT + VX;
    const b = this.rootB * FLIGHT + VX;
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const speed =
        (flights[a] - flights[b]) * normal.x +
        (flights[a + 1] - flights[b + 1]) * normal.y +
        (flights[a + 2] - flights[b + 2]) * normal.z;
      if (speed <= 0) break;
      this.magnitude = (2 * speed) / (this.yieldA + this.yieldB);
      this.#apply(VX);
    }
    this.magnitude = magnitude;
  }

  /** Drives the positions or the velocities apart along the normal. */
  #apply(field: number): void {
    const { flights } = this.core.bodies;
    const { normal } = this.core.encounter.gauge;
    const a = this.rootA * FLIGHT + field;
    const b = this.rootB * FLIGHT + field;
    const onA = this.magnitude * this.yieldA;
    const onB = this.magnitude * this.yieldB;
    flights[a] -= onA * normal.x;
    flights[a + 1] -= onA * normal.y;
    flights[a + 2] -= onA * normal.z;
    flights[b] += onB * normal.x;
    flights[b + 1] += onB * normal.y;
    flights[b + 2] += onB * normal.z;
  }
}
