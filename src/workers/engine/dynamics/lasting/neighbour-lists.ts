import { BOUNDS_SLOT, NONE } from '../../../../protocol/layout.js';
import type { Attachments } from '../../bodies/attachments.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../../bodies/bodies.js';
import type { Environment } from '../../bodies/environment.js';
import { BALL } from '../../bodies/flags.js';
import type { PairRules } from '../../bodies/pair-rules.js';
import { BodyBox } from '../../broad-phase/body-box.js';
import type { BroadPhase } from '../../broad-phase/broad-phase.js';
import { AABB, MAX } from '../../common/aabb.js';
import type { Clock } from '../../common/clock.js';
import { IntList } from '../../common/int-list.js';
import { Vector } from '../../common/vector.js';
import type { BodyPair } from '../../narrow-phase/body-pair.js';
import { Impact } from '../../narrow-phase/impact.js';
import { findClosestWithin } from '../../narrow-phase/measure.js';
import { ClosestPoints, findClosestPoints } from '../../narrow-phase/pairs/gjk.js';
import { type ContactTable, TOUCHING } from './contact-table.js';
import { type Islands, Rest } from './islands.js';
import { pairWidth, SKIN } from './tolerances.js';

export interface NeighbourListsNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly rules: PairRules;
  readonly environment: Environment;
  readonly broadPhase: BroadPhase;
  readonly table: ContactTable;
  readonly islands: Islands;
  readonly clock: Clock;
  readonly pair: BodyPair;
}

/**
 * Keeps, for each body in lasting contact, a list of the others that are so or are immovable, and are near. The lists
 * only spare events: whatever they lack, the event queue finds.
 */
export class NeighbourLists {
  private readonly bodyBox = new BodyBox();
  private readonly box = new Float64Array(AABB);
  private readonly found = new IntList();
  private readonly closest = new Impact();
  private readonly origin = new Vector();
  private readonly way = new Vector();
  private readonly points = new ClosestPoints();

  constructor(private readonly needs: NeighbourListsNeeds) {}

  /** Does nothing unless the body has gone far enough since the last time. */
  renew(root: number): void {
    const { bodies, attachments, environment, islands } = this.needs;
    const at = root * Rest.size + Rest.travel;
    if (islands.rests[at] <= (SKIN / 2) * bodies.width(root, environment.planar)) return;
    islands.rests[at] = 0;
    const riders = attachments.ridersOf(root);
    this.#renewOwn(root);
    for (let i = 0; i < riders.length; i++) this.#renewOwn(riders[i]);
  }

  #renewOwn(slot: number): void {
    const { bodies, attachments, rules, environment, broadPhase, table, islands, clock } = this.needs;
    const { box, found } = this;
    found.length = 0;
    table.append(slot, found);
    for (let i = 0; i < found.length; i++) {
      const contact = found.data[i];
      if (!table.has(contact, TOUCHING) && !this.#areNear(table.a(contact), table.b(contact))) table.remove(contact);
    }
    const skin = SKIN * bodies.width(slot, environment.planar);
    this.bodyBox.measure(bodies, slot, clock, box);
    for (let i = 0; i < AABB; i++) box[i] += i < MAX ? -skin : skin;
    broadPhase.findInBox(box, found);
    for (let wall = 0; wall < environment.wallCount; wall++) {
      const isNear =
        wall % 2 === 0
          ? box[wall >> 1] <= environment.planes[wall]
          : box[MAX + (wall >> 1)] >= environment.planes[wall];
      if (isNear && found.data[found.length - 1] !== BOUNDS_SLOT) found.push(BOUNDS_SLOT);
    }
    let kept = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found.data[i];
      if (other === slot || table.index.find(slot, other) !== NONE) continue;
      if (
        (attachments.isFixed(other) || islands.holds(other)) &&
        rules.areSolid(slot, other) &&
        this.#areNear(slot, other)
      )
        found.data[kept++] = other;
    }
    found.length = kept;
    found.sortBy(bodies.ids);
    for (let i = 0; i < kept; i++) {
      const other = found.data[i];
      if (other === BOUNDS_SLOT || bodies.ids[slot] < bodies.ids[other]) table.add(slot, other);
      else table.add(other, slot);
    }
  }

  #areNear(a: number, b: number): boolean {
    const { bodies, attachments, clock } = this.needs;
    const { origin, way } = this;
    if ((bodies.flags[a] & bodies.flags[b] & BALL) === 0) return this.#areShapesNear(a, b);
    const radiusA = bodies.trajectories[a * TRAJECTORY + RADIUS];
    const radiusB = bodies.trajectories[b * TRAJECTORY + RADIUS];
    // As `pairWidth`, whose result would be allocated for each of a crowd's thousands of pairs.
    const isWidthOfA = attachments.isFixed(b) || (radiusA < radiusB && !attachments.isFixed(a));
    const reach = radiusA + radiusB + 2 * SKIN * (isWidthOfA ? radiusA : radiusB);
    bodies.readPosition(a, clock, origin);
    bodies.readPosition(b, clock, way);
    way.subtract(origin);
    return way.dot(way) <= reach * reach;
  }

  #areShapesNear(a: number, b: number): boolean {
    const { bodies, attachments, environment, pair, clock } = this.needs;
    const { closest } = this;
    const skin = SKIN * pairWidth(bodies, attachments, a, b, environment.planar);
    pair.loadNow(a, b, clock);
    closest.delay = 0;
    pair.parts.limit = skin;
    findClosestWithin(pair, closest);
    // A gap along a separating axis may be far less than the distance, and the grid must not decide who is listed.
    if (closest.manifold.gap > skin || pair.b === BOUNDS_SLOT) return closest.manifold.gap <= skin;
    findClosestPoints(pair.shapeA, pair.shapeB, pair.input.offset, this.points);
    return this.points.way.length() <= skin + pair.shapeA.rounding + pair.shapeB.rounding;
  }
}
