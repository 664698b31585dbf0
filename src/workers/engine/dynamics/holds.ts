import { createPacket, reserve } from '../../../protocol/packets.js';
import { VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, TRAJECTORY } from '../bodies/bodies.js';
import type { Changes } from '../bodies/changes.js';
import { HELD } from '../bodies/flags.js';
import type { Clock } from '../common/clock.js';

/** A slot, then the velocity that it came with. */
const ENTRY = 4;

/** Bodies that a rule has stopped until the step ends, so that a handler can decide how they go on. */
export class Holds {
  private readonly held = createPacket();

  constructor(
    private readonly bodies: Bodies,
    private readonly changes: Changes,
    private readonly clock: Clock,
  ) {}

  /** The body's trajectory must start now. */
  hold(root: number): void {
    const { trajectories, flags } = this.bodies;
    const at = reserve(this.held, ENTRY);
    this.held.data[at] = root;
    for (let i = 0; i < 3; i++) {
      this.held.data[at + 1 + i] = trajectories[root * TRAJECTORY + VELOCITY + i];
      trajectories[root * TRAJECTORY + VELOCITY + i] = 0;
    }
    flags[root] |= HELD;
    this.changes.commit(root);
  }

  release(): void {
    const { bodies, held } = this;
    for (let at = 0; at < held.length; at += ENTRY) {
      const root = held.data[at] | 0;
      bodies.flags[root] &= ~HELD;
      if (!bodies.isAlive(root)) continue;
      bodies.advance(root, this.clock);
      for (let i = 0; i < 3; i++) bodies.trajectories[root * TRAJECTORY + VELOCITY + i] = held.data[at + 1 + i];
      this.changes.disturb(root);
    }
    held.length = 0;
  }
}
