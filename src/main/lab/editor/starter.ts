import { vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';

/** What New scene begins with. */
export function starterScene(): Scene {
  return {
    duration: 10,
    planar: true,
    bounds: { min: vec3(-5, 0, -5), max: vec3(5, 8, 5) },
    bodies: [{ id: 'ball', position: vec3(-3, 6), velocity: vec3(2, 0), shapes: [{ type: 'sphere', radius: 0.4 }] }],
  };
}
