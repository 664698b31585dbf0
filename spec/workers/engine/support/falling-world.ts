// A world with gravity that has every shape, lasting contact and turning at once.
import { World, type Shape } from 'kollision/engine';
import { quat, Random, vec, vec3 } from '../../../../src/math/index.js';
import { box, cube, sphere } from './parts.js';
import { randomTurn, randomVector } from './random-bodies.js';
import { DOWN, slab } from './scenery.js';

export function fallingWorld(): World {
  const random = new Random('falling');
  const world = new World({ gravity: DOWN, bounds: cube(5) });
  const shapes: Shape[] = [
    sphere(0.6),
    box(1),
    { type: 'capsule', radius: 0.3, length: 1 },
    { type: 'hull', points: Array.from({ length: 8 }, () => randomVector(random, 0.7)) },
    { type: 'polygon', points: [vec3(-0.7, -0.5), vec3(0.7, -0.5), vec3(0, -0.1), vec3(0, 0.7)], depth: 0.6 },
  ];
  const vertices = [vec3(-5, -3, -5), vec3(5, -3, -5), vec3(5, -3, 5), vec3(-5, -3, 5), vec3(0, -4.5, 0)];
  const triangles = [0, 1, 2, 3].map((i) => [i, (i + 1) % 4, 4] as const);
  world.spawn({ position: vec.zero, immovable: true, shapes: [{ type: 'mesh', vertices, triangles }] });
  world.spawn(
    slab(3, -1, 3, 0.2, { angularVelocity: vec3(0, 0, 2), oneWay: vec.unitY, orientation: quat.aboutZ(0.3) }),
  );
  for (let i = 0; i < 15; i++) {
    const position = vec3(2 * (i % 4) - 3, 2 * (i >> 2) - 2, (i % 3) - 1);
    world.spawn({
      position,
      orientation: randomTurn(random),
      shapes: [shapes[i % 5]],
      restitution: 0.3,
      friction: 0.4,
      maxSpeed: 20,
    });
  }
  return world;
}
