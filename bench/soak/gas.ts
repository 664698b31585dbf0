// Ten million hits of a mixed gas: it keeps its energy, nothing escapes or overlaps, and memory stays flat.
import { extents, World } from 'kollision/engine';
import { cube, energyOf, gapBetween, pairsOf, partsOf } from '../../spec/workers/engine/support/parts.js';
import { mixedGas } from '../../spec/workers/engine/support/random-bodies.js';
import { Random, vec } from '../../src/math/index.js';
import { expectFlat, megabytesInUse } from './support/memory.js';

const HITS = 10_000_000;
const CHECKS = 100;
const HALF = 18;
const MAX_DRIFT = 1e-9;
const MAX_DEPTH = 1e-9;
/** Bodies whose positions are further apart than this cannot touch. */
const REACH = 4;

/** The deepest that any body reaches into another or through a wall. */
function deepestOverlap(world: World): number {
  const { bodies } = world.describe();
  const corners = bodies.flatMap(partsOf).flatMap((part) => Object.values(extents(part)));
  const near = pairsOf(bodies).filter(([a, b]) => vec.distance(a.position, b.position) < REACH);
  const throughWalls = corners.flatMap(({ x, y, z }) => [x, y, z].map((along) => Math.abs(along) - HALF));
  return Math.max(0, ...throughWalls, ...near.map(([a, b]) => -gapBetween(a, b)));
}

export default function soakGas(): void {
  const world = new World({ bounds: cube(HALF) });
  for (const body of mixedGas(new Random('soak'), 8, 50)) world.spawn(body);
  const energy = energyOf(world.describe().bodies);
  const figures = { bodies: world.bodyCount, hits: 0, energyDrift: 0, deepestOverlap: 0 };
  const memory: number[] = [];
  for (let check = 1; check <= CHECKS; check++) {
    while (figures.hits < (HITS * check) / CHECKS) figures.hits += world.step(1 / 60).length;
    figures.energyDrift = Math.max(figures.energyDrift, Math.abs(energyOf(world.describe().bodies) / energy - 1));
    figures.deepestOverlap = Math.max(figures.deepestOverlap, deepestOverlap(world));
    memory.push(megabytesInUse());
  }
  console.log(`${Math.round(world.time)} s:`, figures);
  expectFlat('gas', memory);
  if (!(figures.energyDrift <= MAX_DRIFT)) throw new Error(`The energy drifted by ${figures.energyDrift}.`);
  if (!(figures.deepestOverlap <= MAX_DEPTH)) throw new Error(`Bodies overlapped by ${figures.deepestOverlap}.`);
}
