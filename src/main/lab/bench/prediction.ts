import { lerp, type PredictedHit, type Vec3 } from 'kollision';
import type { Run } from './run.js';
import { endOfFrame, ROUND_OFF } from './timeline.js';

export interface Prediction {
  readonly name: string;
  /** Close enough together to draw a curve by. */
  readonly points: readonly Vec3[];
  /** Hits and entries, with the scene's time, and the scene's id for the other body (none for the bounds). */
  readonly hits: readonly { readonly time: number; readonly position: Vec3; readonly other: string | undefined }[];
  /** The scene's time at which the path ends, if that is before the horizon. */
  readonly ends: number | undefined;
}

const MAX_HITS = 8;
const TRACE_POINTS = 200;
const POINTS_IN_STEP = 16;

/** A body's path from now. The engine answers for the step's end, so the rest of the step comes from its flights. */
export async function predict(run: Run, name: string, horizon: number): Promise<Prediction | undefined> {
  const { world, now, scene } = run;
  const id = run.loaded.ids.get(name);
  if (!run.place(name) || id === undefined) return undefined;
  const known = run.contactsAhead(name).flatMap(({ time, contact: { type, a, b } }) => {
    const position = run.place(name, time)?.position;
    return position && type !== 'exit' ? { time, position, other: run.nameOf(a.id === id ? b.id : a.id) } : [];
  });
  const end = endOfFrame(scene, now.frame).time;
  const evenly = Array.from({ length: POINTS_IN_STEP }, (_, index) => lerp(now.time, end, index / POINTS_IN_STEP));
  const times = [...new Set([...evenly, ...known.map(({ time }) => time)])].sort((a, b) => a - b);
  const inStep = times.flatMap((time) => run.place(name, time)?.position ?? []);

  const traceEvery = horizon / TRACE_POINTS;
  const question = { body: id, horizon, maxHits: MAX_HITS, enters: true, forces: true, traceEvery };
  const path = await world.query('path', question);
  const foreseen = path.hits.map(({ time, position, body }: PredictedHit) => {
    return { time: world.time + time, position, other: run.nameOf(body) };
  });
  const hits = [...known, ...foreseen];
  const last = hits.length > MAX_HITS ? hits[MAX_HITS - 1].time : world.time + path.duration;
  return {
    name,
    points: [...inStep, ...(path.trace ?? path.points)],
    hits: hits.slice(0, MAX_HITS),
    ends: last < world.time + horizon - ROUND_OFF ? last : undefined,
  };
}
