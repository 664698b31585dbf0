// What a run of a scene gave, in the scene's own ids: the form that `simulate` prints.
import { BOUNDS, type BodyId } from '../protocol/bodies.js';
import type { Contact, ContactType } from '../protocol/contacts.js';
import type { Vec3 } from '../protocol/shapes.js';
import type { WorldProxy } from '../client/world-proxy.js';
import type { LoadedScene } from './load.js';

export type Triple = readonly [number, number, number];

export interface SceneEvent {
  readonly time: number;
  readonly type: ContactType;
  readonly a: string;
  /** `null` for the bounds. */
  readonly b: string | null;
  /** These three are given for a hit. */
  readonly point?: Triple;
  readonly normal?: Triple;
  readonly impulse?: number;
}

export interface Survivor {
  readonly id: string;
  readonly position: Triple;
  readonly velocity: Triple;
}

const triple = ({ x, y, z }: Vec3): Triple => [x, y, z];

export function toSceneEvent({ bodies }: LoadedScene, contact: Contact): SceneEvent {
  const { time, type, impulse } = contact;
  const nameOf = (id: BodyId): string => bodies.get(id)?.id ?? String(id);
  const a = nameOf(contact.a.id);
  const b = contact.b.id === BOUNDS ? null : nameOf(contact.b.id);
  if (type !== 'hit') return { time, type, a, b };
  return { time, type, a, b, point: triple(contact.point), normal: triple(contact.normal), impulse };
}

/** In the scene's order. */
export function survivors({ ids }: LoadedScene, world: WorldProxy): Survivor[] {
  return [...ids]
    .filter(([, id]) => world.has(id))
    .map(([name, id]) => ({ id: name, position: triple(world.position(id)), velocity: triple(world.velocity(id)) }));
}
