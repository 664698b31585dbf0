import { clamp } from '../../../math/scalar.js';
import { BOUNDS_SLOT, NONE } from '../../../protocol/layout.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { travelled } from '../../../protocol/trajectory.js';
import { AABB, MAX } from '../common/aabb.js';
import { type Budget, SHAPE_TEST } from '../common/budget.js';
import { NEVER } from '../common/clock.js';
import { timeToRise } from '../common/parabola.js';
import { ROUND_OFF } from '../common/round-off.js';
import { Vector } from '../common/vector.js';
import type { PartTree } from '../shapes/part-tree.js';
import type { PlacedShape } from '../shapes/placed-shape.js';
import type { Collider } from './collider.js';

/** What the search reads of a `BodyPair`. */
interface Pair {
  readonly colliderA: Collider;
  readonly colliderB: Collider;
  readonly offset: Vector;
  readonly velocity: Vector;
  readonly acceleration: Vector;
  readonly radiusA: number;
  readonly turns: boolean;
  readonly slack: number;
  readonly budget: Budget;
  turnTo(delay: number): void;
}

/** How many times the search closes in on a node of the tree. Stopping early only keeps more parts. */
const STEPS = 4;
/** A wall is taken to be this much nearer, which leaves room for round-off. */
const NEARER = 0.999;

/**
 * Goes through those pairs of two bodies' parts that may matter. Without a tree that is all of them in order, but for
 * walls past `limit`. With one, each part of the other body descends it, nearest first, and leaves out what lies past that.
 */
export class PartSearch {
  partA = 0;
  partB = 0;
  /** The delay that the search starts at. Set it before `begin`. */
  from = NaN;
  /** The greatest delay, or gap, that is still of interest. It may shrink as the search goes on. */
  limit = NaN;
  private isOverTime = false;
  private tree: PartTree | undefined;
  private treeIsA = false;
  /** A descent is charged by the node, but never for more tests than there are pairs of parts. */
  private uncharged = NaN;
  /** If b is the bounds: the least delay or gap that each wall can give. */
  private readonly walls = new Float64Array(6);
  /** A node, and the least delay or gap that it can give. */
  private readonly stack = createPacket();
  // The part that descends, as a rounded box in the tree's frame at `from`.
  private readonly centre = new Vector();
  private readonly half = new Vector();
  private readonly velocity = new Vector();
  private readonly acceleration = new Vector();
  private rounding = NaN;
  /** If the pair turns: no less than the speed of that part in the tree's frame. */
  private fastest = NaN;
  private readonly axis = new Vector();
  private readonly reach = new Float64Array(2);

  /** Looks for parts that touch between `from` and `limit`, or else that are within `limit` of each other at `from`. */
  begin(pair: Pair, isOverTime: boolean): void {
    const { colliderA, colliderB } = pair;
    this.treeIsA = colliderA.partCount > colliderB.partCount;
    this.tree = colliderB.slot === BOUNDS_SLOT ? undefined : (this.treeIsA ? colliderA : colliderB).compound?.tree;
    this.isOverTime = isOverTime;
    this.partA = this.tree && !this.treeIsA ? NONE : 0;
    this.partB = NONE;
    this.stack.length = 0;
    this.uncharged = colliderA.partCount * colliderB.partCount;
    if (colliderB.slot === BOUNDS_SLOT) this.#rateWalls(pair);
    if (!this.tree) pair.budget.spend(SHAPE_TEST * this.uncharged);
  }

  /** Returns whether there is another pair, which is then `partA` and `partB`. */
  next(pair: Pair): boolean {
    if (this.tree) return this.#nextInTree(pair, this.tree);
    const { colliderA, colliderB } = pair;
    for (;;) {
      if (++this.partB === colliderB.partCount) {
        this.partB = 0;
        this.partA++;
      }
      if (this.partA >= colliderA.partCount || this.partB >= colliderB.partCount) return false;
      if (colliderB.slot !== BOUNDS_SLOT) return true;
      const least = this.walls[this.partB];
      if (least <= 0 || (least <= this.limit && least < NEVER)) return true;
    }
  }

  /** Whether the present pair comes before another in the order that breaks ties. */
  precedes(partA: number, partB: number): boolean {
    return this.partA === partA ? this.partB < partB : this.partA < partA;
  }

