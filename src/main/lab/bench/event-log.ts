import type { Contact, ContactList } from 'kollision';
import { countWhile, hasHappened, type Moment } from './timeline.js';

export interface LoggedEvent extends Moment {
  /** Its place among all the run's events, from 0. */
  readonly index: number;
  /** The run's hits up to and including this event. */
  readonly hits: number;
  readonly contact: Contact;
}

const DEFAULT_ROOM = 40_000;

/**
 * Counts all of a run's events, and keeps an unbroken stretch of them round the frame that was stepped last.
 * A run is deterministic, so the others come back when their frames are stepped again.
 */
export class EventLog {
  kept: LoggedEvent[] = [];
  readonly #room: number;
  /** By frame, up to its end. */
  readonly #eventTotals = [0];
  readonly #hitTotals = [0];

  constructor(room: number = DEFAULT_ROOM) {
    this.#room = room;
  }

  /** Up to the furthest frame that was stepped. */
  get total(): number {
    return this.#eventTotals[this.#eventTotals.length - 1];
  }

  /** `worldTime` is the world's clock at `end`, which may differ from the schedule's by round-off. */
  record(end: Moment, worldTime: number, contacts: ContactList): void {
    const { frame } = end;
    const first = this.#eventTotals[frame - 1];
    const known = this.at(first) !== undefined;
    const adding = known ? 0 : Math.min(contacts.length, this.#room);
    if (adding > 0 && this.kept.at(-1)?.index !== first - 1) this.kept = [];
    let hits = this.#hitTotals[frame - 1];
    for (let index = 0; index < contacts.length; index++) {
      if (contacts.type(index) === 'hit') hits++;
      if (index >= adding) continue;
      const contact = contacts.at(index);
      const time = contact.time >= worldTime ? end.time : Math.min(contact.time, end.time);
      this.kept.push({ frame, time, index: first + index, hits, contact });
    }
    this.#eventTotals[frame] = first + contacts.length;
    this.#hitTotals[frame] = hits;
    if (this.kept.length > 1.25 * this.#room) this.kept = this.kept.slice(-this.#room);
  }

  at(index: number): LoggedEvent | undefined {
    return this.kept[index - (this.kept[0]?.index ?? 0)];
  }

  atOrAfter(index: number): LoggedEvent | undefined {
    return this.at(Math.max(index, this.kept[0]?.index ?? 0));
  }

  /** The events up to and including a moment whose frame has been stepped. */
  countBy(moment: Moment): number {
    const next = this.#nextInFrame(moment);
    return next ? next.index : this.#eventTotals[moment.frame];
  }

  hitsBy(moment: Moment): number {
    const next = this.#nextInFrame(moment);
    return next ? next.hits - Number(next.contact.type === 'hit') : this.#hitTotals[moment.frame];
  }

  /** The kept events after `from`, up to and including `to`. */
  between(from: Moment, to: Moment): LoggedEvent[] {
    return this.kept.slice(this.#keptBy(from), this.#keptBy(to));
  }

  #keptBy(moment: Moment): number {
    return countWhile(this.kept, (event) => hasHappened(event, moment));
  }

  #nextInFrame(moment: Moment): LoggedEvent | undefined {
    const next = this.kept.at(this.#keptBy(moment));
    return next?.frame === moment.frame ? next : undefined;
  }
}
