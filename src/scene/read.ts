import { BOUNDS_KIND } from '../protocol/settings.js';
import type { Quat, Shape, Vec3 } from '../protocol/shapes.js';
import { checkConsistency } from './consistency.js';
import { SCENE_LIMITS } from './limits.js';
import { SCENE_VERSION, type Scene, type SceneBody, type SceneRule } from './scene.js';
import { stepCount } from './schedule.js';
import { sceneSchema, type BodyJson, type SceneJson, type ShapeJson } from './schema.js';
import { PlacedError, conform, folded, pathText, unquotedNumber } from './text/conform.js';
import { FileError } from './text/file-error.js';
import { isJsonObject, readJson, type Path } from './text/json.js';
import { quoted, shown } from './text/wording.js';
import { placeOfVersion2 } from './version.js';

/** Settings that outrank the file's. */
export type SceneOverrides = Pick<Scene, 'stepRate' | 'mode'>;

function valueAt(object: unknown, key: string): unknown {
  if (!isJsonObject(object)) return undefined;
  const given = Object.keys(object).find((other) => folded(other) === key);
  return given === undefined ? undefined : object[given];
}

/** `body "ship"`, for a path that leads into a body with an id. */
function bodyAt(root: unknown, [list, index]: Path): string | undefined {
  const bodies = valueAt(root, 'bodies');
  if (folded(String(list)) !== 'bodies' || !Array.isArray(bodies) || typeof index !== 'number') return undefined;
  const id = valueAt(bodies[index], 'id');
  return typeof id === 'string' ? `body ${quoted(id)}` : undefined;
}

function placeOf(root: unknown, path: Path): string {
  const body = bodyAt(root, path);
  if (body === undefined) return pathText(path) || 'the scene';
  return path.length > 2 ? `${body}: ${pathText(path.slice(2))}` : body;
}

/** Comes first, because a newer file is likely to have keys that would be called unknown. */
function checkVersion(root: unknown): void {
  const version = unquotedNumber(valueAt(root, 'version'), ['version']);
  if (version === undefined || version === 1 || version === SCENE_VERSION) return;
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw new FileError(`version ${version} is newer than this release reads (${SCENE_VERSION}): update Kollision`);
  }
  throw new FileError(`version must be 1 or ${SCENE_VERSION}, got ${shown(version)}`);
}

const toVec3 = ([x, y, z = 0]: readonly number[]): Vec3 => ({ x, y, z });
const toQuat = ([x, y, z, w]: readonly number[]): Quat => ({ x, y, z, w });

/** The bounds go second. Two nulls stay, for the consistency check to refuse. */
const toPair = ([a, b]: readonly (string | null)[]): [string, string | null] =>
  (a === null ? [b, a] : [a, b]) as [string, string | null];

function toGeometry(json: ShapeJson): Shape {
  switch (json.type) {
    case 'sphere':
      return { type: json.type, radius: json.radius };
    case 'box':
      return { type: json.type, size: toVec3(json.size) };
    case 'point':
      return { type: json.type };
    case 'capsule':
      return { type: json.type, radius: json.radius, length: json.length };
    case 'hull':
      return { type: json.type, points: json.points.map(toVec3) };
    case 'polygon':
      return { type: json.type, points: json.points.map(([x, y]) => ({ x, y })), depth: json.depth };
    case 'mesh':
      return {
        type: json.type,
        vertices: json.vertices.map(toVec3),
        triangles: json.triangles as [number, number, number][],
      };
  }
}

function toShape(json: ShapeJson): Shape {
  const { offset, orientation } = json;
  return {
    ...toGeometry(json),
    ...(offset && { offset: toVec3(offset) }),
    ...(orientation && { orientation: toQuat(orientation) }),
  };
}

function toBody(json: BodyJson): SceneBody {
  const { position, velocity, orientation, acceleration, intangible, ignores, attachedTo, shapes, ...rest } = json;
  const { angularVelocity, oneWay, maxSpeed, ...plain } = rest;
  return {
    ...plain,
    position: toVec3(position),
    ...(velocity && { velocity: toVec3(velocity) }),
    ...(orientation && { orientation: toQuat(orientation) }),
    ...(angularVelocity && { angularVelocity: toVec3(angularVelocity) }),
    ...(oneWay && { oneWay: toVec3(oneWay) }),
    ...(typeof maxSpeed === 'number' && { maxSpeed }),
    ...(acceleration && { acceleration: toVec3(acceleration) }),
    ...(intangible && { intangible: intangible === true ? Infinity : intangible }),
    ...(typeof ignores === 'string' && { ignores }),
    ...(typeof attachedTo === 'string' && { attachedTo }),
    shapes: shapes.map(toShape),
  };
}

function toScene(json: SceneJson, overrides: SceneOverrides): Scene {
  const { version, title, duration, bounds, planar, gravity, restSpeed, defaultResponse, rules, bodies, pairs } = json;
  const { stepRate = json.stepRate, mode = json.mode } = overrides;
  // Plugins call the walls "bounds". So may a rule here, unless bodies have taken that as their kind.
  const walls = bodies.some(({ kind }) => kind === BOUNDS_KIND) ? null : BOUNDS_KIND;
  const toKinds = (between: readonly (string | null)[]): SceneRule['between'] =>
    toPair(between.map((kind) => (kind === walls ? null : kind)));
  return {
    ...(version === 2 && { version }),
    ...(typeof title === 'string' && { title }),
    duration,
    ...(stepRate !== undefined && { stepRate }),
    ...(mode && { mode }),
    ...(bounds && { bounds: { min: toVec3(bounds.min), max: toVec3(bounds.max) } }),
    ...(planar !== undefined && { planar }),
    ...(gravity && { gravity: toVec3(gravity) }),
    ...(typeof restSpeed === 'number' && { restSpeed }),
    ...(defaultResponse && { defaultResponse }),
    ...(rules && { rules: rules.map((rule) => ({ ...rule, between: toKinds(rule.between) })) }),
    bodies: bodies.map(toBody),
    ...(pairs && { pairs: pairs.map((pair) => ({ ...pair, between: toPair(pair.between) })) }),
  };
}

/** Reads a scene file's text. Throws a `FileError` that names the body and the key at fault. */
export function readScene(text: string, overrides: SceneOverrides = {}): Scene {
  const root = readJson(text, SCENE_LIMITS, (start, path) => `${placeOf(start, path.slice(0, -1))}: `);
  try {
    checkVersion(root);
    const scene = toScene(conform(root, sceneSchema), overrides);
    const newer = scene.version ? undefined : placeOfVersion2(scene);
    if (newer) throw new PlacedError(newer, 'needs "version": 2, but the file has version 1');
    checkConsistency(scene);
    stepCount(scene);
    return scene;
  } catch (error) {
    throw error instanceof PlacedError ? new FileError(`${placeOf(root, error.path)} ${error.fault}`) : error;
  }
}
