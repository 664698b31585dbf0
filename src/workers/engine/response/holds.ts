import { createPacket, reserve } from '../../../protocol/packets.js';
import { FLIGHT, VX } from '../state/bodies.js';
import { HELD } from '../state/flags.js';
import type { WorldCore } from '../state/world-core.js';

/** A slot, then the velocity that it came with. */
const ENTRY = 4;

/** Bodies that a rule has stopped until the step ends, so that a handler can decide how they go on. */
export class Holds {
  private readonly core: WorldCore;
  private readonly held = createPacket();

  constructor(core: WorldCore) {
    this.core = core;
  }

  /** The body's flight must start now. */
  hold(root: number): void {
    const { flights, flags } = this.core.bodies;
    const at = reserve(this.held, ENTRY);
    this.held.data[at] = root;
    for (let i = 0; i < 3; i++) {
      this.held.data[at + 1 + i] = flights[root * FLIGHT + VX + i];
      flights[root * FLIGHT + VX + i] = 0;
    }
    flags[root] |= HELD;
    this.core.launch(root);
  }

  release(): void {
    const { core, held } = this;
    const { bodies } = core;
    for (let at = 0; at < held.length; at += ENTRY) {
      const root = held.data[at] | 0;
      bodies.flags[root] &= ~HELD;
      if (!bodies.isAlive(root)) continue;
      core.anchor(root);
      for (let i = 0; i < 3; i++) bodies.flights[root * FLIGHT + VX + i] = held.data[at + 1 + i];
      core.disturb(root);
    }
    held.length = 0;
  }
}
