// Which body is under the pointer.
import { clamp, vec, type Shape } from 'kollision';
import { sweep } from 'kollision/engine';
import type { Camera, Pixel } from '../../renderer/camera.js';
import type { Placed } from '../bench/run.js';
import { placedSkeleton, reachOf, type ShapeOf } from '../editor/shapes.js';
import { pixelSize } from './framing.js';

/** Whether a pixel is inside an outline, or within `slack` of it, as it must be for one that is seen edge on. */
function covers(outline: readonly Pixel[], { x, y }: Pixel, slack: number): boolean {
  let inside = false;
  for (const [index, a] of outline.entries()) {
    const b = outline[(index + 1) % outline.length];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    if (Math.hypot(a.x + share * dx - x, a.y + share * dy - y) <= slack) return true;
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * dx) / dy) inside = !inside;
  }
  return inside;
}

/** As indices into the corners of its skeleton. */
function facesOf(shape: ShapeOf<'polygon' | 'mesh'>): readonly (readonly number[])[] {
  if (shape.type === 'mesh') return shape.triangles;
  const { length } = shape.points;
  const back = [...shape.points.keys()];
  const sides = back.map((at) => [at, (at + 1) % length, length + ((at + 1) % length), length + at]);
  return [back, back.map((at) => length + at), ...sides];
}

function isUnder(shape: Shape, placed: Placed, camera: Camera, pixel: Pixel, slack: number): boolean {
  const { position, orientation } = placed;
  if (shape.type === 'polygon' || shape.type === 'mesh') {
    const corners = placedSkeleton(shape, placed).corners.map((corner) => camera.project(corner));
    return facesOf(shape).some((face) =>
      covers(
        face.flatMap((at) => corners[at] ?? []),
        pixel,
        slack,
      ),
    );
  }
  const { origin, direction } = camera.ray(pixel.x, pixel.y);
  const radius = slack * pixelSize(camera, position);
  const tip = { shape: { type: 'sphere', radius }, position: origin } as const;
  return radius > 0 && sweep({ shape, position, orientation }, tip, direction) !== undefined;
}

/** The smallest body under a pixel, so that one inside a larger one can be reached. */
export function bodyAt(bodies: readonly Placed[], camera: Camera, pixel: Pixel, slack: number): Placed | undefined {
  const { origin, direction } = camera.ray(pixel.x, pixel.y);
  const offPixel = ({ position }: Placed): number => vec.length(vec.cross(vec.sub(position, origin), direction));
  return bodies
    .filter((placed) => offPixel(placed) <= reachOf(placed.body) + slack * pixelSize(camera, placed.position))
    .sort((a, b) => reachOf(a.body) - reachOf(b.body) || offPixel(a) - offPixel(b))
    .find((placed) => placed.body.shapes.some((shape) => isUnder(shape, placed, camera, pixel, slack)));
}
