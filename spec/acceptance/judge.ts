import { vec3 } from '../../src/math/index.js';
import type { Scene, SceneEvent, Survivor } from '../../src/scene/index.js';
import { INVARIANTS } from './invariants.js';
import type { Played } from './play.js';

/** A file in expected/. */
export interface Expected {
  /** For times, positions and velocities. */
  readonly tolerance: number;
  /** In any order among those at one time. With `eventCount`, only some of them. */
  readonly events?: readonly SceneEvent[];
  readonly eventCount?: number;
  readonly maxEvents?: number;
  /** Without it, every body must be left. */
  readonly bodies?: readonly Survivor[];
  /** How some of the bodies end. */
  readonly ends?: readonly (Pick<Survivor, 'id'> & Partial<Survivor>)[];
  /** A speed, and how far from it each body's may be. */
  readonly speedsNear?: readonly [number, number];
  readonly holds?: readonly (keyof typeof INVARIANTS)[];
  /** How deep `apart` and `inside` let an overlap be. */
  readonly slack?: number;
}

const USUAL_SLACK = 1e-6;

type Numbers = readonly number[];

const close = (got: Numbers | undefined, wanted: Numbers, tolerance: number) =>
  wanted.every((value, i) => Math.abs((got?.[i] ?? NaN) - value) <= tolerance);

function matches(got: SceneEvent, { type, a, b, time, normal, impulse }: SceneEvent, tolerance: number): boolean {
  if (got.type !== type || got.a !== a || got.b !== b || !close([got.time], [time], tolerance)) return false;
  if (normal && !close(got.normal, normal, 1e-6)) return false;
  return impulse === undefined || close([got.impulse ?? NaN], [impulse], 1e-5 * (1 + impulse));
}

function* eventFaults({ events }: Played, expected: Expected): Generator<string> {
  const count = expected.eventCount ?? expected.events?.length ?? events.length;
  if (events.length !== count) yield `there are ${events.length} events instead of ${count}`;
  if (events.length > (expected.maxEvents ?? Infinity)) yield `there are ${events.length} events, which is too many`;
  if (!events.every(({ time }, i) => time >= (i > 0 ? events[i - 1].time : 0))) yield 'the events are out of order';
  const hits = events.filter(({ type }) => type === 'hit');
  if (!hits.every((hit) => [...hit.point!, ...hit.normal!, hit.impulse].every(Number.isFinite))) {
    yield 'a hit is not finite';
  }
  const unclaimed = new Set(events);
  for (const wanted of expected.events ?? []) {
    const found = [...unclaimed].find((got) => matches(got, wanted, expected.tolerance));
    if (!found || !unclaimed.delete(found)) yield `no event is ${JSON.stringify(wanted)}`;
  }
}

function* bodyFaults(scene: Scene, { bodies }: Played, expected: Expected): Generator<string> {
  const names = (list: readonly { id: string }[]) => list.map(({ id }) => id).join(', ');
  if (names(bodies) !== names(expected.bodies ?? scene.bodies)) return yield `the bodies left are ${names(bodies)}`;
  const [speed, margin] = expected.speedsNear ?? [0, Number.MAX_VALUE];
  for (const [i, { id, position, velocity }] of bodies.entries()) {
    const wanted = { ...bodies[i], ...expected.bodies?.[i], ...expected.ends?.find((end) => end.id === id) };
    if (!close(position, wanted.position, expected.tolerance)) yield `${id} is at ${position}, not ${wanted.position}`;
    if (!close(velocity, wanted.velocity, expected.tolerance)) yield `${id} moves ${velocity}, not ${wanted.velocity}`;
    if (!close([Math.hypot(...velocity)], [speed], margin)) yield `${id} moves ${velocity}, not at about ${speed}`;
  }
  const given = new Map(scene.bodies.map((body) => [body.id, body]));
  const after = bodies.map(({ id, position, velocity }) => ({
    ...given.get(id)!,
    position: vec3(...position),
    velocity: vec3(...velocity),
  }));
  for (const name of expected.holds ?? [])
    if (!INVARIANTS[name](scene, after, expected.slack ?? USUAL_SLACK)) yield `${name} does not hold`;
}

/** What is wrong with a scene's result. */
export function faultsOf(scene: Scene, played: Played, expected: Expected): string[] {
  return [...eventFaults(played, expected), ...bodyFaults(scene, played, expected)];
}
