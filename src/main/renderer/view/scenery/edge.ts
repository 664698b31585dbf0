import { clamp, vec, vec3, type Vec3 } from '../../../../math/index.js';
import type { Bounds } from '../../../../protocol/settings.js';
import { PALETTE } from '../../palette.js';
import type { Wires } from '../../raster/wires.js';
import { ramp, type Frame } from '../frame.js';

/** Lengths in units. */
const FLOOR_CELL = 6;
const FENCE_WIDTH = 0.9;
const WALL_CELL = 2.5;
const WALL_SIGHT = 22;

const AXES = [
  ['x', 'y', 'z'],
  ['y', 'z', 'x'],
  ['z', 'x', 'y'],
] as const;

/** The places from `from` to `to` that divide `min` to `max` evenly into cells of about this size. */
function rulings(min: number, max: number, cell: number, from: number, to: number): number[] {
  const cells = Math.max(1, Math.round((max - min) / cell));
  const size = (max - min) / cells;
  const first = Math.max(0, Math.ceil((from - min) / size));
  const last = Math.min(cells, Math.floor((to - min) / size));
  return Array.from({ length: clamp(last - first + 1, 0, 400) }, (_, index) => min + (first + index) * size);
}

/** A faint grid inside, a bright rim with a hatched fence, and darkness outside. */
function drawArena(wires: Wires, { min, max }: Bounds, unit: number): void {
  const { pen, camera } = wires;
  const { x, y, width, height } = camera.viewport;
  const seenFrom = camera.unproject(x, y + height);
  const seenTo = camera.unproject(x + width, y);
  const topLeft = camera.project(vec3(min.x, max.y));
  const bottomRight = camera.project(vec3(max.x, min.y));
  if (!seenFrom || !seenTo || !topLeft || !bottomRight) return;

  const shade = (left: number, top: number, right: number, bottom: number): void => {
    if (left < right && top < bottom)
      pen.polygon([left, top, right, top, right, bottom, left, bottom], 0, 4, 0x02030a, 0.6);
  };
  shade(x, y, x + width, topLeft.y);
  shade(x, bottomRight.y, x + width, y + height);
  shade(x, topLeft.y, topLeft.x, bottomRight.y);
  shade(bottomRight.x, topLeft.y, x + width, bottomRight.y);

  const fence = FENCE_WIDTH * unit;
  for (const [along, across] of [['x', 'y'] as const, ['y', 'x'] as const]) {
    const at = (a: number, b: number): Vec3 => (along === 'x' ? vec3(a, b) : vec3(b, a));
    const marks = (cell: number): number[] =>
      rulings(min[along], max[along], cell, seenFrom[along] - fence, seenTo[along] + fence);
    for (const mark of marks(FLOOR_CELL * unit)) {
      wires.line(at(mark, min[across]), at(mark, max[across]), { color: PALETTE.accent, alpha: 0.055, width: 1 });
    }
    for (const side of [-1, 1]) {
      const rim = side < 0 ? min[across] : max[across];
      for (const mark of marks(1.3 * fence)) {
        const hatch = { color: PALETTE.accent, alpha: 0.25, width: 2 };
        wires.line(at(mark, rim), at(mark + side * fence, rim + side * fence), hatch);
      }
      const ends = [at(min[along], rim), at(max[along], rim)] as const;
      wires.line(...ends, { color: PALETTE.accent, alpha: 0.12, width: 9 });
      wires.line(...ends, { color: PALETTE.accent, alpha: 0.85, width: 2 });
    }
  }
}

/** Unseen from afar, so that space looks open. A patch of each wall shimmers round whoever comes near. */
function drawBarrier({ pen, camera }: Wires, { min, max }: Bounds, unit: number, visitor: Vec3): void {
  const sight = WALL_SIGHT * unit;
  const near = (axis: keyof Vec3): number[] =>
    rulings(min[axis], max[axis], WALL_CELL * unit, visitor[axis] - sight, visitor[axis] + sight);
  for (const [normal, first, second] of AXES) {
    for (const wall of [min[normal], max[normal]]) {
      if (Math.abs(visitor[normal] - wall) > sight) continue;
      const rows = near(second);
      for (const column of near(first)) {
        for (const row of rows) {
          const point = { x: wall, y: wall, z: wall, [first]: column, [second]: row };
          const glow = ramp(vec.distance(point, visitor), sight, sight / 4);
          const pixel = glow > 0 && camera.project(point);
          if (!pixel || !camera.shows(pixel)) continue;
          pen.disc(pixel.x, pixel.y, clamp(0.12 * unit * pixel.scale, 1, 6), PALETTE.accent, 0.8 * glow);
        }
      }
    }
  }
}

/** Shows where the world ends. */
export function drawEdge(wires: Wires, { bounds, planar, unit, subject }: Frame): void {
  if (!bounds) return;
  if (planar) drawArena(wires, bounds, unit);
  else drawBarrier(wires, bounds, unit, subject?.position ?? wires.camera.position);
}
