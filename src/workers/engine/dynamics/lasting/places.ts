import { BOUNDS_SLOT, MOST_PLACES, NONE } from '../../../../protocol/layout.js';
import { createPacket, reserve } from '../../../../protocol/packets.js';
import type { Attachments } from '../../bodies/attachments.js';
import { type Bodies, RADIUS, TRAJECTORY } from '../../bodies/bodies.js';
import type { Environment } from '../../bodies/environment.js';
import { BALL, ONE_WAY, SPINS } from '../../bodies/flags.js';
import type { Clock } from '../../common/clock.js';
import { Vector } from '../../common/vector.js';
import type { BodyPair } from '../../narrow-phase/body-pair.js';
import { Impact } from '../../narrow-phase/impact.js';
import { beginImpact, locateImpact, measureImpact } from '../../narrow-phase/measure.js';
import { passesOneWay } from '../../narrow-phase/one-way.js';
import { DOT } from '../../shapes/polytope.js';
import { type ContactTable, EXACT, Place, TOUCHING } from './contact-table.js';
import { pairWidth, REACH, SKIN, SLOP } from './tolerances.js';

// A pair of parts that may give a place.
const RANK = 0;
const PART_A = 1;
const PART_B = 2;
const CANDIDATE = 3;
/** Normals that agree this well have nothing to lend each other, and those that agree this badly neither. */
const SAME = 1 - 1e-12;
const OPPOSED = -0.1;
/** A place whose normal agrees this well with one of the last tick starts from that one's impulses. */
const ALIKE = 0.95;

/** Measures the places where the two bodies of a contact touch, or nearly. */
export class Places {
  private readonly impact = new Impact();
  private readonly candidates = createPacket();
  private readonly earlier = new Float64Array(MOST_PLACES * Place.size);
  private readonly origin = new Vector();
  private readonly axis = new Vector();
  private readonly reach = new Float64Array(2);
  private slop = NaN;

  constructor(
    private readonly bodies: Bodies,
    private readonly attachments: Attachments,
    private readonly environment: Environment,
    private readonly table: ContactTable,
    private readonly clock: Clock,
    private readonly pair: BodyPair,
  ) {}

  measure(contact: number): void {
    const { bodies, table, origin, axis } = this;
    const { flags, trajectories } = bodies;
    const { planar } = this.environment;
    const a = table.a(contact);
    const b = table.b(contact);
    table.widths[contact] = pairWidth(bodies, this.attachments, a, b, planar);
    if ((flags[a] & flags[b] & BALL) === 0 || ((flags[a] | flags[b]) & (SPINS | ONE_WAY)) !== 0)
      return this.#measureParts(contact);
    // Piles and crowds are mostly balls, for which the narrow phase would take a third of the step.
    bodies.readPosition(a, this.clock, origin);
    bodies.readPosition(b, this.clock, axis);
    axis.subtract(origin);
    const gap = axis.length() - trajectories[a * TRAJECTORY + RADIUS] - trajectories[b * TRAJECTORY + RADIUS];
    if (planar) axis.z = 0;
    if (!axis.normalise()) return this.#measureParts(contact);
    const places = table.places[0];
    const at = contact * Place.size;
    if (table.counts[contact] === 0) places.fill(0, at, at + Place.size);
    table.counts[contact] = 1;
    axis.write(places, at + Place.normal);
    places[at + Place.gap] = gap;
    places[at + Place.turning] = places[at + Place.turning + 1] = places[at + Place.turning + 2] = 0;
  }

  /** An impact for one of a contact's places, as it was last measured. */
  impactAt(contact: number, place: number): Impact {
    const { table, pair, impact } = this;
    const places = table.places[place];
    const at = contact * Place.size;
    pair.loadNow(table.a(contact), table.b(contact), this.clock);
    beginImpact(pair, impact);
    this.#measureAt(places[at + Place.partA], places[at + Place.partB]);
    locateImpact(pair, impact);
    impact.manifold.normal.read(places, at + Place.normal);
    impact.speed = -impact.velocity.dot(impact.manifold.normal);
    return impact;
  }

