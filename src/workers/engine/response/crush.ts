import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { FLIGHT, VX } from '../state/bodies.js';
import { IN_PINNED, PINNED } from '../state/flags.js';
import { CRUSHING, isPermeable, JAMMED, OVERLAPPING, UNHOOKED } from '../state/pair-table.js';
import { SlotSet } from '../state/slot-set.js';
import type { WorldCore } from '../state/world-core.js';
import type { Streaks } from './streaks.js';

// An entry of the log of this step's last bounces.
const A = 0;
const B = 1;
const TIGHT = 2;
const TIME = 3;
const NORMAL = 4;
const ENTRY = 7;
const ENTRIES = 8192;
/** A cluster is read from the log as far back as this many of the suspect's hits. */
const LOOK_BACK = 64;
/** Normals with a lower dot product press from opposite sides. */
const OPPOSED = -1e-3;

/** An immovable body that a member of a cluster bounced off. */
interface Support {
  readonly member: number;
  readonly fixed: number;
  /** Away from the member. */
  readonly normal: readonly number[];
}

interface Cluster {
  readonly roots: Set<number>;
  readonly supports: Support[];
  /** When the oldest of its bounces was. */
  readonly since: number;
}

/** Ends runs of hits that would never end, by giving all the bodies that take part one velocity. */
export class Crush {
  private readonly core: WorldCore;
  private readonly streaks: Streaks;
  private readonly pinned: SlotSet;
  private readonly log = new Float64Array(ENTRY * ENTRIES);
  private logged = 0;

  constructor(core: WorldCore, streaks: Streaks) {
    this.core = core;
    this.streaks = streaks;
    this.pinned = new SlotSet(core.bodies, IN_PINNED);
  }

  endStep(): void {
    const { core } = this;
    const { states, partners, troubled } = core.pairs;
    while (this.pinned.list.length > 0) core.bodies.flags[this.pinned.pop()] &= ~PINNED;
    this.logged = 0;
    for (let record = 0; troubled > 0 && record < states.length; record++) {
      if (states[record] !== UNHOOKED) continue;
      states[record] = OVERLAPPING;
      core.repredict(partners[2 * record]);
    }
  }

  /** Logs the encounter's bounce. */
  note(): void {
    const { encounter, clock } = this.core;
    const at = (this.logged++ & (ENTRIES - 1)) * ENTRY;
    this.log[at + A] = encounter.a;
    this.log[at + B] = encounter.b;
    this.log[at + TIGHT] = Number(this.streaks.longest > 0);
    this.log[at + TIME] = clock.now;
    encounter.gauge.normal.write(this.log, at + NORMAL);
  }

  /** Crushes a body with its cluster if it is `exhausted` or has no room. Returns whether it did. */
  attempt(root: number, exhausted: boolean, damped: boolean): boolean {
    const { encounter, clock } = this.core;
    const { roots, supports, since } = this.#findCluster(root);
    if (!exhausted) {
      const stuck = damped || (clock.now - since) * encounter.speed <= LOOK_BACK * encounter.slack;
      const opposed = (one: Support, other: Support): boolean =>
        one.normal.reduce((sum, n, i) => sum + n * other.normal[i], 0) < OPPOSED;
      if (!stuck || !supports.some((one) => supports.some((other) => opposed(one, other)))) return false;
    }
    if (supports.length > 0) this.#pin([...roots], supports);
    else this.#merge([...roots]);
    return true;
  }

  /**
   * Lets the encounter's bodies slide through each other for the rest of the step, if both are movable and they overlap
   * already. Their hits take no time, so none could make room. Returns whether it did.
   */
  unhook(): boolean {
    const { core } = this;
    const { a, b, gauge, slack } = core.encounter;
    if (core.isFixed(a) || core.isFixed(b) || gauge.gap >= -slack || core.pairs.state(a, b) !== OVERLAPPING)
      return false;
    core.pairs.set(a, b, UNHOOKED);
    return true;
  }

