// The markers' signs. Each returns how many pixels it reaches up and down, for a label to keep clear of it.
import type { Pixel } from '../../camera.js';
import { PALETTE } from '../../palette.js';
import { TURN, type Pen } from '../../pen/pen.js';
import { placed } from '../../pen/signs.js';

const TRIANGLE = [0, -1.1, 1.1, 0.8, -1.1, 0.8];

/** Draws a polyline four times, a quarter turn apart, with a dark edge that makes it stand out on a bright rock. */
function fourfold(pen: Pen, { x, y }: Pixel, points: readonly number[], color: number): void {
  for (const dark of [true, false]) {
    for (let quarter = 0; quarter < 4; quarter++) {
      const line = placed(points, x, y, 1, (quarter * TURN) / 4);
      for (let at = 2; at < line.length; at += 2) {
        const ink = dark ? ([4, PALETTE.space, 0.45] as const) : ([1.75, color, 1] as const);
        pen.line(line[at - 2], line[at - 1], line[at], line[at + 1], ink[0], ink[1], ink[2]);
      }
    }
  }
}

export function crosshair(pen: Pen, at: Pixel, color: number): number {
  fourfold(pen, at, [7, 0, 15, 0], color);
  pen.disc(at.x, at.y, 2.6, PALETTE.space, 0.45);
  pen.disc(at.x, at.y, 1.4, color, 1);
  return 15;
}

export function brackets(pen: Pen, at: Pixel, radius: number, color: number): number {
  const half = Math.max(11, radius + 3);
  const inner = half - Math.min(10, half / 2);
  fourfold(pen, at, [inner, half, half, half, half, inner], color);
  return half;
}

export function leadSign(pen: Pen, at: Pixel, color: number): number {
  fourfold(pen, at, [7, 0, 0, 7], color);
  return 7;
}

/** A triangle with an exclamation mark. */
export function hazardSign(pen: Pen, { x, y }: Pixel, color: number, alpha: number): number {
  pen.polygon(placed(TRIANGLE, x, y, 13.5), 0, 3, PALETTE.space, 0.7);
  pen.polygon(placed(TRIANGLE, x, y, 11), 0, 3, color, alpha);
  pen.line(x, y - 5, x, y + 2.5, 2.4, PALETTE.space, 1);
  pen.disc(x, y + 5.6, 1.4, PALETTE.space, 1);
  return 12;
}
