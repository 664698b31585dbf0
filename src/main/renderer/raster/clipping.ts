import { vec, type Vec3 } from '../../../math/index.js';
import type { Camera, Pixel, Rectangle } from '../camera.js';

/** The part of a segment in the camera's own space that lies beyond the near plane. */
export function beyondNearPlane(camera: Camera, a: Vec3, b: Vec3): [Vec3, Vec3] | undefined {
  const { near } = camera;
  if (a.z >= near && b.z >= near) return [a, b];
  if (!(a.z >= near || b.z >= near)) return undefined;
  const crossing = vec.lerp(a, b, (near - a.z) / (b.z - a.z));
  return a.z < near ? [crossing, b] : [a, crossing];
}

/** Between which shares of the way from `a` to `b` a segment is within `margin` of a rectangle. */
export function sharesInside(area: Rectangle, margin: number, a: Pixel, b: Pixel): [number, number] | undefined {
  let from = 0;
  let to = 1;
  for (let axis = 0; axis < 2; axis++) {
    const start = axis ? a.y - area.y : a.x - area.x;
    const change = axis ? b.y - a.y : b.x - a.x;
    const low = (-margin - start) / change;
    const high = ((axis ? area.height : area.width) + margin - start) / change;
    from = Math.max(from, Math.min(low, high));
    to = Math.min(to, Math.max(low, high));
  }
  return from <= to ? [from, to] : undefined;
}
