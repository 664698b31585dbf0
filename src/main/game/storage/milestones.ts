import * as z from 'zod';
import type { StoredFormat } from './stored-value.js';

const schema = z.object({ reached: z.array(z.object({ id: z.string(), date: z.iso.datetime() })) });

export type Milestones = z.infer<typeof schema>;

export const REACHED_MILESTONES: StoredFormat<Milestones> = {
  key: 'kollision.milestones',
  label: 'milestones',
  version: 1,
  schema,
  empty: { reached: [] },
};

export function hasReached({ reached }: Milestones, id: string): boolean {
  return reached.some((milestone) => milestone.id === id);
}

/** A milestone keeps the date on which it was first reached. */
export function withMilestone(milestones: Milestones, id: string, date: string): Milestones {
  return hasReached(milestones, id) ? milestones : { reached: [...milestones.reached, { id, date }] };
}
