import { BOUNDS_SLOT } from '../../../protocol/layout.js';
import { VELOCITY } from '../../../protocol/trajectory.js';
import type { Attachments } from '../bodies/attachments.js';
import { type Bodies, TRAJECTORY } from '../bodies/bodies.js';
import type { Changes } from '../bodies/changes.js';
import { IN_PINNED, PINNED } from '../bodies/flags.js';
import { CRUSHING, isPermeable, JAMMED, OVERLAPPING, type PairTable, UNHOOKED } from '../bodies/pair-table.js';
import { SlotSet } from '../bodies/slot-set.js';
import type { Clock } from '../common/clock.js';
import { ROUND_OFF } from '../common/round-off.js';
import type { Impact } from '../narrow-phase/impact.js';
import type { CollapseGuard } from './collapse-guard.js';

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
  private readonly pinned: SlotSet;
  private readonly log = new Float64Array(ENTRY * ENTRIES);
  private logged = 0;

  constructor(
    private readonly bodies: Bodies,
    private readonly attachments: Attachments,
    private readonly pairs: PairTable,
    private readonly changes: Changes,
    private readonly guard: CollapseGuard,
    private readonly clock: Clock,
  ) {
    this.pinned = new SlotSet(bodies, IN_PINNED);
  }

  endStep(): void {
    const { bodies, changes, pairs } = this;
    const { states, troubled } = pairs;
    while (this.pinned.list.length > 0) {
      const root = this.pinned.pop();
      bodies.flags[root] &= ~PINNED;
      if (bodies.hasGravity && bodies.isAlive(root)) changes.restart(root);
    }
    this.logged = 0;
    for (let record = 0; troubled > 0 && record < states.length; record++) {
      if (states[record] !== UNHOOKED) continue;
      states[record] = OVERLAPPING;
      changes.repredict(pairs.index.partners[2 * record]);
    }
  }

  /** Logs a bounce that the guard has counted. */
  note(impact: Impact): void {
    const at = (this.logged++ & (ENTRIES - 1)) * ENTRY;
    this.log[at + A] = impact.a;
    this.log[at + B] = impact.b;
    this.log[at + TIGHT] = Number(this.guard.longest > 0);
    this.log[at + TIME] = this.clock.now;
    impact.manifold.normal.write(this.log, at + NORMAL);
  }

  /** Crushes a body with its cluster if it is `exhausted` or has no room. Returns whether it did. */
  attempt(impact: Impact, root: number, exhausted: boolean, damped: boolean): boolean {
    const { clock } = this;
    const { roots, supports, since } = this.#findCluster(root);
    if (!exhausted) {
      const stuck = damped || (clock.now - since) * impact.speed <= LOOK_BACK * impact.slack;
      const opposed = (one: Support, other: Support): boolean =>
        one.normal.reduce((sum, n, i) => sum + n * other.normal[i], 0) < OPPOSED;
      if (!stuck || !supports.some((one) => supports.some((other) => opposed(one, other)))) return false;
    }
    if (supports.length === 0) this.#merge([...roots], impact.planar);
    else if (exhausted || impact.manifold.gap < -impact.slack || !this.#slide(roots, supports))
      this.#pin([...roots], supports, impact.planar);
    return true;
  }

  /**
   * Lets two bodies slide through each other for the rest of the step, if both are movable and they overlap
   * already. Their hits take no time, so none could make room. Returns whether it did.
   */
  unhook({ a, b, manifold, slack }: Impact): boolean {
    if (
      this.attachments.isFixed(a) ||
      this.attachments.isFixed(b) ||
      manifold.gap >= -slack ||
      this.pairs.state(a, b) !== OVERLAPPING
    )
      return false;
    this.pairs.set(a, b, UNHOOKED);
    return true;
  }

  /** For an impact in which neither can yield, because one or both are pinned already. */
  deadlock({ a, b, planar }: Impact): void {
    const { attachments, bodies } = this;
    const isPinned = (slot: number): boolean => (bodies.flags[attachments.rootOf(slot)] & PINNED) !== 0;
    const givesWay = isPinned(a) && (!isPinned(b) || this.#squaredSpeed(a, planar) > this.#squaredSpeed(b, planar));
    const [member, fixed] = givesWay ? [a, b] : [b, a];
    if (this.#squaredSpeed(fixed, planar) < this.#squaredSpeed(member, planar)) {
      this.#pin([attachments.rootOf(member)], [{ member, fixed, normal: [] }], planar);
    } else this.pairs.set(a, b, this.#isOnlyTurning(member, fixed) ? UNHOOKED : CRUSHING);
  }

  /** A movable body crushes nothing by turning, not itself either. The next step moves the two apart again. */
  #isOnlyTurning(member: number, fixed: number): boolean {
    const { bodies, attachments, clock } = this;
    if ((bodies.flags[attachments.rootOf(fixed)] & PINNED) !== 0 && bodies.turnsAt(fixed, clock.now)) return true;
    return bodies.turnsAt(member, clock.now) && bodies.isStill(fixed, clock.now);
  }

  #findCluster(root: number): Cluster {
    const { log } = this;
    const rootAt = (at: number): number => this.attachments.rootOf(log[at]);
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
    let since = this.clock.now;
    for (const member of roots) {
      for (const place of bounces.get(member) ?? []) {
        const at = place - (place % ENTRY);
        if (member === root) since = Math.min(since, log[at + TIME]);
        if (this.attachments.isFixed(log[place])) {
          const normal = [0, 1, 2].map((i) => (place === at + B ? 1 : -1) * log[at + NORMAL + i]);
          const support = { member: log[2 * at + A + B - place], fixed: log[place], normal };
          supports.set(`${support.member} ${support.fixed} ${normal.map(Math.sign).join()}`, support);
        } else if (log[at + TIGHT] === 1 || at === entries[0]) roots.add(rootAt(place));
      }
    }
    return { roots, supports: [...supports.values()], since };
  }

  #stillTakesPart(slot: number): boolean {
    return this.bodies.isAlive(slot) && !this.attachments.isHeld(slot);
  }

  /** The cluster goes with the slowest of its supports. Those that move otherwise pass through it. */
  #pin(roots: readonly number[], supports: readonly Support[], planar: boolean): void {
    const { trajectories, flags } = this.bodies;
    const rank = ({ fixed }: Support): number => (fixed === BOUNDS_SLOT ? -1 : this.#squaredSpeed(fixed, planar));
    const slowest = supports.reduce((best, support) => (rank(support) < rank(best) ? support : best)).fixed;
    const velocity = [0, 1, 2].map((i) => trajectories[slowest * TRAJECTORY + VELOCITY + i]);
    for (const root of roots) {
      flags[root] |= PINNED;
      this.#drive(root, velocity, planar);
      this.pinned.add(root);
    }
    for (const { member, fixed } of supports) {
      const state = this.pairs.state(member, fixed);
      const keepsPace =
        !this.bodies.turnsAt(fixed, this.clock.now) &&
        velocity.every((speed, i) => speed === trajectories[fixed * TRAJECTORY + VELOCITY + i]);
      if (!isPermeable(state))
        this.pairs.set(member, fixed, keepsPace ? JAMMED : this.#isOnlyTurning(member, fixed) ? UNHOOKED : CRUSHING);
    }
  }

  /** A body that just fits between still walls that face each other goes on along them. Returns whether it does. */
  #slide(roots: ReadonlySet<number>, supports: readonly Support[]): boolean {
    const [{ normal }] = supports;
    const along = (vector: readonly number[]): number => vector.reduce((sum, part, i) => sum + part * normal[i], 0);
    const isWall = (support: Support): boolean =>
      this.bodies.isStill(support.fixed, this.clock.now) && Math.abs(along(support.normal)) > 1 - ROUND_OFF;
    if (roots.size > 1 || !supports.every(isWall) || supports.every((support) => along(support.normal) > 0))
      return false;
    const [root] = roots;
    const velocity = [0, 1, 2].map((i) => this.bodies.speed(root, i, this.clock.now));
    this.#drive(
      root,
      velocity.map((speed, i) => speed - along(velocity) * normal[i]),
      false,
    );
    for (const { member, fixed } of supports)
      if (!isPermeable(this.pairs.state(member, fixed))) this.pairs.set(member, fixed, JAMMED);
    return true;
  }

  /** With nothing to lean on, the cluster goes on with its centre of mass. */
  #merge(roots: readonly number[], planar: boolean): void {
    const { bodies, clock } = this;
    const { masses } = bodies;
    const total = (share: (root: number) => number): number =>
      roots.reduce((sum, root) => sum + masses[root] * share(root), 0);
    const velocity = [0, 1, 2].map((i) => total((root) => bodies.speed(root, i, clock.now)) / total(() => 1));
    for (const root of roots) this.#drive(root, velocity, planar);
  }

  #drive(root: number, velocity: readonly number[], planar: boolean): void {
    this.bodies.advance(root, this.clock);
    this.bodies.trajectories.set(planar ? velocity.slice(0, 2) : velocity, root * TRAJECTORY + VELOCITY);
    this.changes.commit(root);
    this.guard.pardon(root);
  }

  #squaredSpeed(slot: number, planar: boolean): number {
    const { trajectories } = this.bodies;
    const v = slot * TRAJECTORY + VELOCITY;
    const z = planar ? 0 : trajectories[v + 2];
    return trajectories[v] * trajectories[v] + trajectories[v + 1] * trajectories[v + 1] + z * z;
  }
}
