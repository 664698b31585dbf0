import type { Pixel, Rectangle } from '../camera.js';

/** Pixels at each side of the picture that something else covers. */
export interface Insets {
  readonly top?: number;
  readonly right?: number;
  readonly bottom?: number;
  readonly left?: number;
}

/** The least width and height of the field, in pixels, whatever the insets ask for. */
const LEAST = 48;

/** The part of the picture that nothing covers. */
export function fieldOf(
  { x, y, width, height }: Rectangle,
  { top = 0, right = 0, bottom = 0, left = 0 }: Insets,
): Rectangle {
  return {
    x: x + left,
    y: y + top,
    width: Math.max(LEAST, width - left - right),
    height: Math.max(LEAST, height - top - bottom),
  };
}

export function within({ x, y, width, height }: Rectangle, pixel: Pixel): boolean {
  return pixel.x >= x && pixel.x <= x + width && pixel.y >= y && pixel.y <= y + height;
}
