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
  /** Given for a body that turns. */
  readonly orientation?: readonly [number, number, number, number];
  /** Given for a body in lasting contact: its partners' ids, with `null` for the bounds. */
  readonly touching?: readonly (string | null)[];
}

const triple = ({ x, y, z }: Vec3): Triple => [x, y, z];

const nameOf = ({ bodies }: LoadedScene, id: BodyId): string => bodies.get(id)?.id ?? String(id);
const partnerName = (loaded: LoadedScene, id: BodyId): string | null => (id === BOUNDS ? null : nameOf(loaded, id));

export function toSceneEvent(loaded: LoadedScene, contact: Contact): SceneEvent {
  const { time, type, impulse } = contact;
  const a = nameOf(loaded, contact.a.id);
  const b = partnerName(loaded, contact.b.id);
  if (type !== 'hit') return { time, type, a, b };
  return { time, type, a, b, point: triple(contact.point), normal: triple(contact.normal), impulse };
}

function toSurvivor(loaded: LoadedScene, world: WorldProxy, id: BodyId): Survivor {
  const turns = triple(world.angularVelocity(id)).some((rate) => rate !== 0);
  const { x, y, z, w } = world.orientation(id);
  const partners = new Set(world.touching(id).map(({ body }) => partnerName(loaded, body)));
  return {
    id: nameOf(loaded, id),
    position: triple(world.position(id)),
    velocity: triple(world.velocity(id)),
    ...(turns && { orientation: [x, y, z, w] }),
    ...(partners.size > 0 && { touching: [...partners] }),
  };
}

/** In the scene's order. */
export function survivors(loaded: LoadedScene, world: WorldProxy): Survivor[] {
  return [...loaded.ids.values()].filter((id) => world.has(id)).map((id) => toSurvivor(loaded, world, id));
}
