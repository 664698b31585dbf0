import { World, type BodyInit, type WorldSettings } from 'kollision/engine';
import { vec, vec3 } from '../../../../src/math/index.js';
import { box, sphere } from './parts.js';

export const DOWN = vec3(0, -10, 0);

export const crate = (x: number, y: number, more?: Partial<BodyInit>): BodyInit => ({
  position: vec3(x, y),
  shapes: [box(1)],
  restitution: 0,
  ...more,
});
export const ball = (x: number, y: number, more?: Partial<BodyInit>): BodyInit => ({
  position: vec3(x, y),
  shapes: [sphere(0.5)],
  ...more,
});
export const slab = (x: number, y: number, width: number, height: number, more?: Partial<BodyInit>): BodyInit => ({
  position: vec3(x, y),
  shapes: [box(width, height, 4)],
  immovable: true,
  ...more,
});

/** Gravity, and a floor whose top is at 0. The floor is body 1. */
export function onFloor(settings?: WorldSettings): World {
  const world = new World({ gravity: DOWN, ...settings });
  world.spawn(slab(0, -0.5, 200, 1));
  return world;
}

export const speedOf = (world: World, id: number) => vec.length(world.velocity(id));
