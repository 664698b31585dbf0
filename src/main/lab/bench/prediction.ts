import type { PredictedHit, Vec3 } from 'kollision';
import type { Run } from './run.js';

export interface Prediction {
  readonly name: string;
  readonly points: readonly Vec3[];
  /** With the scene's time, and the scene's id for the other body (none for the bounds). */
  readonly hits: readonly { readonly time: number; readonly position: Vec3; readonly other: string | undefined }[];
}

const MAX_HITS = 8;

/** A body's path from now. The engine answers for the step's end, so the rest of the step comes from its contacts. */
export async function predict(run: Run, name: string, horizon: number): Promise<Prediction | undefined> {
  const start = run.place(name);
  const id = run.loaded.ids.get(name);
  if (!start || id === undefined) return undefined;
  const known = run.contactsAhead(name).flatMap(({ time, contact: { type, a, b } }) => {
    const position = run.place(name, time)?.position;
    return position && type !== 'exit' ? { time, position, other: run.nameOf(a.id === id ? b.id : a.id) } : [];
  });
  const path = await run.world.query('path', { body: id, horizon, maxHits: MAX_HITS });
  const next = await run.world.query('nextContact', { body: id, horizon });
  const entered = next && !path.hits.some(({ body, time }) => body === next.body && time === next.time) ? [next] : [];
  const foreseen = [...entered, ...path.hits].map(({ time, position, body }: PredictedHit) => {
    return { time: run.world.time + time, position, other: run.nameOf(body) };
  });
  return {
    name,
    points: [start.position, ...known.map(({ position }) => position), ...path.points],
    hits: [...known, ...foreseen].slice(0, MAX_HITS),
  };
}
