import type { Quat, Shape, Vec3 } from '../protocol/shapes.js';
import type { Scene, SceneBody } from './scene.js';
import { versionOf } from './version.js';

const fromVec3 = (v: Vec3 | null | undefined): number[] | undefined => (v ? [v.x, v.y, v.z] : undefined);
const fromQuat = (q: Quat | undefined): number[] | undefined => q && [q.x, q.y, q.z, q.w];
const ifFinite = (value: number | undefined): number | undefined => (value === Infinity ? undefined : value);

function geometryJson(shape: Shape): object {
  switch (shape.type) {
    case 'sphere':
      return { radius: shape.radius };
    case 'box':
      return { size: fromVec3(shape.size) };
    case 'point':
      return {};
    case 'capsule':
      return { radius: shape.radius, length: shape.length };
    case 'hull':
      return { points: shape.points.map(fromVec3) };
    case 'polygon':
      return { points: shape.points.map(({ x, y }) => [x, y]), depth: shape.depth };
    case 'mesh':
      return { vertices: shape.vertices.map(fromVec3), triangles: shape.triangles };
  }
}

function shapeJson(shape: Shape): object {
  const { type, offset, orientation } = shape;
  return { type, ...geometryJson(shape), offset: fromVec3(offset), orientation: fromQuat(orientation) };
}

function bodyJson(body: SceneBody): object {
  return {
    id: body.id,
    kind: body.kind,
    position: fromVec3(body.position),
    velocity: fromVec3(body.velocity),
    orientation: fromQuat(body.orientation),
    angularVelocity: fromVec3(body.angularVelocity),
    mass: body.mass,
    immovable: body.immovable,
    restitution: body.restitution,
    friction: body.friction,
    gravityScale: body.gravityScale,
    maxSpeed: ifFinite(body.maxSpeed),
    oneWay: fromVec3(body.oneWay),
    acceleration: fromVec3(body.acceleration),
    drag: body.drag,
    lifetime: ifFinite(body.lifetime),
    intangible: body.intangible === Infinity ? true : body.intangible,
    pierce: body.pierce,
    ignores: body.ignores,
    attachedTo: body.attachedTo,
    onlyIfClear: body.onlyIfClear,
    shapes: body.shapes.map(shapeJson),
  };
}

function entryText([key, value]: [string, unknown]): string {
  if (!Array.isArray(value) || typeof value[0] !== 'object') return `  "${key}": ${JSON.stringify(value)}`;
  return `  "${key}": [\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
}

/** Plain JSON with a line for each rule, body and pair. Numbers keep all their digits. */
export function writeScene(scene: Scene): string {
  const { bounds } = scene;
  const json = {
    version: versionOf(scene),
    title: scene.title,
    duration: scene.duration,
    stepRate: scene.stepRate,
    mode: scene.mode,
    bounds: bounds ? { min: fromVec3(bounds.min), max: fromVec3(bounds.max) } : undefined,
    planar: scene.planar,
    gravity: fromVec3(scene.gravity),
    restSpeed: scene.restSpeed ?? undefined,
    defaultResponse: scene.defaultResponse,
    rules: scene.rules?.map(({ between, response, remove, hold, minSpeed, restitution, friction }) => {
      return { between, response, remove, hold, minSpeed, restitution, friction };
    }),
    bodies: scene.bodies.map(bodyJson),
    pairs: scene.pairs?.map(({ between, state }) => ({ between, state })),
  };
  const entries = Object.entries(json).filter(([, value]) => value !== undefined);
  return `{\n${entries.map(entryText).join(',\n')}\n}\n`;
}
