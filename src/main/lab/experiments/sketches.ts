// What several experiments draw over their scenes.
import type { Shape, Vec3 } from 'kollision';
import type { Painter, Stroke } from '../../renderer/painter.js';
import type { Run } from '../bench/run.js';
import { unhindered } from './measures.js';

/** A traced body's way over the last seconds, up to where it is now. */
export function trail(run: Run, name: string, seconds: number = Infinity): Vec3[] {
  const { time } = run.now;
  const past = run.trails.of(name, time - seconds, time).map(({ position }) => position);
  const here = run.place(name)?.position;
  return here ? [...past, here] : past;
}

/** Covers a ball with one of another colour, a hair nearer to the camera. */
export function recolor(painter: Painter, shapes: readonly Shape[], position: Vec3, color: number): void {
  painter.body(shapes, { ...position, z: position.z + 1e-3 }, undefined, { color });
}

/** Outlines a scene's first two bodies where straight flight has them at a time, and returns those places. */
export function outlinePair(painter: Painter, { scene }: Run, time: number, stroke: Stroke): Vec3[] {
  return [0, 1].map((index) => {
    const { shape, position, orientation } = unhindered(scene, index, time);
    painter.outline([shape], position, orientation, stroke);
    return position;
  });
}
