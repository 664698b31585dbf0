import { BOUNDS_SLOT, NONE } from '../../../protocol/layout.js';
import { ShapeType } from '../../../protocol/shape-records.js';
import { pairingOf } from '../geometry/pairings.js';
import { Solid } from '../geometry/solid.js';
import { Vector } from '../geometry/vector.js';
import { IN_EASED } from '../state/flags.js';
import { IntList } from '../state/int-list.js';
import { OVERLAPPING } from '../state/pair-table.js';
import { SlotSet } from '../state/slot-set.js';
import type { WorldCore } from '../state/world-core.js';
import { Escape } from './escape.js';
import { Neighbourhood } from './neighbourhood.js';
import type { Responder } from './responder.js';
import { Shove } from './shove.js';

const PASSES_PER_SECOND = 2000;
const FEWEST_PASSES = 16;
/** A simple overlap is gone after this many. What is left is a crowd, which needs stronger means. */
const GENTLE_PASSES = 2;
/** In a crowd each push goes this much too far and this much askew, or it would only ever come close to an end. */
const OVERSHOOT = 1.7;
const ASKEW = 0.2;

const CENTRE = new Solid(new Float64Array(9));

/** Moves overlapping bodies apart, by position alone. */
export class Easing {
  private readonly core: WorldCore;
  private readonly responder: Responder;
  private readonly neighbourhood: Neighbourhood;
  private readonly escape: Escape;
  private readonly shove: Shove;
  /** Bodies that may overlap a solid one. */
  private readonly pending: SlotSet;
  private readonly current = new IntList();
  /** Bodies that could not get out of an immovable one. */
  private readonly stuck = new IntList();
  private readonly askew = new Vector();

  constructor(core: WorldCore, responder: Responder) {
    this.core = core;
    this.responder = responder;
    this.neighbourhood = new Neighbourhood(core);
    this.escape = new Escape(core);
    this.shove = new Shove(core);
    this.pending = new SlotSet(core.bodies, IN_EASED);
  }

  add(a: number, b: number): void {
    if (!this.core.isFixed(a)) this.pending.add(a);
    if (!this.core.isFixed(b)) this.pending.add(b);
  }

  run(): void {
    const { core, pending, current, stuck } = this;
    if (pending.list.length === 0) return;
    const seconds = Math.min(1, core.clock.stepEnd - core.clock.stepStart);
    const passes = Math.max(FEWEST_PASSES, Math.round(PASSES_PER_SECOND * seconds));
    stuck.length = 0;
    for (let pass = 0; pass < passes && pending.list.length > 0; pass++) {
      pending.drainInto(current);
      for (let i = 0; i < current.length; i++) this.#visit(current.data[i], pass);
    }
    // What still overlaps is taken up again by the next step, without another hit.
    for (let i = 0; i < stuck.length; i++) pending.add(stuck.data[i]);
    pending.drainInto(current);
    for (let i = 0; i < current.length; i++) this.#visit(current.data[i], NONE);
  }

  #visit(slot: number, pass: number): void {
    const { core, neighbourhood } = this;
    if (!core.bodies.isAlive(slot)) return;
    const touching = neighbourhood.findTouching(slot);
    for (let i = 0; i < touching.length; i++) {
      const other = touching.data[i];
      if (!neighbourhood.areSolid(slot, other)) continue;
      core.encounter.loadNow(slot, other);
      if (!core.encounter.overlapsDeeply()) continue;
      if (pass !== NONE) this.#separate(pass);
      else if (core.pairs.state(slot, other) === NONE) this.responder.remember(slot, other, OVERLAPPING);
    }
  }

  #separate(pass: number): void {
    const { core, escape, askew } = this;
    const { encounter, attachments } = core;
    const { a, b, gauge } = encounter;
    const { masses } = core.bodies;
    const fixedA = core.isFixed(a);
    const fixedB = core.isFixed(b);
    const crowded = pass >= GENTLE_PASSES;
    const buried = crowded && fixedA !== fixedB && b !== BOUNDS_SLOT && this.#isBuried(fixedB);
    escape.find();
    if (fixedA || fixedB) {
      const loose = fixedA ? b : a;
      if (buried ? this.shove.unearth(loose) : this.#push(loose, (fixedA ? 1 : -1) * escape.distance))
        this.#moved(loose);
      else this.stuck.push(loose);
      return;
    }
    const massA = masses[attachments.rootOf(a)];
    const shareB = crowded ? 0.5 : massA / (massA + masses[attachments.rootOf(b)]);
    const distance = escape.distance * (crowded ? OVERSHOOT : 1);
    if (crowded) {
      askew.scatter(gauge.seed + pass, gauge.planar);
      askew.set(askew.x * ASKEW, askew.y * ASKEW, askew.z * ASKEW);
      escape.direction.add(askew);
    }
    this.#push(a, -distance * (1 - shareB));
    this.#push(b, distance * shareB);
    this.#moved(a);
    this.#moved(b);
  }

  /** Whether the middle of the loose body's deepest shape is in the other's. No wall has a side to keep it on then. */
  #isBuried(aIsLoose: boolean): boolean {
    const { encounter } = this.core;
    const { gauge } = encounter;
    const around = aIsLoose ? encounter.figureB.solids[encounter.shapeB] : encounter.figureA.solids[encounter.shapeA];
    if (around.type === ShapeType.point) return false;
    pairingOf(around, CENTRE).separate(around, CENTRE, gauge);
    const { overlaps } = gauge;
    encounter.measure();
    return overlaps;
  }

  #push(slot: number, distance: number): boolean {
    const { direction } = this.escape;
    this.shove.way.set(direction.x * distance, direction.y * distance, direction.z * distance);
    return this.shove.push(this.core.attachments.rootOf(slot));
  }

  #moved(slot: number): void {
    const { attachments } = this.core;
    const root = attachments.rootOf(slot);
    const riders = attachments.ridersOf(root);
    this.pending.add(root);
    for (let i = 0; i < riders.length; i++) this.pending.add(riders[i]);
  }
}
