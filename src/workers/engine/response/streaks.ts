import { LIMITS } from '../../../protocol/limits.js';
import { lengthened } from '../../../protocol/packets.js';
import { FLIGHT, RADIUS } from '../state/bodies.js';
import type { WorldCore } from '../state/world-core.js';

// A body's row.
const LAST_HIT = 0;
/** Its tight hits in a row. */
const STREAK = 1;
/** Its hits in the step of the last one. */
const HITS = 2;
export const STREAK_ROW = 3;

/** A hit is tight if it follows the last within this many seconds, and after a flight of this share of the size. */
const QUICK = 1e-3;
const CLOSE = 1e-3;
/** Damped hits are elastic from this far into a streak, which keeps a cluster from collapsing in endless hits. */
export const ELASTIC_FROM = 8;
/** From this far, two that overlap are taken to be hooked into each other. */
export const HOOKED_FROM = 32;
/** Whenever a streak has grown by this much, the body may have no room. */
const SUSPECT_EVERY = 256;
/** A damped streak of this length is ended by a crush, room or not. */
const DAMPED_MOST = 2048;

export const FREE = 0;
export const SUSPECT = 1;
export const EXHAUSTED = 2;

/** Counts each movable body's hits, to notice those that would never end. */
export class Streaks {
  rows = new Float64Array(0);
  /** The longer streak of the two bodies in the bounce that was last counted; 0 if it was not tight. */
  longest = 0;
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
  }

  grow(capacity: number): void {
    this.rows = lengthened(this.rows, capacity * STREAK_ROW);
  }

  reset(slot: number): void {
    this.rows.fill(0, slot * STREAK_ROW, (slot + 1) * STREAK_ROW);
    this.rows[slot * STREAK_ROW + LAST_HIT] = -1;
  }

  /** Counts the encounter's bounce for one of its bodies. */
  count(root: number, damped: boolean): number {
    const { rows } = this;
    const { clock, encounter, bodies } = this.core;
    const row = root * STREAK_ROW;
    const pause = clock.now - rows[row + LAST_HIT];
    // A point has no size of its own.
    const size =
      bodies.flights[root * FLIGHT + RADIUS] ||
      Math.max(bodies.flights[encounter.a * FLIGHT + RADIUS], bodies.flights[encounter.b * FLIGHT + RADIUS]);
    const tight = pause * encounter.speed <= CLOSE * size && pause < QUICK;
    const streak = tight ? rows[row + STREAK] + 1 : 0;
    const hits = rows[row + HITS] * Number(rows[row + LAST_HIT] >= clock.stepStart) + 1;
    rows[row + LAST_HIT] = clock.now;
    rows[row + STREAK] = streak;
    rows[row + HITS] = hits;
    this.longest = Math.max(this.longest, streak | 0);
    if (hits > LIMITS.hitsPerBodyPerStep || (damped && streak >= DAMPED_MOST)) return EXHAUSTED;
    return streak > 0 && (streak | 0) % SUSPECT_EVERY === 0 ? SUSPECT : FREE;
  }

  /** After a crush: a fresh streak, and enough of the budget to find out whether it has room. */
  pardon(root: number): void {
    const row = root * STREAK_ROW;
    this.rows[row + STREAK] = 0;
    this.rows[row + HITS] = Math.min(this.rows[row + HITS], LIMITS.hitsPerBodyPerStep - SUSPECT_EVERY);
  }
}
