import { BOUNDS, type BodyId } from '../protocol/bodies.js';
import type { WorldState } from '../protocol/link.js';
import { DEFAULT_SETTINGS } from '../protocol/settings.js';
import type { WorldProxy } from '../client/world-proxy.js';
import { sceneFromState } from './from-state.js';
import { mapKinds } from './kinds.js';
import { DEFAULT_KIND, type Scene, type SceneBody } from './scene.js';
import { versionOf } from './version.js';

export interface LoadedScene {
  /** The world's id for each of the scene's, in the scene's order. */
  readonly ids: ReadonlyMap<string, BodyId>;
  /** The scene's body for each of the world's ids. Show its `kind`: the world may know that by another name. */
  readonly bodies: ReadonlyMap<BodyId, SceneBody>;
  /** A later moment of that world (`describe()`), with the scene's own ids, kinds, rules, title and timing. */
  capture(state: WorldState): Scene;
}

/** Parents are attached before their children, so that a chain ends up on its root whatever the file's order. */
function attachAll(world: WorldProxy, bodies: LoadedScene['bodies'], idOf: (name: string) => BodyId): void {
  const done = new Set<BodyId>();
  for (const start of bodies.keys()) {
    const chain: [BodyId, BodyId][] = [];
    for (let id = start; !done.has(id);) {
      const parent = bodies.get(id)?.attachedTo;
      if (parent === undefined) break;
      done.add(id);
      chain.push([id, idOf(parent)]);
      id = idOf(parent);
    }
    for (const [id, parent] of chain.reverse()) world.attach(id, parent);
  }
}

function capture(scene: Scene, bodies: LoadedScene['bodies'], state: WorldState): Scene {
  const { title, duration, stepRate, rules } = scene;
  const moment = sceneFromState(
    {
      ...state,
      bodies: state.bodies.map((body) => {
        const loaded = bodies.get(body.id);
        return loaded ? { ...body, kind: loaded.kind ?? DEFAULT_KIND } : body;
      }),
    },
    { title, duration, stepRate, nameOf: (id) => bodies.get(id)?.id },
  );
  return rules ? { ...moment, rules } : moment;
}

/** Gives a new world the scene's settings and bodies. They reach the engine with the next step. */
export function loadScene(world: WorldProxy, scene: Scene): LoadedScene {
  const { names, rules } = mapKinds(scene);
  const { mode, bounds, planar, defaultResponse } = { ...DEFAULT_SETTINGS, ...scene };
  const gravity = scene.gravity ?? null;
  // Either setting turns lasting contact on, which version 2 always has.
  const restSpeed = scene.restSpeed ?? (gravity === null && versionOf(scene) === 2 ? 0 : null);
  world.configure({ mode, bounds, planar, defaultResponse, gravity, restSpeed, rules });

  const ids = new Map<string, BodyId>();
  const bodies = new Map<BodyId, SceneBody>();
  for (const body of scene.bodies) {
    const kind = names.get(body.kind ?? DEFAULT_KIND);
    const ignores = body.ignores === undefined ? undefined : ids.get(body.ignores);
    const id = world.spawn({ ...body, kind, ignores, attachedTo: undefined });
    ids.set(body.id, id);
    bodies.set(id, body);
  }

  // A body may refer to a later one, so references wait until all are there.
  const idOf = (name: string | null): BodyId => {
    const id = name === null ? BOUNDS : ids.get(name);
    if (id === undefined) throw new RangeError(`the scene has no body with the id ${JSON.stringify(name)}`);
    return id;
  };
  for (const [id, { ignores }] of bodies) if (ignores !== undefined) world.update(id, { ignores: idOf(ignores) });
  attachAll(world, bodies, idOf);
  for (const { between, state } of scene.pairs ?? []) world.setPair(idOf(between[0]), idOf(between[1]), state);
  return { ids, bodies, capture: (state) => capture(scene, bodies, state) };
}
