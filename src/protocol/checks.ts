// Arguments are refused here, at the call, so that nothing bad reaches a world.
import type { BodyInit, BodyProperties } from './bodies.js';
import { LIMITS } from './limits.js';
import { BOUNDS_KIND, MODES, RESPONSES, type PairRule, type WorldSettings } from './settings.js';
import type { Quat, Shape, Vec3 } from './shapes.js';

const AXES = ['x', 'y', 'z'] as const;

export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new (typeof value === 'number' ? RangeError : TypeError)(`${name} must be ${expected}, got ${shown(value)}`);
}

const written = (n: number): string => (Number.isFinite(n) && Math.abs(n) > 1e6 ? n.toExponential() : String(n));
const within = (value: unknown, limit: number): boolean => typeof value === 'number' && Math.abs(value) <= limit;

export function checkNumber(name: string, value: number, min: number, max: number): void {
  if (typeof value === 'number' && value >= min && value <= max) return;
  refuse(name, `a number from ${written(min)} to ${written(max)}`, value);
}

export function checkCount(name: string, value: number, min: number, max = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  refuse(name, `a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}`, value);
}

export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) refuse(name, `one of ${choices.join(', ')}`, value);
}

export function checkObject(name: string, value: unknown, expected = 'an object'): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(name, expected, value);
}

export function checkList(name: string, value: unknown): void {
  if (!Array.isArray(value)) refuse(name, 'an array', value);
}

export function checkKind(name: string, value: string): void {
  if (typeof value !== 'string') refuse(name, 'text', value);
}

function checkFlag(name: string, value: boolean | undefined): void {
  if (value !== undefined && typeof value !== 'boolean') refuse(name, 'true or false', value);
}

function checkSize(name: string, value: number): void {
  if (!(value > 0 && within(value, LIMITS.coordinate))) {
    refuse(name, `above 0 and at most ${written(LIMITS.coordinate)}`, value);
  }
}

export function checkVector(name: string, v: Vec3, limit: number = LIMITS.coordinate): void {
  checkObject(name, v, 'a vector { x, y, z }');
  if (within(v.x, limit) && within(v.y, limit) && within(v.z, limit)) return;
  for (const axis of AXES) checkNumber(`${name}.${axis}`, v[axis], -limit, limit);
}

export function checkDirection(name: string, v: Vec3): void {
  checkVector(name, v, Number.MAX_VALUE);
  if (v.x === 0 && v.y === 0 && v.z === 0) throw new RangeError(`${name} must not be zero`);
}

export function checkOrientation(name: string, q: Quat): void {
  checkObject(name, q, 'a quaternion { x, y, z, w }');
  checkVector(name, q, Number.MAX_VALUE);
  if (!Number.isFinite(q.w)) refuse(`${name}.w`, 'a finite number', q.w);
  if (q.x === 0 && q.y === 0 && q.z === 0 && q.w === 0) throw new RangeError(`${name} must not be zero`);
}

export function checkShapes(shapes: readonly Shape[]): void {
  checkList('shapes', shapes);
  checkCount('the number of shapes', shapes.length, 1, LIMITS.shapesPerBody);
  for (let i = 0; i < shapes.length; i++) {
    const shape = shapes[i];
    const name = `shapes[${i}]`;
    checkObject(name, shape);
    checkChoice(`${name}.type`, shape.type, ['box', 'sphere', 'point']);
    if (shape.offset !== undefined) checkVector(`${name}.offset`, shape.offset);
    if (shape.type === 'sphere') checkSize(`${name}.radius`, shape.radius);
    if (shape.type === 'box') {
      checkObject(`${name}.size`, shape.size, 'a vector { x, y, z }');
      for (const axis of AXES) checkSize(`${name}.size.${axis}`, shape.size[axis]);
    }
  }
}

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
}

export function checkBody(init: BodyInit): void {
  checkProperties(init);
  checkVector('position', init.position);
  if (init.velocity !== undefined) checkVector('velocity', init.velocity, LIMITS.speed);
  if (init.orientation !== undefined) checkOrientation('orientation', init.orientation);
  if (init.attachedTo !== undefined && init.attachedTo !== null) checkCount('attachedTo', init.attachedTo, 1);
  checkFlag('onlyIfClear', init.onlyIfClear);
  checkShapes(init.shapes);
}

function checkRule(name: string, rule: PairRule): void {
  checkObject(name, rule);
  if (!Array.isArray(rule.between) || rule.between.length !== 2) refuse(`${name}.between`, 'two kinds', rule.between);
  for (const kind of rule.between as PairRule['between']) checkKind(`each of ${name}.between`, kind);
  checkChoice(`${name}.response`, rule.response, RESPONSES);
  if (rule.minSpeed !== undefined) checkNumber(`${name}.minSpeed`, rule.minSpeed, 0, Number.MAX_VALUE);
  const bodyKinds = rule.between.filter((kind) => kind !== BOUNDS_KIND);
  for (const key of ['remove', 'hold'] as const) {
    if (rule[key] === undefined) continue;
    checkList(`${name}.${key}`, rule[key]);
    for (const kind of rule[key]) checkChoice(`each of ${name}.${key}`, kind, bodyKinds);
  }
}

export function checkSettings(settings: Required<WorldSettings>): void {
  const { bounds, rules } = settings;
  checkChoice('mode', settings.mode, MODES);
  checkChoice('defaultResponse', settings.defaultResponse, RESPONSES);
  checkFlag('planar', settings.planar);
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