  #rateWalls({ colliderB, offset, velocity, acceleration, radiusA, slack }: Pair): void {
    const { walls, from, isOverTime } = this;
    for (let wall = 0; wall < colliderB.partCount; wall++) {
      const { half: outward, centre } = colliderB.part(wall);
      const distance = NEARER * (offset.dot(outward) + centre.dot(outward)) - 2 * radiusA - 64 * slack;
      const closing = -velocity.dot(outward);
      const pull = -acceleration.dot(outward);
      if (isOverTime) walls[wall] = distance > 0 ? timeToRise(distance, closing, pull) : 0;
      else walls[wall] = travelled(distance, -closing, -pull, from);
    }
  }

  #nextInTree(pair: Pair, { links }: PartTree): boolean {
    const { stack, treeIsA } = this;
    for (;;) {
      if (stack.length === 0 && !this.#startNextPart(pair)) return false;
      const node = stack.data[(stack.length -= 2)] | 0;
      const least = stack.data[stack.length + 1];
      // A gap between boxes says nothing of a depth.
      if (least === NEVER || (least > this.limit && least > 0)) continue;
      if (this.uncharged-- > 0) pair.budget.spend(SHAPE_TEST);
      if (links[node] < 0) {
        if (treeIsA) this.partA = ~links[node];
        else this.partB = ~links[node];
        return true;
      }
      const first = this.#least(node + 1, least);
      const second = this.#least(links[node], least);
      this.#push(first <= second ? links[node] : node + 1, Math.max(first, second));
      this.#push(first <= second ? node + 1 : links[node], Math.min(first, second));
    }
  }

  #push(node: number, least: number): void {
    const at = reserve(this.stack, 2);
    this.stack.data[at] = node;
    this.stack.data[at + 1] = least;
  }

  #startNextPart(pair: Pair): boolean {
    const { treeIsA, centre, half, velocity, acceleration, from } = this;
    const owner = treeIsA ? pair.colliderA : pair.colliderB;
    const other = treeIsA ? pair.colliderB : pair.colliderA;
    const part = treeIsA ? ++this.partB : ++this.partA;
    if (part >= other.partCount) return false;
    pair.turnTo(from);
    const shape = other.part(part);
    acceleration.copy(pair.acceleration);
    velocity.copy(pair.velocity);
    centre.copy(pair.offset);
    centre.addScaled(velocity, from);
    centre.addScaled(acceleration, (from * from) / 2);
    velocity.addScaled(acceleration, from);
    const sign = treeIsA ? 1 : -1;
    centre.scale(sign);
    velocity.scale(sign);
    acceleration.scale(sign);
    this.fastest = NaN;
    if (pair.turns && this.isOverTime) {
      const seconds = Math.max(0, this.limit - from);
      const speed = velocity.length() + acceleration.length() * seconds;
      const own = shape.centre.length() + shape.radius;
      this.fastest =
        speed + other.rate.length() * own + owner.rate.length() * (centre.length() + speed * seconds + own);
    }
    centre.add(shape.centre);
    centre.intoFrame(owner.axes);
    centre.subtract(owner.arm);
    velocity.intoFrame(owner.axes);
    acceleration.intoFrame(owner.axes);
    half.set(this.#halfAlong(shape, owner, 0), this.#halfAlong(shape, owner, 3), this.#halfAlong(shape, owner, 6));
    this.rounding = shape.rounding + 64 * pair.slack + ROUND_OFF * (centre.length() + velocity.length() * from);
    this.#push(0, this.#least(0, from));
    return true;
  }

  #halfAlong(shape: PlacedShape, owner: Collider, at: number): number {
    this.axis.read(owner.axes, at);
    shape.reach(this.axis, this.reach);
    return Math.max(this.reach[0], this.reach[1]) - shape.rounding;
  }

  /** The least gap that a node can give, or the least delay from `earliest` on, by conservative advancement. */
  #least(node: number, earliest: number): number {
    const { centre: p, velocity: v, acceleration: a, half, axis: way, from } = this;
    const { boxes } = this.tree as PartTree;
    const at = node * AABB;
    const advances = this.isOverTime && Number.isNaN(this.fastest);
    let seconds = advances ? earliest - from : 0;
    for (let step = 0; step < STEPS; step++) {
      const x = travelled(p.x, v.x, a.x, seconds);
      const y = travelled(p.y, v.y, a.y, seconds);
      const z = travelled(p.z, v.z, a.z, seconds);
      way.x = clamp(x, boxes[at] - half.x, boxes[at + MAX] + half.x) - x;
      way.y = clamp(y, boxes[at + 1] - half.y, boxes[at + MAX + 1] + half.y) - y;
      way.z = clamp(z, boxes[at + 2] - half.z, boxes[at + MAX + 2] + half.z) - z;
      const distance = way.length();
      const gap = distance - this.rounding;
      if (!this.isOverTime) return gap;
      if (!advances) return gap <= 0 ? from : from + gap / this.fastest;
      if (gap <= 0) break;
      const pull = way.dot(a) / distance;
      seconds += timeToRise(gap, way.dot(v) / distance + pull * seconds, pull);
      if (from + seconds > this.limit || seconds === NEVER) break;
    }
    return from + seconds;
  }
}
