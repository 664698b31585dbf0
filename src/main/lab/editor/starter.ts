import { vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import { area, EARTH, sphere } from '../experiments/parts.js';

/** What New scene begins with: a ball that is thrown in a room. */
export function starterScene(): Scene {
  const ball = { id: 'ball', position: vec3(-4, 6), velocity: vec3(2, 0), restitution: 0.7, shapes: sphere(0.4) };
  return { duration: 10, planar: true, gravity: EARTH, bounds: area(-6, 0, 6, 8, 5), bodies: [ball] };
}