  /** For an encounter in which neither can yield, because one or both are pinned already. */
  deadlock(): void {
    const { encounter, attachments, bodies } = this.core;
    const { a, b } = encounter;
    const isPinned = (slot: number): boolean => (bodies.flags[attachments.rootOf(slot)] & PINNED) !== 0;
    const givesWay = isPinned(a) && (!isPinned(b) || this.#squaredSpeed(a) > this.#squaredSpeed(b));
    const [member, fixed] = givesWay ? [a, b] : [b, a];
    if (this.#squaredSpeed(fixed) < this.#squaredSpeed(member)) {
      this.#pin([attachments.rootOf(member)], [{ member, fixed, normal: [] }]);
    } else this.core.pairs.set(a, b, CRUSHING);
  }

  #findCluster(root: number): Cluster {
    const { core, log } = this;
    const rootAt = (at: number): number => core.attachments.rootOf(log[at]);
    const entries: number[] = [];
    for (let n = this.logged - 1, left = LOOK_BACK; n >= Math.max(0, this.logged - ENTRIES) && left > 0; n--) {
      const at = (n & (ENTRIES - 1)) * ENTRY;
      if (!this.#stillTakesPart(log[at + A]) || !this.#stillTakesPart(log[at + B])) continue;
      if (rootAt(at + A) === root || rootAt(at + B) === root) left--;
      entries.push(at);
    }
    // Each body's bounces, as the place of the other body in the log.
    const bounces = new Map<number, number[]>();
    for (const at of entries) {
      for (const side of [A, B]) {
        const own = bounces.get(rootAt(at + side)) ?? [];
        if (own.push(at + A + B - side) === 1) bounces.set(rootAt(at + side), own);
      }
    }
    const roots = new Set([root]);
    const supports = new Map<string, Support>();
    let since = core.clock.now;
    for (const member of roots) {
      for (const place of bounces.get(member) ?? []) {
        const at = place - (place % ENTRY);
        if (member === root) since = Math.min(since, log[at + TIME]);
        if (core.isFixed(log[place])) {
          const normal = [0, 1, 2].map((i) => (place === at + B ? 1 : -1) * log[at + NORMAL + i]);
          const support = { member: log[2 * at + A + B - place], fixed: log[place], normal };
          supports.set(`${support.member} ${support.fixed} ${normal.map(Math.sign).join()}`, support);
        } else if (log[at + TIGHT] === 1 || at === entries[0]) roots.add(rootAt(place));
      }
    }
    return { roots, supports: [...supports.values()], since };
  }

  #stillTakesPart(slot: number): boolean {
    return this.core.bodies.isAlive(slot) && !this.core.isHeld(slot);
  }

  /** The cluster goes with the slowest of its supports. Those that move otherwise pass through it. */
  #pin(roots: readonly number[], supports: readonly Support[]): void {
    const { core } = this;
    const { flights, flags } = core.bodies;
    const rank = ({ fixed }: Support): number => (fixed === BOUNDS_SLOT ? -1 : this.#squaredSpeed(fixed));
    const slowest = supports.reduce((best, support) => (rank(support) < rank(best) ? support : best)).fixed;
    const velocity = [0, 1, 2].map((i) => flights[slowest * FLIGHT + VX + i]);
    for (const root of roots) {
      this.#drive(root, velocity);
      flags[root] |= PINNED;
      this.pinned.add(root);
    }
    for (const { member, fixed } of supports) {
      const state = core.pairs.state(member, fixed);
      const keepsPace = velocity.every((speed, i) => speed === flights[fixed * FLIGHT + VX + i]);
      if (!isPermeable(state)) core.pairs.set(member, fixed, keepsPace ? JAMMED : CRUSHING);
    }
  }

  /** With nothing to lean on, the cluster goes on with its centre of mass. */
  #merge(roots: readonly number[]): void {
    const { flights, masses } = this.core.bodies;
    const total = (share: (root: number) => number): number =>
      roots.reduce((sum, root) => sum + masses[root] * share(root), 0);
    const velocity = [0, 1, 2].map((i) => total((root) => flights[root * FLIGHT + VX + i]) / total(() => 1));
    for (const root of roots) this.#drive(root, velocity);
  }

  #drive(root: number, velocity: readonly number[]): void {
    const { core } = this;
    core.anchor(root);
    core.bodies.flights.set(core.settings.planar ? velocity.slice(0, 2) : velocity, root * FLIGHT + VX);
    core.launch(root);
    this.streaks.pardon(root);
  }

  #squaredSpeed(slot: number): number {
    const { flights } = this.core.bodies;
    const v = slot * FLIGHT + VX;
    const z = this.core.settings.planar ? 0 : flights[v + 2];
    return flights[v] * flights[v] + flights[v + 1] * flights[v + 1] + z * z;
  }
}
