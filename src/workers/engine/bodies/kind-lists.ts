import { NONE } from '../../../protocol/layout.js';
import { LIMITS } from '../../../protocol/limits.js';
import { lengthened } from '../../../protocol/packets.js';

/** The bodies of each kind, as chains of slots. */
export class KindLists {
  readonly counts = new Int32Array(LIMITS.kinds);
  readonly firsts = new Int32Array(LIMITS.kinds).fill(NONE);
  nexts = new Int32Array(0);
  private previous = new Int32Array(0);

  grow(capacity: number): void {
    this.nexts = lengthened(this.nexts, capacity);
    this.previous = lengthened(this.previous, capacity);
  }

  add(slot: number, kind: number): void {
    const next = this.firsts[kind];
    this.nexts[slot] = next;
    this.previous[slot] = NONE;
    if (next !== NONE) this.previous[next] = slot;
    this.firsts[kind] = slot;
    this.counts[kind]++;
  }

  remove(slot: number, kind: number): void {
    const next = this.nexts[slot];
    const previous = this.previous[slot];
    if (next !== NONE) this.previous[next] = previous;
    if (previous !== NONE) this.nexts[previous] = next;
    else this.firsts[kind] = next;
    this.counts[kind]--;
  }
}
