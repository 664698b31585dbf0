import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { Extra } from '../state/bodies.js';
import { HAS_EXTRAS } from '../state/flags.js';
import type { WorldCore } from '../state/world-core.js';
import { Calendar } from './calendar.js';
import type { TieBreaker } from './heap.js';

// The kinds of event, in the order in which they are taken at one instant.
export const LEAVING = 0;
export const MEETING = 1;
export const EXPIRY = 2;

// A body's next meeting. The id keeps its place among ties even if the partner's slot has been given to another.
export const TIME = 0;
export const PARTNER = 1;
const PARTNER_ID = 2;
const PARTNER_VERSION = 3;
export const MEETING_SIZE = 4;

/**
 * Each body's one next event. Of any two neighbours that will meet before the predictor's horizon, at least one has a
 * meeting noted that comes no later, and looks at all its neighbours again when that is due.
 */
export class Agenda implements TieBreaker {
  readonly calendar: Calendar;
  meetings = new Float64Array(0);
  private readonly core: WorldCore;

  constructor(core: WorldCore) {
    this.core = core;
    this.calendar = new Calendar(core.clock, this);
  }

  grow(capacity: number): void {
    this.meetings = lengthened(this.meetings, capacity * MEETING_SIZE, Infinity);
    this.calendar.grow(capacity);
  }

  clear(slot: number): void {
    this.meetings[slot * MEETING_SIZE + TIME] = Infinity;
  }

  /** Notes the meeting that the encounter has just timed, if it is the owner's next. */
  offer(owner: number, partner: number): boolean {
    const { meetings } = this;
    const { bodies, encounter } = this.core;
    const at = owner * MEETING_SIZE;
    if (encounter.time > meetings[at + TIME] || encounter.time === Infinity) return false;
    if (encounter.time === meetings[at + TIME] && bodies.ids[partner] > meetings[at + PARTNER_ID]) return false;
    meetings[at + TIME] = encounter.time;
    meetings[at + PARTNER] = partner;
    meetings[at + PARTNER_ID] = bodies.ids[partner];
    meetings[at + PARTNER_VERSION] = bodies.versions[partner];
    return true;
  }

  /** `NONE` if the partner has changed since the meeting was predicted. */
  partnerOf(slot: number): number {
    const at = slot * MEETING_SIZE;
    const partner = this.meetings[at + PARTNER] | 0;
    return this.core.bodies.versions[partner] === this.meetings[at + PARTNER_VERSION] ? partner : NONE;
  }

  schedule(slot: number): void {
    const { bodies, space, clock } = this.core;
    let due = Math.min(this.meetings[slot * MEETING_SIZE + TIME], space.leaving[slot]);
    if ((bodies.flags[slot] & HAS_EXTRAS) !== 0) {
      due = Math.min(due, Math.max(clock.now, bodies.extras[slot * Extra.size + Extra.expiry]));
    }
    this.calendar.due[slot] = due;
    this.calendar.update(slot);
  }

  cancel(slot: number): void {
    this.calendar.due[slot] = Infinity;
    this.calendar.update(slot);
  }

  eventOf(slot: number): number {
    const due = this.calendar.due[slot];
    if (this.core.space.leaving[slot] === due) return LEAVING;
    return this.meetings[slot * MEETING_SIZE + TIME] === due ? MEETING : EXPIRY;
  }

  goesFirst(a: number, b: number): boolean {
    const { ids } = this.core.bodies;
    const event = this.eventOf(a);
    if (event !== this.eventOf(b)) return event < this.eventOf(b);
    if (event !== MEETING) return ids[a] < ids[b];
    const withA = this.meetings[a * MEETING_SIZE + PARTNER_ID];
    const withB = this.meetings[b * MEETING_SIZE + PARTNER_ID];
    const older = Math.min(ids[a], withA) - Math.min(ids[b], withB);
    return older === 0 ? Math.max(ids[a], withA) < Math.max(ids[b], withB) : older < 0;
  }
}