  #measureParts(contact: number): void {
    const { table, pair, impact, candidates, earlier } = this;
    const earlierCount = table.counts[contact];
    for (let place = 0; place < earlierCount; place++)
      for (let i = 0; i < Place.size; i++)
        earlier[place * Place.size + i] = table.places[place][contact * Place.size + i];
    pair.loadNow(table.a(contact), table.b(contact), this.clock);
    this.slop = SLOP * table.widths[contact] + 32 * pair.slack;
    table.counts[contact] = 0;
    // Walls have no seams, so in a large island a body may speculate on them, as balls do on each other.
    const reach = pair.b === BOUNDS_SLOT && !table.has(contact, EXACT) ? SKIN : REACH;
    this.#listCandidates(reach * table.widths[contact] + 32 * pair.slack);
    for (let at = 0; at < candidates.length && table.counts[contact] < MOST_PLACES; at += CANDIDATE) {
      if (candidates.length > CANDIDATE || pair.colliderA.partCount * pair.colliderB.partCount > 1)
        this.#measureAt(candidates.data[at + PART_A], candidates.data[at + PART_B]);
      const isCovered = this.#borrowFrom(contact, 1);
      // Where a body turns, each place has a velocity of its own.
      if (isCovered && !pair.turns) continue;
      const isBorrowed = isCovered || this.#borrowAround(contact, pair.a) || this.#borrowAround(contact, pair.b);
      if (!passesOneWay(this.bodies, pair.a, pair.b, impact.manifold.normal, this.clock))
        this.#keep(contact, isBorrowed, earlierCount);
    }
  }

  /** The deepest first, and of equals those with only one normal. */
  #listCandidates(reach: number): void {
    const { pair, candidates } = this;
    const { parts } = pair;
    const { manifold } = this.impact;
    candidates.length = 0;
    parts.from = 0;
    parts.limit = reach;
    for (parts.begin(pair, false); parts.next(pair);) {
      this.#measureAt(parts.partA, parts.partB);
      if (manifold.gap > reach) continue;
      const rank = manifold.gap + (manifold.tieCount > 1 ? this.slop : 0);
      let at = reserve(candidates, CANDIDATE);
      const { data } = candidates;
      for (; at > 0 && data[at - CANDIDATE + RANK] > rank; at -= CANDIDATE) data.copyWithin(at, at - CANDIDATE, at);
      data[at + RANK] = rank;
      data[at + PART_A] = parts.partA;
      data[at + PART_B] = parts.partB;
    }
  }

  #measureAt(partA: number, partB: number): void {
    const { impact } = this;
    impact.partA = partA | 0;
    impact.partB = partB | 0;
    impact.delay = 0;
    measureImpact(this.pair, impact);
  }

  /** Tries the other contacts of one of the pair's bodies. */
  #borrowAround(contact: number, slot: number): boolean {
    const { table } = this;
    const { firstEnds, nextEnds } = table.index;
    const isA = table.a(contact) === slot;
    if (this.attachments.isFixed(slot)) return false;
    for (let end = firstEnds[slot]; end !== NONE; end = nextEnds[end]) {
      const other = end >> 1;
      if (other === contact || !table.has(other, TOUCHING)) continue;
      if (this.#borrowFrom(other, (table.a(other) === slot) === isA ? 1 : -1, true)) return true;
    }
    return false;
  }

  /**
   * This is what keeps a body from catching on internal edges. If the measured parts lie on either side of the plane of
   * a deeper place, that plane keeps them apart too, and their own normal is only a seam's.
   */
  #borrowFrom(lender: number, sign: number, isOther = false): boolean {
    const { table, pair, axis, reach, slop } = this;
    const { manifold } = this.impact;
    const at = lender * Place.size;
    if (pair.b === BOUNDS_SLOT || (pair.shapeA.core === DOT && pair.shapeB.core === DOT)) return false;
    for (let place = 0; place < table.counts[lender]; place++) {
      const places = table.places[place];
      axis.read(places, at + Place.normal);
      axis.scale(sign);
      const agreement = axis.dot(manifold.normal);
      const gap = places[at + Place.gap];
      if (
        agreement < OPPOSED ||
        (isOther && (agreement > SAME || places[at + Place.isBorrowed] === 1 || gap > manifold.gap + slop))
      )
        continue;
      pair.shapeA.reach(axis, reach);
      const ahead = pair.input.offset.dot(axis) - reach[1];
      pair.shapeB.reach(axis, reach);
      if (ahead - reach[0] < Math.min(0, gap) - slop) continue;
      manifold.normal.copy(axis);
      manifold.gap = Math.min(manifold.gap, ahead - reach[0]);
      return true;
    }
    return false;
  }

  #keep(contact: number, isBorrowed: boolean, earlierCount: number): void {
    const { table, pair, impact, earlier, axis } = this;
    const { normal, gap } = impact.manifold;
    const places = table.reservePlace(table.counts[contact]++);
    const at = contact * Place.size;
    places.fill(0, at, at + Place.size);
    normal.write(places, at + Place.normal);
    impact.turning.write(places, at + Place.turning);
    places[at + Place.gap] = Math.abs(gap) <= pair.slack ? 0 : gap;
    places[at + Place.partA] = impact.partA;
    places[at + Place.partB] = impact.partB;
    places[at + Place.shapeA] = pair.colliderA.shapeOf(impact.partA);
    places[at + Place.shapeB] = pair.colliderB.shapeOf(impact.partB);
    places[at + Place.isBorrowed] = Number(isBorrowed);
    for (let from = 0; from < earlierCount * Place.size; from += Place.size) {
      axis.read(earlier, from + Place.normal);
      if (axis.dot(normal) < ALIKE || earlier[from + Place.impulse] === 0) continue;
      for (let i: number = Place.impulse; i < Place.turning; i++) places[at + i] = earlier[from + i];
      earlier[from + Place.impulse] = 0;
      return;
    }
  }
}
