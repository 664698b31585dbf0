// Shock propagation, after Guendelman, Bridson and Fedkiw (2003): outward from the immovable supports, each body gives
// way to those before it as if they were immovable too. That settles any stack, whatever its masses.
import { NONE } from '../../../../protocol/layout.js';
import { IntList } from '../../common/int-list.js';
import { squaredLength } from '../../common/vector.js';
import { type Constraints, Start } from './constraints.js';
import { type LinearSystem, Row } from './linear-system.js';

const ROUNDS = 16;
const UNREACHED = 0x7fffffff;

export class ShockPropagation {
  /** By body: its first end, and its place in the order. */
  private readonly firstEnds = new IntList();
  private readonly ranks = new IntList();
  private readonly nextEnds = new IntList();
  private readonly order = new IntList();

  run(constraints: Constraints): void {
    const { order } = this;
    const { system, supports } = constraints;
    this.#link(system);
    // Under gravity it starts from the floors, since a wall bears nothing.
    for (let i = 0; i < supports.length; i++)
      if (isFloor(constraints, supports.data[i])) this.#reach(movableOf(system, supports.data[i]));
    for (let i = 0, hasNone = order.length === 0; i < supports.length && hasNone; i++)
      this.#reach(movableOf(system, supports.data[i]));
    for (let next = 0; next < order.length; next++) {
      const body = order.data[next];
      for (let round = 0; round < ROUNDS && this.#giveWay(system, body); round++);
      for (let end = this.firstEnds.data[body]; end !== NONE; end = this.nextEnds.data[end])
        this.#reach(system.ends[end ^ 1]);
    }
  }

  #link({ ends, bodyCount, rowCount }: LinearSystem): void {
    const { firstEnds, nextEnds, ranks } = this;
    firstEnds.reserve(ends.length);
    ranks.reserve(ends.length);
    nextEnds.reserve(ends.length);
    firstEnds.data.fill(NONE, 0, bodyCount);
    ranks.data.fill(UNREACHED, 0, bodyCount);
    ranks.data[0] = NONE;
    this.order.length = 0;
    for (let end = 0; end < 2 * rowCount; end++) {
      nextEnds.data[end] = firstEnds.data[ends[end]];
      firstEnds.data[ends[end]] = end;
    }
  }

  #reach(body: number): void {
    if (this.ranks.data[body] !== UNREACHED) return;
    this.ranks.data[body] = this.order.length;
    this.order.push(body);
  }

  /** Returns whether it had to. */
  #giveWay(system: LinearSystem, body: number): boolean {
    const { data: ranks } = this.ranks;
    let moved = false;
    for (let end = this.firstEnds.data[body]; end !== NONE; end = this.nextEnds.data[end]) {
      const shortfall = ranks[system.ends[end ^ 1]] > ranks[body] ? 0 : system.shortfall(end >> 1);
      if (shortfall <= 0) continue;
      system.giveWay(end, shortfall);
      moved = true;
    }
    return moved;
  }
}

function movableOf({ ends }: LinearSystem, support: number): number {
  return ends[2 * support] + ends[2 * support + 1];
}

function isFloor({ system, starts }: Constraints, support: number): boolean {
  const kick = movableOf(system, support) * Start.size + Start.kick;
  let along = 0;
  for (let k = 0; k < 3; k++) along += starts[kick + k] * system.rows[support * Row.size + k];
  return (system.ends[2 * support] === 0 ? -along : along) > Math.sqrt(squaredLength(starts, kick)) / 2;
}

/** Only the first layer of that: each body gives way to the supports that it touches. */
export function yieldToSupports(system: LinearSystem, supports: IntList): void {
  for (let round = 0, moved = true; round < ROUNDS && moved; round++) {
    moved = false;
    for (let i = 0; i < supports.length; i++) {
      const row = supports.data[i];
      const shortfall = system.shortfall(row);
      if (shortfall <= 0) continue;
      system.giveWay(2 * row + Number(system.ends[2 * row] === 0), shortfall);
      moved = true;
    }
  }
}
