import { ROW } from '../broad-phase/grid.js';
import { STREAK_ROW, type Streaks } from '../response/streaks.js';
import { FLIGHT, RADIUS } from '../state/bodies.js';
import { IntList } from '../state/int-list.js';
import type { WorldCore } from '../state/world-core.js';
import { MEETING_SIZE, PARTNER, type Agenda } from './agenda.js';

/** How many events are fetched for at once. */
export const BATCH = 16;
/** With more bodies than these, their own state, and then their neighbours' too, is unlikely to be in a near cache. */
const MANY = 3000;
const VERY_MANY = 30_000;

/**
 * Reads what the next few events will need, and changes nothing. Events come in no order of memory, so in a large
 * world they mostly wait for it, one read after another. Reads that depend on nothing wait together.
 */
export class Prefetcher {
  /** What was read is added up here, or the compiler would leave the reads out. */
  sum = NaN;
  readonly slots = new IntList();
  private readonly neighbours = new IntList();
  private readonly core: WorldCore;
  private readonly agenda: Agenda;
  private readonly streaks: Streaks;

  constructor(core: WorldCore, agenda: Agenda, streaks: Streaks) {
    this.core = core;
    this.agenda = agenda;
    this.streaks = streaks;
  }

  /** For `slots` that are about to cross into their next cells. */
  forCrossings(): void {
    if (this.core.bodies.count <= MANY) return;
    this.#fetchCourses();
    if (this.core.bodies.count > VERY_MANY) this.#fetchNeighbours(true);
  }

  /** For the meetings that come next in the calendar, unless they have been fetched for. */
  forMeetings(): void {
    const { slots } = this;
    if (this.core.bodies.count <= MANY || !this.agenda.calendar.peek(slots, BATCH)) return;
    const { meetings } = this.agenda;
    const { flags, ids, kinds, masses, restitutions, versions, shapeLists } = this.core.bodies;
    const { rows } = this.streaks;
    for (let i = slots.length - 1; i >= 0; i--) slots.push(meetings[slots.data[i] * MEETING_SIZE + PARTNER] | 0);
    let sum = 0;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots.data[i];
      sum += (flags[slot] | kinds[slot] | versions[slot] | shapeLists[slot]) + ids[slot];
      sum += masses[slot] + restitutions[slot] + rows[slot * STREAK_ROW];
    }
    this.sum += sum;
    this.#fetchCourses();
    if (this.core.bodies.count > VERY_MANY) this.#fetchNeighbours(false);
  }

  #fetchCourses(): void {
    const { data, length } = this.slots;
    const { flights } = this.core.bodies;
    const { leaving, leaves, grid } = this.core.space;
    const { meetings, calendar } = this.agenda;
    const { rows } = grid;
    const { due } = calendar;
    let sum = 0;
    for (let i = 0; i < length; i++) {
      const slot = data[i];
      sum += flights[slot * FLIGHT] + flights[slot * FLIGHT + RADIUS] + (leaves[slot] | rows[slot * ROW]);
      sum += meetings[slot * MEETING_SIZE] + leaving[slot] + due[slot];
    }
    this.sum += sum;
  }

  #fetchNeighbours(crossing: boolean): void {
    const { slots, neighbours } = this;
    const { flights } = this.core.bodies;
    const { grid } = this.core.space;
    grid.glanceAround(slots, crossing, neighbours);
    const { data, length } = neighbours;
    let sum = 0;
    for (let i = 0; i < length; i++) sum += flights[data[i] * FLIGHT] + flights[data[i] * FLIGHT + RADIUS];
    this.sum += sum;
  }
}
