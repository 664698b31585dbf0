// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on exact predicates, so it needs no tolerance and cannot fold over.
import type { Vec3 } from '../types.js';
import * as vec from '../vec.js';
import { volume } from './predicates.js';

export interface Triangle {
  /** Indices of points, counter-clockwise from outside. */
  readonly corners: readonly [number, number, number];
  /** `neighbours[i]` lies across the edge from corner i to the next. */
  readonly neighbours: Triangle[];
}

interface Facet extends Triangle {
  readonly neighbours: Facet[];
  /** Points above it that are not yet part of the hull. */
  readonly outside: number[];
  buried: boolean;
}

const facet = (a: number, b: number, c: number): Facet => ({
  corners: [a, b, c],
  neighbours: [],
  outside: [],
  buried: false,
});

function heightOver({ corners: [a, b, c] }: Triangle, index: number, points: readonly Vec3[]): number {
  return volume(points[a], points[b], points[c], points[index]);
}

function best(indices: readonly number[], score: (index: number) => number): number {
  let [winner, highest] = [indices[0], -Infinity];
  for (const index of indices) {
    const value = score(index);
    if (value > highest) [winner, highest] = [index, value];
  }
  return winner;
}

/** The facets that join `apex` to a closed loop of edges, each given as the facet beyond it and that one's side. */
function cone(apex: number, horizon: readonly (readonly [Facet, number])[]): Facet[] {
  const startingAt = new Map<number, Facet>();
  for (const [beyond, side] of horizon) {
    const added = facet(beyond.corners[(side + 1) % 3], beyond.corners[side], apex);
    added.neighbours[0] = beyond;
    beyond.neighbours[side] = added;
    startingAt.set(added.corners[0], added);
  }
  for (const added of startingAt.values()) {
    const next = startingAt.get(added.corners[1]) as Facet;
    added.neighbours[1] = next;
    next.neighbours[2] = added;
  }
  return [...startingAt.values()];
}

/** A large tetrahedron among the points, unless they lie within `flatness` of one plane. */
function firstTetrahedron(points: readonly Vec3[], indices: readonly number[], flatness: number): Facet[] | undefined {
  const a = best(indices, (i) => vec.distanceSquared(points[i], points[indices[0]]));
  const fromA = (i: number): Vec3 => vec.sub(points[i], points[a]);
  const b = best(indices, (i) => vec.lengthSquared(fromA(i)));
  const c = best(indices, (i) => vec.lengthSquared(vec.cross(fromA(b), fromA(i))));
  const area = vec.length(vec.cross(fromA(b), fromA(c)));
  if (area <= flatness * vec.length(fromA(b))) return undefined;
  const heightOf = (i: number): number => volume(points[a], points[b], points[c], points[i]) / area;
  const apex = best(indices, (i) => Math.abs(heightOf(i)));
  if (Math.abs(heightOf(apex)) <= flatness) return undefined;
  const base = heightOf(apex) < 0 ? facet(a, b, c) : facet(a, c, b);
  const rim = [0, 1, 2].map((side) => [base, side] as const);
  return [base, ...cone(apex, rim)];
}

/** Buries the facets that `apex` sees, starting from one of them. Returns those, and the edges around them. */
function bury(first: Facet, apex: number, points: readonly Vec3[]): { seen: Facet[]; horizon: [Facet, number][] } {
  const seen = [first];
  const horizon: [Facet, number][] = [];
  first.buried = true;
  for (const current of seen) {
    for (const neighbour of current.neighbours) {
      if (neighbour.buried) continue;
      neighbour.buried = heightOver(neighbour, apex, points) > 0;
      if (neighbour.buried) seen.push(neighbour);
      else horizon.push([neighbour, neighbour.neighbours.indexOf(current)]);
    }
  }
  return { seen, horizon };
}

/** The exact hull of the points with these indices, or `undefined` if they lie within `flatness` of one plane. */
export function quickhull(
  points: readonly Vec3[],
  indices: readonly number[],
  flatness: number,
): Triangle[] | undefined {
  const facets = indices.length < 4 ? undefined : firstTetrahedron(points, indices, flatness);
  if (!facets) return undefined;
  const share = (loose: readonly number[], among: readonly Facet[]): void => {
    for (const index of loose) among.find((one) => heightOver(one, index, points) > 0)?.outside.push(index);
  };
  share(indices, facets);
  // The list grows while it is walked.
  for (const current of facets) {
    if (current.buried || current.outside.length === 0) continue;
    const apex = best(current.outside, (index) => heightOver(current, index, points));
    const { seen, horizon } = bury(current, apex, points);
    const added = cone(apex, horizon);
    for (const { outside } of seen) share(outside.splice(0), added);
    for (const one of added) facets.push(one);
  }
  return facets.filter(({ buried }) => !buried);
}
