import type { Pen } from './pen.js';

export type Sign = 'dot' | 'ring' | 'cross' | 'triangle' | 'square' | 'diamond';

const CORNERS = {
  triangle: [0, -1.25, 1.15, 0.85, -1.15, 0.85],
  square: [-0.85, -0.85, 0.85, -0.85, 0.85, 0.85, -0.85, 0.85],
  diamond: [0, -1.25, 1.1, 0, 0, 1.25, -1.1, 0],
};

/** A polygon given at size 1 about the origin, scaled, turned and moved to (x, y). */
export function placed(corners: readonly number[], x: number, y: number, size: number, angle: number = 0): number[] {
  const cos = size * Math.cos(angle);
  const sin = size * Math.sin(angle);
  return corners.map((value, at) =>
    at % 2 ? y + corners[at - 1] * sin + value * cos : x + value * cos - corners[at + 1] * sin,
  );
}

export function strokePolygon(pen: Pen, points: readonly number[], width: number, color: number, alpha: number): void {
  for (let at = 0; at < points.length; at += 2) {
    const next = (at + 2) % points.length;
    pen.line(points[at], points[at + 1], points[next], points[next + 1], width, color, alpha);
  }
}

/** A small symbol, about `size` pixels in radius. */
export function drawSign(pen: Pen, sign: Sign, x: number, y: number, size: number, color: number, alpha: number): void {
  if (sign === 'dot') return pen.disc(x, y, size, color, alpha);
  if (sign === 'ring') return pen.arc(x, y, size, 1.5, color, alpha);
  if (sign !== 'cross')
    return pen.polygon(placed(CORNERS[sign], x, y, size), 0, CORNERS[sign].length / 2, color, alpha);
  pen.line(x - size, y - size, x + size, y + size, 1.8, color, alpha);
  pen.line(x - size, y + size, x + size, y - size, 1.8, color, alpha);
}
