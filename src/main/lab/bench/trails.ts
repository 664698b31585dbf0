import type { Vec3 } from 'kollision';
import type { Run } from './run.js';
import { countWhile } from './timeline.js';

export interface Footprint {
  readonly time: number;
  readonly position: Vec3;
  /** Whether it is from a frame's end, rather than from a contact. */
  readonly onFrame: boolean;
}

/** Where the movable bodies were at each contact and at each frame's end. */
export class Trails {
  readonly #prints = new Map<string, Footprint[]>();
  #frames = 0;

  /** Adds the frame that the run has just reached, unless that is known. */
  extend(run: Run): void {
    const { frame, time: end } = run.now;
    if (frame < this.#frames) return;
    this.#frames++;
    const times = run.log.between({ frame, time: -Infinity }, run.now).map((event) => event.time);
    for (const { id, immovable } of run.scene.bodies) {
      if (immovable) continue;
      const prints = this.#prints.get(id) ?? [];
      this.#prints.set(id, prints);
      for (const time of new Set([...times, end])) {
        const position = run.place(id, time)?.position;
        if (position) prints.push({ time, position, onFrame: time === end });
      }
    }
  }

  /** Both times are included. */
  of(name: string, from: number, to: number): Footprint[] {
    const prints = this.#prints.get(name) ?? [];
    const first = countWhile(prints, ({ time }) => time < from);
    const end = countWhile(prints, ({ time }) => time <= to);
    return prints.slice(first, end);
  }
}
