import { clamp, vec, vec3, type Bounds, type Vec3 } from 'kollision';

const SPACING = 3;
/** A way costs this many times more at no clearance than at `ROOMY`, so that it keeps to the middle. */
const CRAMPED_COST = 12;
const ROOMY = 10;
// prettier-ignore
const NEIGHBOURS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] as const;

/** A grid over a plane that knows, from anywhere, the cheapest way to a goal. */
export class Chart {
  readonly #origin: Vec3;
  readonly #columns: number;
  /** For each node, what a step through it costs: `Infinity` in a wall. */
  readonly #tolls: number[];
  readonly #costs = new Map<number, Float64Array>();

  /** No way comes within `berth` of a wall if there is any other. */
  constructor({ min, max }: Bounds, clearance: (point: Vec3) => number, berth: number) {
    this.#origin = vec3(min.x + SPACING / 2, min.y + SPACING / 2);
    this.#columns = Math.floor((max.x - min.x) / SPACING);
    const length = this.#columns * Math.floor((max.y - min.y) / SPACING);
    this.#tolls = Array.from({ length }, (_, node) => {
      const room = clearance(this.#pointOf(node));
      const cramped = clamp(1 - room / ROOMY, 0, 1);
      return room < 0 ? Infinity : (1 + CRAMPED_COST * cramped * cramped) * (room < berth ? 50 : 1);
    });
  }

  costOf(from: Vec3, goal: Vec3): number {
    return this.#costsTo(goal)[this.#nodeOf(from)];
  }

  /** The point that lies so many nodes along the way, or the goal if that is nearer. */
  ahead(from: Vec3, goal: Vec3, nodes: number): Vec3 {
    const costs = this.#costsTo(goal);
    let node = this.#nodeOf(from);
    for (let left = nodes; left > 0; left--) {
      node = this.#neighbours(node).reduce((best, [other]) => (costs[other] < costs[best] ? other : best), node);
    }
    return costs[node] === 0 ? goal : this.#pointOf(node);
  }

  #costsTo(goal: Vec3): Float64Array {
    const end = this.#nodeOf(goal);
    const known = this.#costs.get(end);
    if (known) return known;
    const costs = new Float64Array(this.#tolls.length).fill(Infinity);
    costs[end] = 0;
    // A set visits what is added while it is walked, so it serves as a queue without repeats.
    const queue = new Set([end]);
    for (const node of queue) {
      queue.delete(node);
      for (const [other, length] of this.#neighbours(node)) {
        const cost = costs[node] + length * this.#tolls[other];
        if (cost >= costs[other]) continue;
        costs[other] = cost;
        queue.add(other);
      }
    }
    this.#costs.set(end, costs);
    return costs;
  }

  #neighbours(node: number): [node: number, length: number][] {
    const found: [number, number][] = [];
    for (const [right, up] of NEIGHBOURS) {
      const [column, other] = [(node % this.#columns) + right, node + right + up * this.#columns];
      const inside = column >= 0 && column < this.#columns && other >= 0 && other < this.#tolls.length;
      if (inside) found.push([other, right && up ? Math.SQRT2 : 1]);
    }
    return found;
  }

  #pointOf(node: number): Vec3 {
    return vec.addScaled(this.#origin, vec3(node % this.#columns, Math.floor(node / this.#columns)), SPACING);
  }

  #nodeOf(point: Vec3): number {
    const { x, y } = vec.scale(vec.sub(point, this.#origin), 1 / SPACING);
    const rows = this.#tolls.length / this.#columns;
    return clamp(Math.round(x), 0, this.#columns - 1) + this.#columns * clamp(Math.round(y), 0, rows - 1);
  }
}
