// An hour of game time on autopilot in each mode: memory stays flat, and no body escapes or is left overlapping.
import type { Body, Game } from 'kollision';
import { extents, separation } from 'kollision/engine';
import { engageAutopilot, GAME_MODES, gameOptions, type GameMode } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { partsOf } from '../../spec/workers/engine/support/parts.js';
import { expectFlat, megabytesInUse } from './support/memory.js';

/** Deeper than round-off. */
const DEPTH = 1e-6;
/** Turning can swing a wing into a rock or a wall. It must be out again within this many checks, one a second. */
const GRACE = 2;

/** The solids that reach through a wall or into each other now. Throws if a body's centre has left the world. */
function intrusions(game: Game): string[] {
  const { bounds } = game.world;
  if (!bounds) throw new Error('The world has no bounds.');
  const outside = (min: Body['position'], max: Body['position']): boolean =>
    (['x', 'y', 'z'] as const).some(
      (axis) => min[axis] < bounds.min[axis] - DEPTH || max[axis] > bounds.max[axis] + DEPTH,
    );
  const name = ({ kind, id }: Body): string => `${kind} ${id}`;
  const solids = game.bodies('solid');
  const found: string[] = [];
  for (const body of [...solids, ...game.bodies('pickup')]) {
    if (outside(body.position, body.position)) throw new Error(`${name(body)} has escaped at ${game.time} s.`);
  }
  solids.forEach((body, index) => {
    const parts = partsOf(body);
    if (parts.map(extents).some(({ min, max }) => outside(min, max))) found.push(`${name(body)} and a wall`);
    for (const other of solids.slice(0, index)) {
      const overlap = partsOf(other).some((theirs) => parts.some((ours) => separation(ours, theirs).gap < -DEPTH));
      if (overlap) found.push(`${name(other)} and ${name(body)}`);
    }
  });
  return found;
}

function soakMode(mode: GameMode, minutes: number): void {
  const test = new TestGame({ ...gameOptions(mode), record: false });
  const { game } = test;
  const figures = { games: 1, bestWave: 0, hits: 0, spawned: 0, mostBodies: 0, longestOverlap: 0 };
  const memory: number[] = [];
  let lasting = new Map<string, number>();
  game.on('any', 'any', () => (figures.hits += 0.5));
  game.onSpawn('any', () => figures.spawned++);
  engageAutopilot(test);

  for (let second = 1; second <= minutes * 60; second++) {
    test.run(1);
    lasting = new Map(intrusions(game).map((pair) => [pair, (lasting.get(pair) ?? 0) + 1]));
    for (const [pair, checks] of lasting) {
      if (checks > GRACE) throw new Error(`${mode}: ${pair} are left overlapping at ${second} s.`);
      figures.longestOverlap = Math.max(figures.longestOverlap, checks);
    }
    figures.mostBodies = Math.max(figures.mostBodies, game.bodies().length);
    figures.bestWave = Math.max(figures.bestWave, game.use('waves').wave);
    if (second % 60 === 0) memory.push(megabytesInUse());
    if (!game.use('waves').over) continue;
    // A new game in the same world and runtime, so that whatever they leak adds up.
    test.replace(...test.plugins.filter(({ name }) => name === 'player').map((plugin) => ({ ...plugin })));
    figures.games++;
  }
  test.dispose();

  console.log(`${mode}, ${minutes} min:`, figures);
  expectFlat(mode, memory);
}

export default function soakGame(minutes: number = 60): void {
  for (const mode of GAME_MODES) soakMode(mode, minutes);
}
