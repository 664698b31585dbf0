import { BOUNDS } from '../../../protocol/bodies.js';
import { BOUNDS_KIND_INDEX, BOUNDS_SLOT, FIRST_SLOT, Motion, Outcome } from '../../../protocol/layout.js';
import { copyTrajectory } from '../../../protocol/trajectory.js';
import type { Configuration } from '../../../protocol/link.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { BOUNDS_KIND, DEFAULT_SETTINGS } from '../../../protocol/settings.js';
import type { Planner } from '../broad-phase/plan.js';
import { Space } from '../broad-phase/space.js';
import { Encounter } from '../geometry/encounter.js';
import { Attachments } from './attachments.js';
import { Bodies, Extra, FLIGHT, SINCE, VX } from './bodies.js';
import { Budget } from './budget.js';
import { Clock } from './clock.js';
import * as Flag from './flags.js';
import type { IntList } from './int-list.js';
import { PairTable } from './pair-table.js';
import { BOUNCE, IGNORE, RuleTable } from './rule-table.js';
import { SlotSet } from './slot-set.js';

const EXCEPTIONS = Flag.INTANGIBLE | Flag.HELD | Flag.ATTACHED | Flag.HAS_EXTRAS;

/** The state that all parts of the engine work on, and the bookkeeping that any change to a body needs. */
export class WorldCore {
  readonly clock = new Clock();
  readonly bodies = new Bodies();
  readonly pairs = new PairTable();
  readonly attachments = new Attachments(this.bodies);
  readonly budget = new Budget();
  readonly encounter = new Encounter(this.bodies, this.clock, this.budget);
  readonly space: Space;
  settings: Configuration = { ...DEFAULT_SETTINGS, gravity: undefined, restSpeed: undefined, kinds: [BOUNDS_KIND] };
  rules = new RuleTable(this.settings);
  nextId = 1;

  /** Have a new flight that the broad phase and the caller have yet to learn of. */
  readonly changed = new SlotSet(this.bodies, Flag.IN_CHANGED);
  readonly unpredicted = new SlotSet(this.bodies, Flag.IN_UNPREDICTED);
  /** May overlap something anew when the next step starts. */
  readonly disturbed = new SlotSet(this.bodies, Flag.IN_DISTURBED);
  /** Have acceleration or drag. */
  readonly forced = new SlotSet(this.bodies, Flag.IN_FORCED);
  readonly intangible = new SlotSet(this.bodies, Flag.IN_INTANGIBLE);

  /** The reply's packet. */
  motions = createPacket();

  constructor(planner: Planner) {
    this.space = new Space(this.bodies, this.clock, this.encounter.walls, planner);
    this.bodies.grow(FIRST_SLOT);
    this.bodies.reset(BOUNDS_SLOT);
    this.bodies.ids[BOUNDS_SLOT] = BOUNDS;
    this.bodies.kinds[BOUNDS_SLOT] = BOUNDS_KIND_INDEX;
    this.bodies.flags[BOUNDS_SLOT] |= Flag.IMMOVABLE;
  }

  grow(capacity: number): void {
    this.bodies.grow(capacity);
    this.pairs.grow(capacity);
    this.space.grow(capacity);
  }

  configure(settings: Configuration): void {
    this.rules = new RuleTable(settings);
    this.settings = settings;
    this.encounter.walls.loadWalls(settings.bounds, settings.planar);
    this.space.chartWalls();
    this.encounter.gauge.planar = settings.planar;
  }

  /** The rule for two bodies, in this order, after their own exceptions. */
  ruleFor(a: number, b: number): number {
    const { flags, kinds } = this.bodies;
    const rule = this.rules.between(kinds[a], kinds[b]);
    if (rule === IGNORE) return IGNORE;
    if (((flags[a] | flags[b]) & EXCEPTIONS) !== 0) return this.#ruleWithExceptions(a, b, rule);
    return (rule & BOUNCE) !== 0 && (flags[a] & flags[b] & Flag.IMMOVABLE) !== 0 ? IGNORE : rule;
  }

  /** Which of two bodies a rule removes: it spares one that can still pierce. */
  removalsFor(a: number, b: number, rule: number): number {
    const { bodies } = this;
    const removesA = (rule & Outcome.removeA) !== 0 && (b === BOUNDS_SLOT || bodies.extra(a, Extra.pierce) === 0);
    const removesB = (rule & Outcome.removeB) !== 0 && bodies.extra(b, Extra.pierce) === 0;
    return (removesA ? Outcome.removeA : 0) | (removesB ? Outcome.removeB : 0);
  }

