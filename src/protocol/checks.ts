// Arguments are refused here, at the call, so that nothing bad reaches a world.
import type { BodyInit, BodyProperties } from './bodies.js';
import { checkShapes } from './check-shapes.js';
import { AXES, checkChoice, checkCount, checkDirection, checkFlag, checkKind, checkList } from './check-values.js';
import { checkNumber, checkObject, checkOrientation, checkVector, refuse } from './check-values.js';
import { LIMITS } from './limits.js';
import type { Configuration } from './link.js';
import { BOUNDS_KIND, MODES, RESPONSES, type PairRule } from './settings.js';
import type { Shape, Vec3 } from './shapes.js';

export * from './check-shapes.js';
export * from './check-values.js';

export function checkProperties(properties: BodyProperties): void {
  checkObject('the body', properties);
  const { kind, mass, restitution, acceleration, drag, lifetime, intangible, pierce, ignores } = properties;
  if (kind !== undefined) checkKind('kind', kind);
  if (kind === BOUNDS_KIND) throw new RangeError(`kind must not be "${BOUNDS_KIND}", which names the world's walls`);
  if (mass !== undefined) checkNumber('mass', mass, LIMITS.minMass, LIMITS.maxMass);
  checkFlag('immovable', properties.immovable);
  if (restitution !== undefined) checkNumber('restitution', restitution, 0, 1);
  if (acceleration !== undefined) checkVector('acceleration', acceleration, LIMITS.speed);
  if (drag !== undefined) checkNumber('drag', drag, 0, LIMITS.speed);
  if (lifetime !== undefined) checkNumber('lifetime', lifetime, 0, Infinity);
  if (intangible !== undefined) checkNumber('intangible', intangible, 0, Infinity);
  if (pierce !== undefined) checkCount('pierce', pierce, 0, 2e9);
  if (ignores !== undefined && ignores !== null) checkCount('ignores', ignores, 1);
  const { gravityScale, friction, maxSpeed, oneWay, angularVelocity } = properties;
  if (gravityScale !== undefined) checkNumber('gravityScale', gravityScale, -LIMITS.speed, LIMITS.speed);
  if (friction !== undefined) checkNumber('friction', friction, 0, LIMITS.speed);
  if (maxSpeed !== undefined) checkNumber('maxSpeed', maxSpeed, 0, Infinity);
  if (oneWay !== undefined && oneWay !== null) checkDirection('oneWay', oneWay);
  if (angularVelocity !== undefined) checkVector('angularVelocity', angularVelocity, LIMITS.angularSpeed);
}

export function checkBody(init: BodyInit): void {
  checkProperties(init);
  checkVector('position', init.position);
  if (init.velocity !== undefined) checkVector('velocity', init.velocity, LIMITS.speed);
  if (init.orientation !== undefined) checkOrientation('orientation', init.orientation);
  if (init.attachedTo !== undefined && init.attachedTo !== null) checkCount('attachedTo', init.attachedTo, 1);
  checkFlag('onlyIfClear', init.onlyIfClear);
  checkShapes(init.shapes);
  checkMeshesStay(init.shapes, init.immovable === true);
}

function checkRule(name: string, rule: PairRule): void {
  checkObject(name, rule);
  if (!Array.isArray(rule.between) || rule.between.length !== 2) refuse(`${name}.between`, 'two kinds', rule.between);
  for (const kind of rule.between as PairRule['between']) checkKind(`each of ${name}.between`, kind);
  checkChoice(`${name}.response`, rule.response, RESPONSES);
  if (rule.minSpeed !== undefined) checkNumber(`${name}.minSpeed`, rule.minSpeed, 0, Number.MAX_VALUE);
  if (rule.restitution !== undefined) checkNumber(`${name}.restitution`, rule.restitution, 0, 1);
  if (rule.friction !== undefined) checkNumber(`${name}.friction`, rule.friction, 0, LIMITS.speed);
  const bodyKinds = rule.between.filter((kind) => kind !== BOUNDS_KIND);
  for (const key of ['remove', 'hold'] as const) {
    if (rule[key] === undefined) continue;
    checkList(`${name}.${key}`, rule[key]);
    for (const kind of rule[key]) checkChoice(`each of ${name}.${key}`, kind, bodyKinds);
  }
}

export function checkSettings(settings: Omit<Configuration, 'kinds'>): void {
  const { bounds, rules, gravity, restSpeed } = settings;
  checkChoice('mode', settings.mode, MODES);
  checkChoice('defaultResponse', settings.defaultResponse, RESPONSES);
  checkFlag('planar', settings.planar);
  if (gravity !== undefined && gravity !== null) checkVector('gravity', gravity, LIMITS.speed);
  if (restSpeed !== undefined && restSpeed !== null) checkNumber('restSpeed', restSpeed, 0, LIMITS.speed);
  if (bounds !== null) {
    checkObject('bounds', bounds);
    checkVector('bounds.min', bounds.min);
    checkVector('bounds.max', bounds.max);
    for (const axis of AXES) {
      if (bounds.min[axis] < bounds.max[axis]) continue;
      refuse(`bounds.min.${axis}`, `below bounds.max.${axis} (${bounds.max[axis]})`, bounds.min[axis]);
    }
  }
  checkList('rules', rules);
  const pairs = new Set<string>();
  for (const [i, rule] of rules.entries()) {
    checkRule(`rules[${i}]`, rule);
    const pair = JSON.stringify([...rule.between].sort());
    if (pairs.has(pair)) throw new RangeError(`rules[${i}] is a second rule for the kinds ${pair}`);
    pairs.add(pair);
  }
}

export function checkMeshesStay(shapes: readonly Shape[], immovable: boolean): void {
  const index = immovable ? -1 : shapes.findIndex((shape) => shape.type === 'mesh');
  if (index >= 0) throw new RangeError(`shapes[${index}] is a mesh, which only an immovable body can have`);
}

/** For an angular velocity, or the axis of a turn, in a planar world. */
export function checkTurnsAboutZ(name: string, axis: Vec3): void {
  if (axis.x === 0 && axis.y === 0) return;
  throw new RangeError(`${name} must be about z alone in a planar world, got x ${axis.x} and y ${axis.y}`);
}
