import { NONE } from '../../../../protocol/layout.js';
import { lengthened } from '../../../../protocol/packets.js';
import type { Attachments } from '../../bodies/attachments.js';
import type { Bodies } from '../../bodies/bodies.js';
import type { Changes } from '../../bodies/changes.js';
import type { Environment } from '../../bodies/environment.js';
import { ALIVE, ASLEEP, IMMOVABLE, IN_AWAKE, IN_CONTACT, SUPPORTED } from '../../bodies/flags.js';
import { SlotSet } from '../../bodies/slot-set.js';
import { IntList } from '../../common/int-list.js';
import type { Impact } from '../../narrow-phase/impact.js';
import type { Notices } from '../notices.js';
import { type ContactTable, SOLVED } from './contact-table.js';
import { pairWidth, SOLVABLE } from './tolerances.js';
import type { TouchReporter } from './touch-reporter.js';

/** A body's row: for how many seconds it has been still, and how far it has gone since it last looked for neighbours. */
export const Rest = { still: 0, travel: 1, size: 2 } as const;
const FAR = 1e50;

export interface IslandsNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly changes: Changes;
  readonly environment: Environment;
  readonly table: ContactTable;
  readonly touches: TouchReporter;
  readonly notices: Notices;
}

/** Which bodies are in lasting contact, awake or asleep. Those that solved contacts join sleep and wake together. */
export class Islands {
  /** May still hold some that have left or gone to sleep. */
  readonly awake: SlotSet;
  rests = new Float64Array(0);
  private readonly contacts = new IntList();
  private readonly ended = new IntList();
  private readonly waking = new IntList();

  constructor(private readonly needs: IslandsNeeds) {
    this.awake = new SlotSet(needs.bodies, IN_AWAKE);
  }

  grow(capacity: number): void {
    this.rests = lengthened(this.rests, capacity * Rest.size);
  }

  /** Whether a body is in lasting contact, awake or asleep. */
  holds(slot: number): boolean {
    return (this.needs.bodies.flags[this.needs.attachments.rootOf(slot)] & (IN_CONTACT | ASLEEP)) !== 0;
  }

  /** Whether an overlap is one that the solver deals with. */
  tolerates({ a, b, manifold }: Impact): boolean {
    const { bodies, attachments, environment } = this.needs;
    if (!this.holds(a) && !this.holds(b)) return false;
    return -manifold.gap <= SOLVABLE * pairWidth(bodies, attachments, a, b, environment.planar);
  }

  /** For a movable body that has come to touch something. */
  join(root: number): void {
    const { flags } = this.needs.bodies;
    if ((flags[root] & ASLEEP) !== 0) return this.wake(root);
    if ((flags[root] & IN_CONTACT) !== 0) return;
    this.#enlist(root);
    this.lookAroundAgain(root);
  }

  /** For one that touches nothing any more. The caller commits it. */
  leave(root: number): void {
    const { ended } = this;
    const { table, bodies } = this.needs;
    table.list(root, ended);
    for (let i = 0; i < ended.length; i++) this.end(ended.data[i]);
    bodies.flags[root] &= ~(IN_CONTACT | SUPPORTED);
  }

  lookAroundAgain(slot: number): void {
    this.rests[this.needs.attachments.rootOf(slot) * Rest.size + Rest.travel] = FAR;
  }

  end(contact: number): void {
    this.needs.touches.end(contact);
    this.needs.table.remove(contact);
  }

  /** Ends a body's own contacts, and wakes what leant on it. */
  endContactsOf(slot: number): void {
    const { ended } = this;
    const { table } = this.needs;
    if (table.index.firstEnds[slot] === NONE) return;
    this.wakeAround(slot);
    ended.length = 0;
    table.append(slot, ended);
    for (let i = 0; i < ended.length; i++) this.end(ended.data[i]);
  }

  /** Takes a body, and what it carries, out of lasting contact. */
  release(root: number): void {
    const { bodies, table, changes } = this.needs;
    if (table.index.size === 0 && !this.holds(root)) return;
    this.wakeAround(root);
    const wasIn = (bodies.flags[root] & IN_CONTACT) !== 0;
    this.leave(root);
    if (wasIn) changes.restart(root);
  }

  /** Wakes a body's island or, for an immovable body, those that touch it. */
  wakeAround(slot: number): void {
    const { table, attachments, bodies } = this.needs;
    const root = attachments.rootOf(slot);
    if ((bodies.flags[root] & IMMOVABLE) === 0) return this.wake(root);
    if (table.index.size === 0) return;
    const contacts = new IntList();
    table.list(root, contacts);
    for (let i = 0; i < contacts.length; i++)
      if (table.has(contacts.data[i], SOLVED)) this.wake(table.otherRoot(contacts.data[i], root));
  }

  wakeRoused(): void {
    const { roused } = this.needs.changes;
    while (roused.list.length > 0) this.wake(roused.pop());
  }

  wake(first: number): void {
    const { waking, contacts } = this;
    const { bodies, table, changes } = this.needs;
    if ((bodies.flags[first] & ASLEEP) === 0) return;
    waking.length = 0;
    this.#rouse(first);
    for (let next = 0; next < waking.length; next++) {
      const root = waking.data[next];
      if (bodies.isAlive(root)) changes.restart(root);
      table.list(root, contacts);
      for (let i = 0; i < contacts.length; i++) {
        const other = table.otherRoot(contacts.data[i], root);
        if (table.has(contacts.data[i], SOLVED) && (bodies.flags[other] & ASLEEP) !== 0) this.#rouse(other);
      }
    }
  }

  /** For a body that has been committed at rest. */
  sleep(root: number): void {
    const { bodies, notices } = this.needs;
    bodies.flags[root] = (bodies.flags[root] & ~IN_CONTACT) | ASLEEP;
    notices.sleep(root, true);
  }

  /** The bodies that are awake in lasting contact, oldest first. */
  listAwake(): IntList {
    const { awake } = this;
    const { list } = awake;
    const { flags, ids } = this.needs.bodies;
    let kept = 0;
    for (let i = 0; i < list.length; i++) {
      const slot = list.data[i];
      if ((flags[slot] & (ALIVE | IN_CONTACT)) === (ALIVE | IN_CONTACT)) list.data[kept++] = slot;
      else flags[slot] &= ~IN_AWAKE;
    }
    list.length = kept;
    list.sortBy(ids);
    return list;
  }

  #rouse(root: number): void {
    this.needs.bodies.flags[root] &= ~ASLEEP;
    this.needs.notices.sleep(root, false);
    this.#enlist(root);
    this.waking.push(root);
  }

  #enlist(root: number): void {
    this.needs.bodies.flags[root] |= IN_CONTACT;
    this.rests[root * Rest.size + Rest.still] = 0;
    this.awake.add(root);
  }
}
