import { clamp } from '../../../../math/index.js';
import { mixColors, PALETTE } from '../../palette.js';
import type { Wires } from '../../raster/wires.js';
import type { Frame } from '../frame.js';

/** In pixels. */
const HALF_WIDTH = { least: 10, most: 34 };
const GAP = 9;

/** A bar over each body whose look has a gauge. */
export function drawGauges({ pen, camera }: Wires, { figures }: Frame): void {
  for (const { body, position, reach } of figures) {
    const { gauge, visible = true } = body.look;
    const pixel = visible && typeof gauge === 'number' && camera.project(position);
    if (!pixel || !camera.shows(pixel)) continue;
    const radius = reach * pixel.scale;
    const half = clamp(0.8 * radius, HALF_WIDTH.least, HALF_WIDTH.most);
    const [left, y] = [pixel.x - half, pixel.y - Math.max(radius, HALF_WIDTH.least) - GAP];
    const share = clamp(gauge, 0, 1);
    pen.line(left - 1, y, left + 2 * half + 1, y, 5, PALETTE.space, 0.8);
    pen.line(left, y, left + 2 * half * share, y, 3, mixColors(PALETTE.danger, PALETTE.warning, share), 1);
  }
}
