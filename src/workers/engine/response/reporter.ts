import { BOUNDS_SLOT, ContactRecord, Notice, NoticeType, RemovalNotice, Side } from '../../../protocol/layout.js';
import { LIMITS } from '../../../protocol/limits.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { Vector } from '../geometry/vector.js';
import { FLIGHT, SINCE, VX } from '../state/bodies.js';
import { HOLDS } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';

// Indices into the protocol's `CONTACT_TYPES`.
export const HIT = 0;
export const ENTER = 1;
export const EXIT = 2;

/** Writes contacts and notices into the reply. */
export class Reporter {
  contacts = createPacket();
  notices = createPacket();
  /** The contacts of this step so far, reported or not. */
  tally = 0;
  private readonly core: WorldCore;
  private readonly local = new Vector();

  constructor(core: WorldCore) {
    this.core = core;
  }

  count(): void {
    if (++this.tally <= LIMITS.contactsPerStep) return;
    throw new RangeError(
      `a step has at most ${LIMITS.contactsPerStep} contacts: use shorter steps, or fewer or slower bodies`,
    );
  }

  /** Reports what the encounter has measured, before it changes either body. Returns where the record starts. */
  contact(type: number, outcome: number): number {
    const { encounter, clock } = this.core;
    const at = reserve(this.contacts, ContactRecord.size);
    const { data } = this.contacts;
    encounter.locate();
    data[at + ContactRecord.type] = type;
    data[at + ContactRecord.time] = clock.now;
    encounter.point.write(data, at + ContactRecord.point);
    encounter.gauge.normal.write(data, at + ContactRecord.normal);
    data[at + ContactRecord.impulse] = 0;
    data[at + ContactRecord.speed] = Math.max(0, encounter.speed);
    data[at + ContactRecord.outcome] = outcome;
    this.#side(at + ContactRecord.a, encounter.a, encounter.shapeA);
    this.#side(at + ContactRecord.b, encounter.b, encounter.shapeB);
    if ((outcome & HOLDS) !== 0) this.#localPoints(at);
    return at;
  }

  /** `cause` indexes `REMOVAL_CAUSES`, or is `NONE` for a body that was only turned. */
  notice(slot: number, cause: number): void {
    const { bodies, clock } = this.core;
    const { flights } = bodies;
    const f = slot * FLIGHT;
    const size = Notice.args + (cause < 0 ? 18 : RemovalNotice.size);
    const at = reserve(this.notices, size) + Notice.args;
    const { data } = this.notices;
    data.fill(0, at, at + size - Notice.args);
    data.set([cause < 0 ? NoticeType.spin : NoticeType.removal, size, slot, bodies.ids[slot]], at - Notice.args);
    if (cause < 0) {
      data[at + 10] = Infinity;
      return bodies.copyOrientation(slot, data, at + 2);
    }
    data[at + RemovalNotice.cause] = cause;
    data[at + RemovalNotice.time] = clock.now;
    for (let i = 0; i < 3; i++) {
      data[at + RemovalNotice.position + i] = flights[f + i] + flights[f + VX + i] * (clock.now - flights[f + SINCE]);
      data[at + RemovalNotice.velocity + i] = flights[f + VX + i];
    }
    bodies.copyOrientation(slot, data, at + RemovalNotice.orientation);
  }

  #side(at: number, slot: number, shape: number): void {
    const { bodies } = this.core;
    const { data } = this.contacts;
    data[at + Side.id] = bodies.ids[slot];
    data[at + Side.kind] = bodies.kinds[slot];
    data[at + Side.shape] = shape;
    this.local.read(bodies.flights, slot * FLIGHT + VX);
    this.local.write(data, at + Side.velocity);
    data[at + Side.localPoint] = data[at + Side.localPoint + 1] = data[at + Side.localPoint + 2] = 0;
  }

  #localPoints(at: number): void {
    const { local } = this;
    const { bodies, encounter } = this.core;
    const { gauge, figureA, figureB, b } = encounter;
    local.copy(gauge.point);
    local.add(figureA.solids[encounter.shapeA].centre);
    // A ball's figure is loaded without its orientation.
    figureA.loadAxes(bodies);
    local.intoFrame(figureA.axes);
    local.write(this.contacts.data, at + ContactRecord.a + Side.localPoint);
    local.copy(encounter.point);
    if (b !== BOUNDS_SLOT) {
      local.copy(gauge.point);
      local.subtract(gauge.offset);
      local.add(figureB.solids[encounter.shapeB].centre);
      figureB.loadAxes(bodies);
      local.intoFrame(figureB.axes);
    }
    local.write(this.contacts.data, at + ContactRecord.b + Side.localPoint);
  }
}