  /** Lists those that a body is remembered with, oldest first, so that no result depends on the table's history. */
  listPartners(slot: number, partners: IntList): void {
    this.pairs.listPartners(slot, partners);
    partners.sortBy(this.bodies.ids);
  }

  /** Whether no impulse can move a body. */
  isFixed(slot: number): boolean {
    return (this.bodies.flags[this.attachments.rootOf(slot)] & (Flag.IMMOVABLE | Flag.PINNED)) !== 0;
  }

  isHeld(slot: number): boolean {
    return (this.bodies.flags[this.attachments.rootOf(slot)] & Flag.HELD) !== 0;
  }

  /** Starts a body's flight anew from where it is now. Every change of a flight begins with this. */
  anchor(slot: number): void {
    const { flights } = this.bodies;
    const f = slot * FLIGHT;
    const age = this.clock.now - flights[f + SINCE];
    if (age === 0) return;
    flights[f] += flights[f + VX] * age;
    flights[f + 1] += flights[f + VX + 1] * age;
    flights[f + 2] += flights[f + VX + 2] * age;
    flights[f + SINCE] = this.clock.now;
  }

  /** Ends a change to the flight of a body that is not attached. What it carries comes along. */
  launch(root: number, turned = false): void {
    this.markChanged(root);
    if ((this.bodies.flags[root] & Flag.CARRIER) === 0) return;
    const riders = this.attachments.ridersOf(root);
    for (let i = 0; i < riders.length; i++) {
      this.attachments.follow(riders[i], turned);
      this.markChanged(riders[i]);
    }
  }

  /** For a change that may have brought a body, or what it carries, into overlap. */
  disturb(slot: number): void {
    const root = this.attachments.rootOf(slot);
    const riders = this.attachments.ridersOf(root);
    this.anchor(root);
    this.launch(root);
    this.disturbed.add(root);
    for (let i = 0; i < riders.length; i++) this.disturbed.add(riders[i]);
  }

  /** Voids all predictions that name a body, and has its own made again. */
  repredict(slot: number): void {
    if (slot === BOUNDS_SLOT) return;
    this.bodies.versions[slot]++;
    this.unpredicted.add(slot);
  }

  markChanged(slot: number): void {
    this.repredict(slot);
    this.changed.add(slot);
  }

  /** Tells the broad phase and the caller of the new flights. Returns true if all predictions are void. */
  sync(): boolean {
    const { bodies, changed, space } = this;
    const replanned = space.replan();
    if (replanned) {
      for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++)
        if (bodies.isAlive(slot)) this.unpredicted.add(slot);
    }
    while (changed.list.length > 0) {
      const slot = changed.pop();
      if (!bodies.isAlive(slot)) continue;
      space.place(slot);
      const at = reserve(this.motions, Motion.size);
      const { data } = this.motions;
      data[at + Motion.slot] = slot;
      data[at + Motion.id] = bodies.ids[slot];
      copyTrajectory(bodies.flights, slot * FLIGHT, data, at + Motion.trajectory);
      data[at + Motion.fall] = 0;
    }
    return replanned;
  }

  #ruleWithExceptions(a: number, b: number, rule: number): number {
    const { bodies } = this;
    const { flags, ids } = bodies;
    const rootA = this.attachments.rootOf(a);
    const rootB = this.attachments.rootOf(b);
    const withBounds = a === BOUNDS_SLOT || b === BOUNDS_SLOT;
    if (rootA === rootB || ((flags[rootA] | flags[rootB]) & Flag.HELD) !== 0) return IGNORE;
    if (!withBounds && ((flags[a] | flags[b]) & Flag.INTANGIBLE) !== 0) return IGNORE;
    if ((rule & BOUNCE) !== 0 && (flags[rootA] & flags[rootB] & Flag.IMMOVABLE) !== 0) return IGNORE;
    const byA = bodies.extra(a, Extra.ignores);
    const byB = bodies.extra(b, Extra.ignores);
    return byA === ids[b] || byA === ids[rootB] || byB === ids[a] || byB === ids[rootA] ? IGNORE : rule;
  }
}
