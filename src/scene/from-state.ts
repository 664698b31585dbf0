import { BOUNDS, type BodyId, type BodyState } from '../protocol/bodies.js';
import type { WorldState } from '../protocol/link.js';
import { BOUNDS_KIND, DEFAULT_SETTINGS, type PairRule } from '../protocol/settings.js';
import type { Shape, Vec3 } from '../protocol/shapes.js';
import { DEFAULT_KIND, type Scene, type SceneBody, type ScenePair, type SceneRule } from './scene.js';

export interface MomentOptions extends Partial<Pick<Scene, 'title' | 'duration' | 'stepRate'>> {
  /** A body's id in the scene. The default is its kind and number, such as `rock-12`. Repeats are made unique. */
  readonly nameOf?: (id: BodyId) => string | undefined;
}

type Names = ReadonlyMap<BodyId, string>;

const DEFAULT_DURATION = 10;

const isZero = ({ x, y, z }: Vec3): boolean => x === 0 && y === 0 && z === 0;

function nameBodies(bodies: readonly BodyState[], nameOf: MomentOptions['nameOf']): Names {
  const names = new Map<BodyId, string>();
  const taken = new Set<string>();
  for (const { id, kind } of bodies) {
    let name = nameOf?.(id) ?? `${kind}-${id}`;
    while (taken.has(name)) name += `-${id}`;
    taken.add(name);
    names.set(id, name);
  }
  return names;
}

function withoutDefaults({ offset, orientation, ...shape }: Shape): Shape {
  return {
    ...shape,
    ...(offset && !isZero(offset) && { offset }),
    ...(orientation && !isZero(orientation) && { orientation }),
  };
}

/** Defaults are left out. */
function toSceneBody(body: BodyState, names: Names): SceneBody {
  const { kind, velocity, orientation, mass, immovable, restitution, acceleration, drag, intangible, pierce } = body;
  const { angularVelocity, friction = 0, gravityScale = 1, maxSpeed = Infinity, oneWay } = body;
  const [id, ignores, attachedTo] = [body.id, body.ignores, body.attachedTo].map((id) => names.get(id ?? BOUNDS));
  // A body whose parent is gone goes as the next step starts.
  const lifetime = body.attachedTo !== null && attachedTo === undefined ? 0 : Math.max(0, body.lifetime);
  return {
    id: id as string,
    ...(kind !== DEFAULT_KIND && { kind }),
    position: body.position,
    ...(!isZero(velocity) && { velocity }),
    ...(!isZero(orientation) && { orientation }),
    ...(angularVelocity && !isZero(angularVelocity) && { angularVelocity }),
    ...(mass !== 1 && { mass }),
    ...(immovable && { immovable }),
    ...(restitution !== 1 && { restitution }),
    ...(friction !== 0 && { friction }),
    ...(gravityScale !== 1 && { gravityScale }),
    ...(maxSpeed !== Infinity && { maxSpeed }),
    ...(oneWay && { oneWay }),
    ...(!isZero(acceleration) && { acceleration }),
    ...(drag !== 0 && { drag }),
    ...(lifetime !== Infinity && { lifetime }),
    ...(intangible > 0 && { intangible }),
    ...(pierce !== 0 && { pierce }),
    ...(ignores !== undefined && ignores !== id && { ignores }),
    ...(attachedTo !== undefined && { attachedTo }),
    shapes: body.shapes.map(withoutDefaults),
  };
}

function toSceneRules(rules: readonly PairRule[]): SceneRule[] {
  return rules.flatMap((rule): SceneRule[] => {
    const [a, b = null] = rule.between.filter((kind) => kind !== BOUNDS_KIND);
    return a === undefined ? [] : [{ ...rule, between: [a, b] }];
  });
}

function toScenePairs(pairs: WorldState['pairs'], names: Names): ScenePair[] {
  return pairs.flatMap(({ a, b, state }): ScenePair[] => {
    const [first, second] = (a === BOUNDS ? [b, a] : [a, b]).map((id) => (id === BOUNDS ? null : names.get(id)));
    return typeof first === 'string' && second !== undefined ? [{ between: [first, second], state }] : [];
  });
}

/** A moment of a world (`describe()`) as a scene that starts there, at time 0. */
export function sceneFromState(state: WorldState, options: MomentOptions = {}): Scene {
  const { title, duration = DEFAULT_DURATION, stepRate, nameOf } = options;
  const { mode, bounds, planar, gravity, restSpeed, defaultResponse } = state.settings;
  const names = nameBodies(state.bodies, nameOf);
  const rules = toSceneRules(state.settings.rules);
  const pairs = toScenePairs(state.pairs, names);
  return {
    ...(title !== undefined && { title }),
    duration,
    ...(stepRate !== undefined && { stepRate }),
    ...(mode !== DEFAULT_SETTINGS.mode && { mode }),
    ...(bounds && { bounds }),
    ...(planar && { planar }),
    ...(gravity && { gravity }),
    ...(typeof restSpeed === 'number' && { restSpeed }),
    ...(defaultResponse !== DEFAULT_SETTINGS.defaultResponse && { defaultResponse }),
    ...(rules.length > 0 && { rules }),
    bodies: state.bodies.map((body) => toSceneBody(body, names)),
    ...(pairs.length > 0 && { pairs }),
  };
}
