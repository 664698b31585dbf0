import { Random } from '../../../../math/index.js';
import type { Camera } from '../../camera.js';
import type { ColorGrid, Pen } from '../../pen/pen.js';

/** The sky is sampled at about this many points, whatever the screen's size. */
const SAMPLES = 1100;
const LATTICE = 16;

const random = new Random('nebula');
const lattice = Float32Array.from({ length: LATTICE ** 3 }, () => random.next());

function smooth(share: number): number {
  return share * share * (3 - 2 * share);
}

/** Smooth noise from 0 to 1, with about one feature to a unit. The coordinates must be positive. */
function noise(x: number, y: number, z: number): number {
  const u = smooth(x - (x | 0));
  const v = smooth(y - (y | 0));
  const w = smooth(z - (z | 0));
  const x0 = x & (LATTICE - 1);
  const x1 = (x + 1) & (LATTICE - 1);
  let sum = 0;
  for (let edge = 0; edge < 4; edge++) {
    const row = (((z + (edge >> 1)) & (LATTICE - 1)) * LATTICE + ((y + (edge & 1)) & (LATTICE - 1))) * LATTICE;
    const along = lattice[row + x0] + (lattice[row + x1] - lattice[row + x0]) * u;
    sum += along * (edge & 1 ? v : 1 - v) * (edge & 2 ? w : 1 - w);
  }
  return sum;
}

/** Dark blue, with clouds that run from teal to violet. */
function colorTowards(x: number, y: number, z: number, light: number): number {
  const broad = noise(2.3 * x + 19.4, 2.3 * y + 21.1, 2.3 * z + 18.7);
  const warp = 1.2 * broad;
  const medium = noise(5.1 * x + 33 + warp, 5.1 * y + 27, 5.1 * z + 40 - warp);
  const fine = noise(10.7 * x + 50, 10.7 * y + 45 + 2 * warp, 10.7 * z + 60);
  const thickness = Math.max(0, 0.52 * broad + 0.32 * medium + 0.16 * fine - 0.25) * 2.1;
  const cloud = Math.min(1.1, thickness * thickness) * light;
  const hue = smooth(noise(1.7 * x + 7.3, 1.7 * y + 11.9, 1.7 * z + 5.2));
  return ((5 + cloud * (6 + 52 * hue)) << 16) | ((8 + cloud * (50 - 32 * hue)) << 8) | (18 + cloud * (66 + 10 * hue));
}

/** Clouds at infinity, worked out on a coarse grid that the pen blends. */
export class Nebula {
  private grid: ColorGrid = { columns: 0, rows: 0, colors: new Uint32Array(0) };

  draw(pen: Pen, camera: Camera): void {
    const { viewport, forward, right, up, focalLength } = camera;
    const cell = Math.sqrt((viewport.width * viewport.height) / SAMPLES);
    const columns = Math.ceil(viewport.width / cell) + 1;
    const rows = Math.ceil(viewport.height / cell) + 1;
    if (columns !== this.grid.columns || rows !== this.grid.rows) {
      this.grid = { columns, rows, colors: new Uint32Array(columns * rows) };
    }
    for (let row = 0; row < rows; row++) {
      const down = row / (rows - 1) - 0.5;
      const rise = (-down * viewport.height) / focalLength;
      for (let column = 0; column < columns; column++) {
        const across = column / (columns - 1) - 0.5;
        const side = (across * viewport.width) / focalLength;
        const shrink = 1 / Math.sqrt(1 + side * side + rise * rise);
        this.grid.colors[row * columns + column] = colorTowards(
          (forward.x + right.x * side + up.x * rise) * shrink,
          (forward.y + right.y * side + up.y * rise) * shrink,
          (forward.z + right.z * side + up.z * rise) * shrink,
          // Darker towards the corners, where the HUD is.
          1 - 1.2 * (across * across + down * down),
        );
      }
    }
    pen.wash(viewport, this.grid);
  }
}
