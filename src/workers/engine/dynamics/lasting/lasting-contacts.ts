import { NONE } from '../../../../protocol/layout.js';
import type { Attachments } from '../../bodies/attachments.js';
import type { Bodies } from '../../bodies/bodies.js';
import { IN_CONTACT, ONE_WAY } from '../../bodies/flags.js';
import { DROPPING, type PairTable } from '../../bodies/pair-table.js';
import { IntList } from '../../common/int-list.js';
import type { Impact } from '../../narrow-phase/impact.js';
import type { Motions } from '../motions.js';
import { ContactSolver } from './contact-solver.js';
import { type ContactTable, EXACT, SOLVED, TOUCHING } from './contact-table.js';
import type { IslandBuilder } from './island-builder.js';
import type { IslandWriter } from './island-writer.js';
import type { Islands } from './islands.js';
import type { NeighbourLists } from './neighbour-lists.js';
import type { Places } from './places.js';
import { ALLOWANCE } from './tolerances.js';
import type { TouchReporter } from './touch-reporter.js';

/** A solve in mid-tick takes in this many times more bodies, for as long as its edge would give way. */
const WIDENING = 4;
/** How far the edge may sink, as a share of its width, in an island that is not solved to the end anyway. */
const ROUGH_ALLOWANCE = 0.03;
/** Past this many bodies it may sink further, and the rest is left to the next tick. */
const MANY = 128;
const FAR_ALLOWANCE = 0.2;

export interface LastingContactsNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly pairs: PairTable;
  readonly motions: Motions;
  readonly table: ContactTable;
  readonly touches: TouchReporter;
  readonly islands: Islands;
  readonly neighbours: NeighbourLists;
  readonly places: Places;
  readonly builder: IslandBuilder;
  readonly writer: IslandWriter;
}

/** Lasting contact: every island is solved at a tick's start, and a part of one again when it is hit. */
export class LastingContacts {
  private readonly solver: ContactSolver;
  private readonly contacts = new IntList();

  constructor(private readonly needs: LastingContactsNeeds) {
    this.solver = new ContactSolver(needs.builder.constraints);
  }

  tick(): void {
    const { bodies, islands, neighbours, builder, motions } = this.needs;
    islands.wakeRoused();
    const awake = islands.listAwake();
    if (awake.length > 0) motions.publish();
    for (let i = 0; i < awake.length; i++) neighbours.renew(awake.data[i]);
    builder.beginTick();
    for (let i = 0; i < awake.length; i++)
      if ((bodies.flags[awake.data[i]] & IN_CONTACT) !== 0 && builder.buildWhole(awake.data[i])) this.#solve(true);
    builder.endTick();
  }

  areTouching(a: number, b: number): boolean {
    const { table } = this.needs;
    return table.has(table.index.find(a, b), TOUCHING);
  }

  /** For a hit that does not bounce. */
  begin({ a, b }: Impact): void {
    const { table, attachments, islands, places, touches } = this.needs;
    if (!attachments.isFixed(a)) islands.join(attachments.rootOf(a));
    if (!attachments.isFixed(b)) islands.join(attachments.rootOf(b));
    const known = table.index.find(a, b);
    const contact = known === NONE ? table.add(a, b) : known;
    places.measure(contact);
    table.set(contact, SOLVED, table.counts[contact] > 0);
    if (table.counts[contact] === 0) touches.end(contact);
    else if (!table.has(contact, TOUCHING)) touches.start(contact);
    this.#solveAround(a, b);
  }

  /** The lasting contacts of two bodies that have bounced count at once. */
  afterBounce({ a, b }: Impact): void {
    const pressesA = this.#pressesOnContacts(a);
    if (this.#pressesOnContacts(b) || pressesA) this.#solveAround(a, b);
  }

  /** Lets a body pass through the one-way bodies that it touches. */
  dropThrough(slot: number): void {
    const { bodies, attachments, table, pairs, islands } = this.needs;
    const { contacts } = this;
    const root = attachments.rootOf(slot);
    table.list(root, contacts);
    for (const contact of contacts.data.subarray(0, contacts.length)) {
      const [a, b] = [table.a(contact), table.b(contact)];
      const other = attachments.rootOf(a) === root ? b : a;
      if (!table.has(contact, SOLVED) || (bodies.flags[other] & ONE_WAY) === 0) continue;
      pairs.set(a, b, DROPPING);
      islands.end(contact);
    }
  }

  /** A contact that is pressed hard enough to bounce goes back to the event queue. */
  #pressesOnContacts(slot: number): boolean {
    const { attachments, islands, table, places, builder, touches } = this.needs;
    const { contacts } = this;
    if (attachments.isFixed(slot) || !islands.holds(slot)) return false;
    let presses = false;
    islands.wake(attachments.rootOf(slot));
    table.list(attachments.rootOf(slot), contacts);
    for (let i = 0; i < contacts.length; i++) {
      const contact = contacts.data[i];
      if (!table.has(contact, SOLVED)) continue;
      places.measure(contact);
      if (table.counts[contact] > 0 && !this.#givesWay(contact)) continue;
      if (table.counts[contact] > 0 && !builder.bounces(contact)) presses = true;
      else {
        table.set(contact, SOLVED, false);
        touches.end(contact);
      }
    }
    return presses;
  }

  #givesWay(contact: number, bodies = 1): boolean {
    const rough = bodies < MANY ? ROUGH_ALLOWANCE : FAR_ALLOWANCE;
    return this.needs.builder.sinks(contact, this.needs.table.has(contact, EXACT) ? ALLOWANCE / 2 : rough);
  }

  #solveAround(a: number, b: number): void {
    const { builder, places } = this.needs;
    const { boundary } = builder;
    for (let most = 2, spreads = true; spreads; most *= WIDENING) {
      builder.buildAround(a, b, most);
      this.#solve(false);
      spreads = false;
      for (let i = 0; i < boundary.length && !spreads; i++) {
        places.measure(boundary.data[i]);
        spreads = this.#givesWay(boundary.data[i], most);
      }
    }
  }

  #solve(isTick: boolean): void {
    this.solver.solve(this.needs.builder.boundary.length === 0);
    this.needs.writer.write(isTick, this.solver);
  }
}
