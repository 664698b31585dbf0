import type { Vec3 } from '../../../../math/index.js';
import type { Camera, Pixel, Rectangle } from '../../camera.js';
import { within } from '../field.js';

export interface Bearing extends Pixel {
  /** Outwards, clockwise from +x. */
  readonly angle: number;
}

const GAP = 24;

/** Where on the field's border to point at something that is outside it, even behind. Nothing if it is inside. */
export function bearingOf(camera: Camera, point: Vec3, field: Rectangle): Bearing | undefined {
  const pixel = camera.project(point);
  if (pixel && within(field, pixel)) return undefined;
  const middle = { x: field.x + field.width / 2, y: field.y + field.height / 2 };
  const view = camera.toView(point);
  const [right, down] = pixel ? [pixel.x - middle.x, pixel.y - middle.y] : [view.x, -view.y];
  // Dead astern has no side, so it counts as below.
  const angle = right === 0 && down === 0 ? Math.PI / 2 : Math.atan2(down, right);
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const roomAcross = Math.max(1, field.width / 2 - GAP);
  const roomDown = Math.max(1, field.height / 2 - GAP);
  // A rounded rectangle, which keeps out of the corners.
  const distance = ((cos / roomAcross) ** 4 + (sin / roomDown) ** 4) ** -0.25;
  return { x: middle.x + cos * distance, y: middle.y + sin * distance, angle };
}
