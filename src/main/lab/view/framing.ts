// How a scene is fitted into the stage.
import { vec, type Bounds, type Vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import type { Camera, Rectangle } from '../../renderer/camera.js';
import { sizeOf } from '../editor/extent.js';

/** Pixels at the top of each pane, for its caption. */
export const CAPTION_HEIGHT = 26;

/** The time whose flight makes a middling body's arrow a handy length. */
export function arrowSecondsFor({ bodies, gravity }: Scene, view: Bounds): number {
  const speeds = Float64Array.from(bodies, ({ velocity = vec.zero }) => vec.length(velocity)).sort();
  const moving = speeds.filter((speed) => speed > 0);
  // Under gravity, what is slow at the start will not stay so.
  const falling = Math.sqrt(vec.length(gravity ?? vec.zero) * sizeOf(view)) / 2;
  const speed = Math.max(falling, moving[moving.length >> 1] ?? 0);
  return speed > 0 ? sizeOf(view) / 10 / speed : 1;
}

/** In a row or in a column, whichever shows the view larger. */
export function paneAreas(count: number, width: number, height: number, { min, max }: Bounds): Rectangle[] {
  const scale = (across: number, down: number): number =>
    Math.min(across / (max.x - min.x), (down - CAPTION_HEIGHT) / (max.y - min.y));
  const inRow = scale(width / count, height) >= scale(width, height / count);
  return Array.from({ length: count }, (_, index) =>
    inRow
      ? { x: (index * width) / count, y: 0, width: width / count, height }
      : { x: 0, y: (index * height) / count, width, height: height / count },
  );
}

/** The length that a pixel spans at a point, which is 0 behind the camera. */
export function pixelSize(camera: Camera, point: Vec3): number {
  return 1 / (camera.project(point)?.scale ?? Infinity);
}
