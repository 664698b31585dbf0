import type { Vec3 } from '../../../../math/index.js';
import type { Camera, Pixel } from '../../camera.js';

/** Pixels at each side of the picture that something else covers. */
export interface Insets {
  readonly top?: number;
  readonly right?: number;
  readonly bottom?: number;
  readonly left?: number;
}

export interface Bearing extends Pixel {
  /** Outwards, clockwise from +x. */
  readonly angle: number;
}

const GAP = 24;

/** Where on the picture's border to point at something that is out of sight, even behind. Nothing if it is in sight. */
export function bearingOf(camera: Camera, point: Vec3, insets: Insets): Bearing | undefined {
  const pixel = camera.project(point);
  if (pixel && camera.shows(pixel)) return undefined;
  const { x, y, width, height } = camera.viewport;
  const { top = 0, right = 0, bottom = 0, left = 0 } = insets;
  const view = camera.toView(point);
  // Dead astern has no side, so it counts as below.
  const angle = view.x === 0 && view.y === 0 ? Math.PI / 2 : Math.atan2(-view.y, view.x);
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const roomAcross = Math.max(GAP, width / 2 - GAP - (cos > 0 ? right : left));
  const roomDown = Math.max(GAP, height / 2 - GAP - (sin > 0 ? bottom : top));
  // A rounded rectangle, which keeps out of the corners.
  const distance = ((cos / roomAcross) ** 4 + (sin / roomDown) ** 4) ** -0.25;
  return { x: x + width / 2 + cos * distance, y: y + height / 2 + sin * distance, angle };
}
