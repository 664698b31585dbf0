import { turn, type Point2 } from './predicates.js';

/** A corner of an outline, with the index that it had among the given points. */
export interface Corner extends Point2 {
  readonly index: number;
}

/** Points are in a line if one is off it by no more than this share of their coordinates. */
const ROUND_OFF = 8 * Number.EPSILON;

const span = (a: Point2, b: Point2): number => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const reach = ({ x, y }: Point2): number => Math.max(Math.abs(x), Math.abs(y));

/** True also of a repeated point, and of the tip of a spike. */
function areInLine(a: Point2, b: Point2, c: Point2): boolean {
  const tolerance = ROUND_OFF * Math.max(reach(a), reach(b), reach(c));
  return Math.abs(turn(a, b, c)) <= tolerance * Math.max(span(a, b), span(b, c), span(c, a));
}

/**
 * An outline as editors save it, made counter-clockwise (with y up), and without repeats, a repeated last point, points
 * in a line or spikes of no area. It is empty if nothing is left. It may still cross itself: see `findCrossing`.
 */
export function cleanOutline(points: readonly Point2[]): Corner[] {
  const kept: Corner[] = [];
  for (const [index, { x, y }] of points.entries()) {
    const corner = { x, y, index };
    while (kept.length >= 2 && areInLine(kept[kept.length - 2], kept[kept.length - 1], corner)) kept.pop();
    kept.push(corner);
  }
  // The same again, where the two ends meet.
  let [first, last] = [0, kept.length - 1];
  while (last - first >= 2) {
    if (areInLine(kept[last - 1], kept[last], kept[first])) last--;
    else if (areInLine(kept[last], kept[first], kept[first + 1])) first++;
    else break;
  }
  if (last - first < 2) return [];
  const outline = kept.slice(first, last + 1);
  let twiceArea = 0;
  for (let i = 2; i < outline.length; i++) twiceArea += turn(outline[0], outline[i - 1], outline[i]);
  return twiceArea < 0 ? outline.reverse() : outline;
}
