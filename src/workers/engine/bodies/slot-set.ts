import { IntList } from '../common/int-list.js';
import type { Bodies } from './bodies.js';

/** A list that holds each slot once. It may hold slots whose bodies have gone. */
export class SlotSet {
  readonly list = new IntList();
  private readonly bodies: Bodies;
  private readonly flag: number;

  constructor(bodies: Bodies, flag: number) {
    this.bodies = bodies;
    this.flag = flag;
  }

  add(slot: number): void {
    const { flags } = this.bodies;
    if ((flags[slot] & this.flag) !== 0) return;
    flags[slot] |= this.flag;
    this.list.push(slot);
  }

  /** Moves the last entry into its place, so walk backwards while dropping. */
  dropAt(index: number): void {
    const { list } = this;
    this.bodies.flags[list.data[index]] &= ~this.flag;
    list.data[index] = list.data[--list.length];
  }

  /** Takes out the newest entry. */
  pop(): number {
    const slot = this.list.data[--this.list.length];
    this.bodies.flags[slot] &= ~this.flag;
    return slot;
  }

  /** Empties the set into a list, oldest body first. */
  drainInto(target: IntList): void {
    const { list, bodies } = this;
    target.length = 0;
    for (let i = 0; i < list.length; i++) {
      bodies.flags[list.data[i]] &= ~this.flag;
      target.push(list.data[i]);
    }
    list.length = 0;
    target.sortBy(bodies.ids);
  }
}
