import { NONE } from '../../../protocol/layout.js';
import { LIMITS } from '../../../protocol/limits.js';
import { lengthened } from '../../../protocol/packets.js';
import { VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../bodies/bodies.js';
import type { Environment } from '../bodies/environment.js';
import type { Clock } from '../common/clock.js';
import type { Impact } from '../narrow-phase/impact.js';
import type { Bounce } from './impulse.js';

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
export const SUSPECT_EVERY = 256;
/** A damped streak of this length is ended by a crush, room or not. */
const DAMPED_MOST = 2048;

export const FREE = 0;
export const SUSPECT = 1;
export const EXHAUSTED = 2;

// A body's row in `squeezes`.
/** The strokes of moving immovable bodies that have reached it through an unbroken chain of close hits. */
const STROKES = 0;
/** Its tight hits in a row on immovable bodies alone. */
const RATTLES = 1;
export const SQUEEZE_ROW = 2;

/** A hit is close if it follows the last within this many seconds, and after a flight of this share of the size. */
const SOON = 4e-3;
const NEAR = 0.25;
/** Where there is lasting contact, these many of each end the bouncing. */
const MOST_STROKES = 4;
const MOST_RATTLES = 16;
const MOST_DAMPED = 32;

/** The inelastic-collapse guard. It counts each movable body's hits, to notice those that would never end. */
export class CollapseGuard {
  rows = new Float64Array(0);
  squeezes = new Float64Array(0);
  // What `count` found.
  /** The longer streak of the two bodies; 0 if the hit was not tight. */
  longest = 0;
  verdictA = FREE;
  verdictB = FREE;
  /** Whether the pair had better rest in lasting contact. */
  isSqueezed = false;

  constructor(
    private readonly bodies: Bodies,
    private readonly clock: Clock,
    private readonly environment: Environment,
  ) {}

  grow(capacity: number): void {
    this.rows = lengthened(this.rows, capacity * STREAK_ROW);
    this.squeezes = lengthened(this.squeezes, capacity * SQUEEZE_ROW);
  }

  reset(slot: number): void {
    this.rows.fill(0, slot * STREAK_ROW, (slot + 1) * STREAK_ROW);
    this.rows[slot * STREAK_ROW + LAST_HIT] = -1;
    this.squeezes.fill(0, slot * SQUEEZE_ROW, (slot + 1) * SQUEEZE_ROW);
  }

  count(impact: Impact, bounce: Bounce): void {
    const damped = bounce.material.restitution < 1;
    this.longest = 0;
    this.isSqueezed = false;
    if (this.environment.hasLastingContact) this.#countSqueeze(impact, bounce);
    this.verdictA = bounce.inverseMassA > 0 ? this.#countFor(bounce.rootA, impact, damped) : FREE;
    this.verdictB = bounce.inverseMassB > 0 ? this.#countFor(bounce.rootB, impact, damped) : FREE;
    this.isSqueezed ||= damped && this.longest >= MOST_DAMPED;
  }

  /** After a crush: a fresh streak, and enough of the budget to find out whether it has room. */
  pardon(root: number): void {
    const row = root * STREAK_ROW;
    this.rows[row + STREAK] = 0;
    this.rows[row + HITS] = Math.min(this.rows[row + HITS], LIMITS.hitsPerBodyPerStep - SUSPECT_EVERY);
  }

  /** Whether a body's last hit was within some seconds, and within this share of its size. */
  #follows(root: number, impact: Impact, seconds: number, share: number): boolean {
    const { trajectories } = this.bodies;
    const pause = this.clock.now - this.rows[root * STREAK_ROW + LAST_HIT];
    // A point has no size of its own.
    const size =
      trajectories[root * TRAJECTORY + RADIUS] ||
      Math.max(trajectories[impact.a * TRAJECTORY + RADIUS], trajectories[impact.b * TRAJECTORY + RADIUS]);
    return pause * impact.speed <= share * size && pause < seconds;
  }

  #countFor(root: number, impact: Impact, damped: boolean): number {
    const { rows, clock } = this;
    const row = root * STREAK_ROW;
    const streak = this.#follows(root, impact, QUICK, CLOSE) ? rows[row + STREAK] + 1 : 0;
    const hits = rows[row + HITS] * Number(rows[row + LAST_HIT] >= clock.stepStart) + 1;
    rows[row + LAST_HIT] = clock.now;
    rows[row + STREAK] = streak;
    rows[row + HITS] = hits;
    this.longest = Math.max(this.longest, streak | 0);
    if (hits > LIMITS.hitsPerBodyPerStep || (damped && streak >= DAMPED_MOST)) return EXHAUSTED;
    return streak > 0 && (streak | 0) % SUSPECT_EVERY === 0 ? SUSPECT : FREE;
  }

  /** Hits between movable bodies add no energy, so a run of those alone is left to go on. */
  #countSqueeze(impact: Impact, { rootA, rootB, inverseMassA, inverseMassB }: Bounce): void {
    const { squeezes } = this;
    const { trajectories: rows } = this.bodies;
    const fixed = inverseMassA === 0 ? rootA : inverseMassB === 0 ? rootB : NONE;
    let strokes = 0;
    for (let side = 0; side < 2; side++) {
      const root = side === 0 ? rootA : rootB;
      if (root === fixed) continue;
      const row = root * SQUEEZE_ROW;
      const rattles = fixed !== NONE && this.#follows(root, impact, QUICK, CLOSE);
      squeezes[row + RATTLES] = rattles ? squeezes[row + RATTLES] + 1 : 0;
      this.isSqueezed ||= squeezes[row + RATTLES] >= MOST_RATTLES;
      if (this.#follows(root, impact, SOON, NEAR)) strokes = Math.max(strokes, squeezes[row + STROKES]);
    }
    const v = fixed * TRAJECTORY + VELOCITY;
    if (fixed !== NONE && (rows[v] !== 0 || rows[v + 1] !== 0 || rows[v + 2] !== 0 || impact.turning.length() > 0))
      strokes++;
    squeezes[rootA * SQUEEZE_ROW + STROKES] = squeezes[rootB * SQUEEZE_ROW + STROKES] = strokes;
    this.isSqueezed ||= strokes >= MOST_STROKES;
  }
}
