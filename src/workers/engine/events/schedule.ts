import { NONE } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { type Bodies, Extra } from '../bodies/bodies.js';
import { HAS_EXTRAS } from '../bodies/flags.js';
import type { BroadPhase } from '../broad-phase/broad-phase.js';
import type { Clock } from '../common/clock.js';
import type { Impact } from '../narrow-phase/impact.js';
import { Calendar } from './calendar.js';
import type { TieBreaker } from './heap.js';

// The kinds of event, in the order in which they are taken at one instant.
export const CROSSING = 0;
export const IMPACT = 1;
export const EXPIRY = 2;

// A body's predicted impact. The id keeps its place among ties even if the partner's slot has been given to another.
export const TIME = 0;
export const PARTNER = 1;
const PARTNER_ID = 2;
const PARTNER_VERSION = 3;
export const PREDICTION = 4;

/**
 * Each body's one next event. Of any two neighbours that will meet before the predictor's horizon, at least one has an
 * impact noted that comes no later, and looks at all its neighbours again when that is due.
 */
export class Schedule implements TieBreaker {
  readonly calendar: Calendar;
  predictions = new Float64Array(0);

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    private readonly clock: Clock,
  ) {
    this.calendar = new Calendar(clock, this);
  }

  grow(capacity: number): void {
    this.predictions = lengthened(this.predictions, capacity * PREDICTION, Infinity);
    this.calendar.grow(capacity);
  }

  clear(slot: number): void {
    this.predictions[slot * PREDICTION + TIME] = Infinity;
  }

  /** Notes an impact, if it is the owner's next. */
  offer(owner: number, partner: number, { time }: Impact): boolean {
    const { predictions, bodies } = this;
    const at = owner * PREDICTION;
    if (time > predictions[at + TIME] || time === Infinity) return false;
    if (time === predictions[at + TIME] && bodies.ids[partner] > predictions[at + PARTNER_ID]) return false;
    predictions[at + TIME] = time;
    predictions[at + PARTNER] = partner;
    predictions[at + PARTNER_ID] = bodies.ids[partner];
    predictions[at + PARTNER_VERSION] = bodies.versions[partner];
    return true;
  }

  /** `NONE` if the partner has changed since the impact was predicted. */
  partnerOf(slot: number): number {
    const at = slot * PREDICTION;
    const partner = this.predictions[at + PARTNER] | 0;
    return this.bodies.versions[partner] === this.predictions[at + PARTNER_VERSION] ? partner : NONE;
  }

  /** Enters a body's next event in the calendar. */
  book(slot: number): void {
    const { bodies } = this;
    let due = Math.min(this.predictions[slot * PREDICTION + TIME], this.broadPhase.crossings[slot]);
    if ((bodies.flags[slot] & HAS_EXTRAS) !== 0) {
      due = Math.min(due, Math.max(this.clock.now, bodies.extras[slot * Extra.size + Extra.expiry]));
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
    if (this.broadPhase.crossings[slot] === due) return CROSSING;
    return this.predictions[slot * PREDICTION + TIME] === due ? IMPACT : EXPIRY;
  }

  goesFirst(a: number, b: number): boolean {
    const { ids } = this.bodies;
    const event = this.eventOf(a);
    if (event !== this.eventOf(b)) return event < this.eventOf(b);
    if (event !== IMPACT) return ids[a] < ids[b];
    const withA = this.predictions[a * PREDICTION + PARTNER_ID];
    const withB = this.predictions[b * PREDICTION + PARTNER_ID];
    const older = Math.min(ids[a], withA) - Math.min(ids[b], withB);
    return older === 0 ? Math.max(ids[a], withA) < Math.max(ids[b], withB) : older < 0;
  }
}
