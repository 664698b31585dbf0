import type { Shape, Vec3 } from '../protocol/shapes.js';
import { SCENE_VERSION, type Scene, type SceneBody } from './scene.js';

const fromVec3 = (v: Vec3 | undefined): number[] | undefined => v && [v.x, v.y, v.z];

function shapeJson(shape: Shape): object {
  return {
    type: shape.type,
    radius: shape.type === 'sphere' ? shape.radius : undefined,
    size: shape.type === 'box' ? fromVec3(shape.size) : undefined,
    offset: fromVec3(shape.offset),
  };
}

function bodyJson(body: SceneBody): object {
  const { orientation: q } = body;
  return {
    id: body.id,
    kind: body.kind,
    position: fromVec3(body.position),
    velocity: fromVec3(body.velocity),
    orientation: q && [q.x, q.y, q.z, q.w],
    mass: body.mass,
    immovable: body.immovable,
    restitution: body.restitution,
    acceleration: fromVec3(body.acceleration),
    drag: body.drag,
    lifetime: body.lifetime === Infinity ? undefined : body.lifetime,
    intangible: body.intangible === Infinity ? true : body.intangible,
    pierce: body.pierce,
    ignores: body.ignores,
    attachedTo: body.attachedTo,
    onlyIfClear: body.onlyIfClear,
    shapes: body.shapes.map(shapeJson),
  };
}

function entryText([key, value]: [string, unknown]): string {
  if (!Array.isArray(value) || value.length === 0) return `  "${key}": ${JSON.stringify(value)}`;
  return `  "${key}": [\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
}

/** Plain JSON with a line for each rule, body and pair. Numbers keep all their digits. */
export function writeScene(scene: Scene): string {
  const { bounds } = scene;
  const json = {
    version: SCENE_VERSION,
    title: scene.title,
    duration: scene.duration,
    stepRate: scene.stepRate,
    mode: scene.mode,
    bounds: bounds ? { min: fromVec3(bounds.min), max: fromVec3(bounds.max) } : undefined,
    planar: scene.planar,
    defaultResponse: scene.defaultResponse,
    rules: scene.rules?.map(({ between, response, remove, hold, minSpeed }) => {
      return { between, response, remove, hold, minSpeed };
    }),
    bodies: scene.bodies.map(bodyJson),
    pairs: scene.pairs?.map(({ between, state }) => ({ between, state })),
  };
  const entries = Object.entries(json).filter(([, value]) => value !== undefined);
  return `{\n${entries.map(entryText).join(',\n')}\n}\n`;
}
