import type { BodyInit, Shape } from 'kollision/engine';
import { quat, vec, vec3, type Quat, type Random, type Vec3 } from '../../../../src/math/index.js';
import { box, point, sphere } from './parts.js';

export function randomVector(random: Random, most: number, planar = false): Vec3 {
  return vec3(random.range(-most, most), random.range(-most, most), planar ? 0 : random.range(-most, most));
}

export function randomTurn(random: Random, planar = false): Quat {
  return quat.fromAxisAngle(planar ? vec.unitZ : random.direction(), random.range(0, 6));
}

export function randomShape(random: Random, type: Shape['type'], offset?: Vec3): Shape {
  if (type === 'point') return point(offset);
  if (type === 'sphere') return sphere(random.range(0.2, 1), offset);
  return box(random.range(0.2, 1.2), random.range(0.2, 1.2), random.range(0.2, 1.2), offset);
}

/** A ball, one other shape, or a body of several. All fit in a sphere of radius 2. */
export function randomShapes(random: Random, planar = false): Shape[] {
  const any = (offset?: Vec3) => randomShape(random, random.pick(['sphere', 'box', 'box', 'point']), offset);
  if (random.chance(0.5)) return [randomShape(random, 'sphere')];
  if (random.chance(0.5)) return [any()];
  return Array.from({ length: random.int(2, 3) }, () => any(randomVector(random, 0.5, planar)));
}

/** `side`³ bodies that stand apart, within 2.25 × `side` of the origin. */
export function mixedGas(random: Random, side: number, speed = 10): BodyInit[] {
  const along = (index: number) => 4.5 * ((Math.floor(index) % side) - (side - 1) / 2);
  return Array.from({ length: side * side * side }, (_, i) => ({
    position: vec.add(vec3(along(i), along(i / side), along(i / side / side)), randomVector(random, 0.2)),
    velocity: randomVector(random, speed),
    orientation: randomTurn(random),
    mass: random.range(0.5, 5),
    shapes: randomShapes(random),
  }));
}
