// Shamos and Hoey's sweep (1976): the first two edges to meet are neighbours on the sweep line just before they do.
import { scramble } from '../hash.js';
import type { Corner } from './outline.js';
import { turn, type Point2 } from './predicates.js';

/** An edge, by the original indices of its two ends, the lower first. */
export type EdgeEnds = readonly [number, number];

/** An edge, and its node in a treap of the edges on the sweep line, from the lowest up. */
interface Edge {
  readonly left: Corner;
  readonly right: Corner;
  readonly priority: number;
  below?: Edge;
  above?: Edge;
}

type Tree = Edge | undefined;

const sweepOrder = (a: Point2, b: Point2): number => a.x - b.x || a.y - b.y;
/** 1 if the point is above the edge's line, 0 on it, and −1 below. */
const sideOf = ({ left, right }: Edge, point: Point2): number => Math.sign(turn(left, right, point));

function split(tree: Tree, isLow: (edge: Edge) => boolean): [Tree, Tree] {
  if (!tree) return [undefined, undefined];
  let rest: Tree;
  if (isLow(tree)) {
    [tree.above, rest] = split(tree.above, isLow);
    return [tree, rest];
  }
  [rest, tree.below] = split(tree.below, isLow);
  return [rest, tree];
}

function join(low: Tree, high: Tree): Tree {
  if (!low || !high) return low ?? high;
  if (low.priority > high.priority) {
    low.above = join(low.above, high);
    return low;
  }
  high.below = join(low, high.below);
  return high;
}

const outermost = (tree: Tree, way: 'below' | 'above'): Tree => (tree?.[way] ? outermost(tree[way], way) : tree);
const edgesOf = (tree: Tree): Edge[] => (tree ? [...edgesOf(tree.below), tree, ...edgesOf(tree.above)] : []);

/** Edges that only touch do so at a corner, and are found when the sweep gets there. */
function cross(a: Edge, b: Edge): boolean {
  return sideOf(a, b.left) * sideOf(a, b.right) < 0 && sideOf(b, a.left) * sideOf(b, a.right) < 0;
}

function report(a: Edge, b: Edge): [EdgeEnds, EdgeEnds] {
  const [first, second] = [a, b]
    .map(({ left, right }): EdgeEnds => [Math.min(left.index, right.index), Math.max(left.index, right.index)])
    .sort((one, other) => one[0] - other[0]);
  return [first, second];
}

/** Two edges of a clean outline that cross or touch, or `undefined` if it is simple. */
export function findCrossing(outline: readonly Corner[]): [EdgeEnds, EdgeEnds] | undefined {
  const count = outline.length;
  const edges = outline.map((corner, i): Edge => {
    const [left, right] = [corner, outline[(i + 1) % count]].sort(sweepOrder);
    return { left, right, priority: scramble(i), below: undefined, above: undefined };
  });
  const order = [...outline.keys()].sort((a, b) => sweepOrder(outline[a], outline[b]));
  let sweepLine: Tree;
  for (const [place, i] of order.entries()) {
    const corner = outline[i];
    if (place > 0 && sweepOrder(outline[order[place - 1]], corner) === 0) {
      return report(edges[i], edges[order[place - 1]]);
    }
    const own = [edges[(i + count - 1) % count], edges[i]];
    const [lower, rest] = split(sweepLine, (edge) => sideOf(edge, corner) > 0);
    const [through, upper] = split(rest, (edge) => sideOf(edge, corner) === 0);
    const stranger = edgesOf(through).find((edge) => !own.includes(edge));
    if (stranger) return report(stranger, edges[i]);

    const starting = own.filter(({ left }) => left === corner).sort((a, b) => sideOf(b, a.right));
    const column = [outermost(lower, 'above'), ...starting, outermost(upper, 'below')];
    for (let k = 1; k < column.length; k++) {
      const [a, b] = [column[k - 1], column[k]];
      if (a && b && cross(a, b)) return report(a, b);
    }
    sweepLine = join(starting.reduce(join, lower), upper);
  }
  return undefined;
}
