// What version 2 of the format added. A scene that uses none of it is written as version 1, for older releases.
import type { Shape } from '../protocol/shapes.js';
import type { Scene, SceneBody, SceneRule } from './scene.js';
import type { Path } from './text/json.js';

const SCENE_KEYS: readonly (keyof Scene)[] = ['gravity', 'restSpeed'];
const RULE_KEYS: readonly (keyof SceneRule)[] = ['restitution', 'friction'];
const BODY_KEYS: readonly (keyof SceneBody)[] = ['gravityScale', 'friction', 'maxSpeed', 'oneWay', 'angularVelocity'];
const FIRST_SHAPES: readonly Shape['type'][] = ['sphere', 'box', 'point'];

function firstGiven<T>(object: T, keys: readonly (keyof T)[]): keyof T | undefined {
  return keys.find((key) => object[key] !== undefined && object[key] !== null);
}

/** The first place in a scene that version 1 has no words for. */
export function placeOfVersion2(scene: Scene): Path | undefined {
  const setting = firstGiven(scene, SCENE_KEYS);
  if (setting) return [setting];
  for (const [index, rule] of (scene.rules ?? []).entries()) {
    const key = firstGiven(rule, RULE_KEYS);
    if (key) return ['rules', index, key];
  }
  for (const [index, body] of scene.bodies.entries()) {
    const key = firstGiven(body, BODY_KEYS);
    if (key) return ['bodies', index, key];
    const shape = body.shapes.findIndex(({ type, orientation }) => orientation || !FIRST_SHAPES.includes(type));
    if (shape >= 0) return ['bodies', index, 'shapes', shape, body.shapes[shape].orientation ? 'orientation' : 'type'];
  }
  return undefined;
}

export function versionOf(scene: Scene): 1 | 2 {
  return scene.version ?? (placeOfVersion2(scene) ? 2 : 1);
}
