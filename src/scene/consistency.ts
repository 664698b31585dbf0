// What a schema cannot say: how the parts of a scene must agree with each other.
import { checkMeshesStay, checkShapes, checkTurnsAboutZ } from '../protocol/checks.js';
import { mapKinds } from './kinds.js';
import type { Scene, SceneBody, SceneRule } from './scene.js';
import { PlacedError } from './text/conform.js';
import { FileError } from './text/file-error.js';
import type { Path } from './text/json.js';
import { quoted, suggestion } from './text/wording.js';

type Indices = ReadonlyMap<string, number>;

function checkBounds({ bounds }: Scene): void {
  for (const axis of ['x', 'y', 'z'] as const) {
    if (!bounds || bounds.min[axis] < bounds.max[axis]) continue;
    const found = `on ${axis} they are ${bounds.min[axis]} and ${bounds.max[axis]}`;
    throw new PlacedError(['bounds', 'min'], `must be below bounds.max on every axis, but ${found}`);
  }
}

function checkOnceEach(list: 'rules' | 'pairs', items: readonly Pick<SceneRule, 'between'>[]): void {
  const seen = new Map<string, number>();
  for (const [index, { between }] of items.entries()) {
    if (between[0] === null) throw new PlacedError([list, index, 'between'], 'must not be null (the bounds) twice');
    const key = JSON.stringify(between[1] === null ? between : [...between].sort());
    const first = seen.get(key);
    if (first !== undefined) {
      const names = between.map((name) => (name === null ? 'the bounds' : quoted(name))).join(' and ');
      throw new PlacedError([list, index], `is a duplicate: ${list}[${first}] is already between ${names}`);
    }
    seen.set(key, index);
  }
}

function checkRule(rule: SceneRule, index: number): void {
  const kinds = rule.between.filter((kind) => kind !== null);
  for (const key of ['remove', 'hold'] as const) {
    const stranger = rule[key]?.find((kind) => !kinds.includes(kind));
    if (stranger === undefined) continue;
    const fault = `names ${quoted(stranger)}, which is not one of the rule's kinds (${kinds.map(quoted).join(', ')})`;
    throw new PlacedError(['rules', index, key], fault + suggestion(stranger, kinds));
  }
}

function indexBodies(bodies: readonly SceneBody[]): Indices {
  const indices = new Map<string, number>();
  for (const [index, { id }] of bodies.entries()) {
    const first = indices.get(id);
    if (first !== undefined) {
      throw new PlacedError(['bodies', index, 'id'], `must be unique, but bodies[${first}] and [${index}] share it`);
    }
    indices.set(id, index);
  }
  return indices;
}

function checkReference(path: Path, id: string | null | undefined, indices: Indices, self?: string): void {
  if (id === undefined || id === null) return;
  if (id === self) throw new PlacedError(path, `must name another body than ${quoted(self)}`);
  if (indices.has(id)) return;
  throw new PlacedError(path, `names ${quoted(id)}, but no body has that id${suggestion(id, indices.keys())}`);
}

function checkAttachments(bodies: readonly SceneBody[], indices: Indices): void {
  const firstReachedFrom = new Map<number, number>();
  for (const start of bodies.keys()) {
    let at: number | undefined = start;
    while (at !== undefined && !firstReachedFrom.has(at)) {
      firstReachedFrom.set(at, start);
      const parent: string | undefined = bodies[at].attachedTo;
      at = parent === undefined ? undefined : indices.get(parent);
    }
    if (at !== undefined && firstReachedFrom.get(at) === start) {
      throw new PlacedError(['bodies', at, 'attachedTo'], 'leads round in a circle, back to this body');
    }
  }
}

/** The world's own checks, whose messages start with the place within the body. */
function checkGeometry({ id, shapes, immovable = false, angularVelocity }: SceneBody, planar: boolean): void {
  try {
    checkMeshesStay(shapes, immovable);
    checkShapes(shapes);
    if (planar && angularVelocity) checkTurnsAboutZ('angularVelocity', angularVelocity);
  } catch (error) {
    throw error instanceof RangeError ? new FileError(`body ${quoted(id)}: ${error.message}`) : error;
  }
}

export function checkConsistency(scene: Scene): void {
  const { bodies, rules = [], pairs = [] } = scene;
  checkBounds(scene);
  checkOnceEach('rules', rules);
  rules.forEach(checkRule);
  const indices = indexBodies(bodies);
  for (const [index, body] of bodies.entries()) {
    checkReference(['bodies', index, 'ignores'], body.ignores, indices, body.id);
    checkReference(['bodies', index, 'attachedTo'], body.attachedTo, indices, body.id);
  }
  checkAttachments(bodies, indices);
  checkOnceEach('pairs', pairs);
  for (const [index, { between }] of pairs.entries()) {
    checkReference(['pairs', index, 'between'], between[0], indices);
    checkReference(['pairs', index, 'between'], between[1], indices, between[0]);
  }
  mapKinds(scene);
  for (const body of bodies) checkGeometry(body, scene.planar ?? false);
}
