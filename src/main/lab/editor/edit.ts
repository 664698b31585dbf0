import { quat, vec, type Quat } from 'kollision';
import type { Scene, SceneBody } from '../../../scene/index.js';

export type BodyChange = Partial<Pick<SceneBody, 'position' | 'velocity' | 'orientation' | 'mass' | 'restitution'>>;

export function bodyOf(scene: Scene, name: string): SceneBody {
  const body = scene.bodies.find(({ id }) => id === name);
  if (!body) throw new RangeError(`the scene has no body with the id ${JSON.stringify(name)}`);
  return body;
}

/** The body, and all that is attached to it through any chain. */
function family(scene: Scene, name: string): Set<string> {
  const attached = scene.bodies.filter(({ attachedTo }) => attachedTo !== undefined);
  const names = new Set([name]);
  for (const parent of names) for (const { id, attachedTo } of attached) if (attachedTo === parent) names.add(id);
  return names;
}

function carried(child: SceneBody, from: SceneBody, { position, velocity, orientation }: BodyChange): SceneBody {
  const turnOf = (body: SceneBody): Quat => quat.normalize(body.orientation ?? quat.identity);
  const turn = orientation && quat.multiply(orientation, quat.inverse(turnOf(from)));
  const offset = vec.sub(child.position, from.position);
  const placed = vec.add(position ?? from.position, turn ? quat.rotate(turn, offset) : offset);
  return {
    ...child,
    ...((position ?? turn) && { position: placed }),
    ...(turn && { orientation: quat.multiply(turn, turnOf(child)) }),
    ...(velocity && { velocity }),
  };
}

/** A scene with one body changed. What is attached to it comes along, and overlaps that it was in are forgotten. */
export function editBody(scene: Scene, name: string, change: BodyChange): Scene {
  const edited = bodyOf(scene, name);
  const names = family(scene, name);
  const bodies = scene.bodies.map((body) => {
    if (body === edited) return { ...body, ...change };
    return names.has(body.id) ? carried(body, edited, change) : body;
  });
  if (!scene.pairs || !(change.position ?? change.orientation)) return { ...scene, bodies };
  const pairs = scene.pairs.filter(({ between }) => !between.some((id) => id !== null && names.has(id)));
  return { ...scene, bodies, pairs };
}
