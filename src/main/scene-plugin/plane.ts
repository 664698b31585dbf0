import { quat, vec, vec3, type Quat, type Vec3 } from '../../math/index.js';
import { checkList, checkNumber, checkObject } from '../../protocol/checks.js';
import { LIMITS } from '../../protocol/limits.js';
import type { Bounds } from '../../protocol/settings.js';
import type { Shape } from '../../protocol/shapes.js';
import type { Pixel, Rectangle } from '../pixels.js';
import type { Body } from '../runtime/api/index.js';
import type { BodyHandle } from '../runtime/world/body-handle.js';

export interface WallPiece {
  readonly position: Vec3;
  readonly orientation: Quat;
  readonly shapes: readonly Shape[];
}

export function checkSize(name: string, size: number): void {
  if (typeof size !== 'number' || !(size > 0)) throw new RangeError(`${name} must be a number above 0, got ${size}`);
}

/** A scene's pixels are the world's x and y, as they are: y points down. */
export function inPlane(name: string, point: Pixel): Vec3 {
  checkObject(name, point);
  for (const axis of ['x', 'y'] as const)
    checkNumber(`${name}.${axis}`, point[axis], -LIMITS.coordinate, LIMITS.coordinate);
  return vec3(point.x, point.y);
}

export function boundsOf(area: Rectangle): Bounds {
  const { x, y } = inPlane('bounds', area);
  const { width, height } = area;
  checkSize('bounds.width', width);
  checkSize('bounds.height', height);
  // Deep enough for any circle that fits.
  const depth = Math.max(width, height);
  return { min: vec3(x, y, -depth), max: vec3(x + width, y + height, depth) };
}

/** A box for each stretch of a polyline, and a disc at each corner, so that nothing snags or slips through there. */
export function wallPieces(points: readonly Pixel[], thickness: number, closed: boolean): WallPiece[] {
  checkList('points', points);
  checkSize('thickness', thickness);
  const corners = points.map((point, index) => inPlane(`points[${index}]`, point));
  const stretches = (closed ? [...corners.slice(1), ...corners.slice(0, 1)] : corners.slice(1))
    .map((to, index) => ({ from: corners[index], to, length: vec.distance(corners[index], to) }))
    .filter(({ length }) => length > 0);
  if (stretches.length === 0) throw new RangeError('points must hold at least two different points');
  return stretches.map(({ from, to, length }, index) => {
    const cap = (x: number): Shape => ({ type: 'sphere', radius: thickness / 2, offset: vec3(x, 0) });
    const last = !closed && index === stretches.length - 1;
    return {
      position: vec.lerp(from, to, 0.5),
      orientation: quat.between(vec.unitX, vec.sub(to, from)),
      shapes: [
        { type: 'box', size: vec3(length, thickness, thickness) },
        cap(-length / 2),
        ...(last ? [cap(length / 2)] : []),
      ],
    };
  });
}

export function isImmovable(body: Body): boolean {
  return (body as BodyHandle).immovable;
}
