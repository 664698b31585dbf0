// Shock propagation, after Guendelman, Bridson and Fedkiw (2003): outward from the immovable supports, each body gives
// way to those before it as if they were immovable too. That settles any stack, whatever its masses.
import { NONE } from '../../../../protocol/layout.js';
import { IntList } from '../../common/int-list.js';
import { DRIFT } from '../../common/round-off.js';
import { type Constraints, Link, Mover, Row } from './constraints.js';

const ROUNDS = 16;
const UNREACHED = 0x7fffffff;

export class ShockPropagation {
  /** By body: its first end, and its place in the order. Row r has the ends 2r, for its a, and 2r + 1. */
  private readonly firstEnds = new IntList();
  private readonly ranks = new IntList();
  private readonly nextEnds = new IntList();
  private readonly order = new IntList();

  /** A row between movable bodies may still sink by `leeway`, as a share of its width. */
  run(constraints: Constraints, leeway: number): void {
    const { order } = this;
    this.#link(constraints);
    for (let next = 0; next < order.length; next++) {
      const body = order.data[next];
      for (let round = 0; round < ROUNDS && this.#giveWay(constraints, body, leeway); round++);
      for (let end = this.firstEnds.data[body]; end !== NONE; end = this.nextEnds.data[end])
        this.#reach(bodyAt(constraints, end ^ 1));
    }
  }

  #link(constraints: Constraints): void {
    const { firstEnds, nextEnds, ranks } = this;
    const count = constraints.slots.length;
    firstEnds.reserve(2 * count);
    ranks.reserve(2 * count);
    nextEnds.reserve(constraints.links.length);
    firstEnds.data.fill(NONE, 0, count);
    ranks.data.fill(UNREACHED, 0, count);
    ranks.data[0] = NONE;
    this.order.length = 0;
    for (let end = 0; end < 2 * constraints.rowCount; end++) {
      const body = bodyAt(constraints, end);
      nextEnds.data[end] = firstEnds.data[body];
      firstEnds.data[body] = end;
      if (body === 0) this.#reach(bodyAt(constraints, end ^ 1));
    }
  }

  #reach(body: number): void {
    if (this.ranks.data[body] !== UNREACHED) return;
    this.ranks.data[body] = this.order.length;
    this.order.push(body);
  }

  /** Returns whether it had to. */
  #giveWay(constraints: Constraints, body: number, leeway: number): boolean {
    const { data: ranks } = this.ranks;
    let moved = false;
    for (let end = this.firstEnds.data[body]; end !== NONE; end = this.nextEnds.data[end]) {
      const row = end >> 1;
      const other = bodyAt(constraints, end ^ 1);
      if (ranks[other] > ranks[body]) continue;
      const allowed = other === 0 ? 0 : (leeway * constraints.rows[row * Row.size + Row.width]) / constraints.seconds;
      const excess = constraints.excess(row) - allowed;
      if (excess <= DRIFT * constraints.fastest) continue;
      constraints.nudge(body, Mover.velocity, row, end & 1 ? excess : -excess);
      moved = true;
    }
    return moved;
  }
}

function bodyAt({ links }: Constraints, end: number): number {
  return links[(end >> 1) * Link.size + (end & 1)];
}
