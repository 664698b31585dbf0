import { quat, vec, vec3, type Quat, type Vec3 } from '../../math/index.js';
import type { Bounds } from '../../protocol/settings.js';
import type { Shape } from '../../protocol/shapes.js';
import type { Camera } from './camera.js';
import { PALETTE } from './palette.js';
import { Layer } from './pen/layer.js';
import type { TextStyle } from './pen/pen.js';
import { drawSign, type Sign } from './pen/signs.js';
import { Rasteriser, SUN } from './raster/rasteriser.js';
import { Wires, type Stroke } from './raster/wires.js';
import type { Stage } from './stage.js';

export type { Stroke };

export interface Fill {
  readonly color: number;
  readonly alpha?: number;
}

export interface MarkStyle extends Fill {
  /** A radius in pixels. */
  readonly size?: number;
  readonly shape?: Sign;
}

export interface LabelStyle extends Partial<TextStyle> {
  /** Pixels from the point. */
  readonly dx?: number;
  readonly dy?: number;
}

const GRID_STROKE: Stroke = { color: PALETTE.dim, alpha: 0.14, width: 1 };
const LEAST_GRID_PIXELS = 40;

/**
 * Draws raw shapes through a camera, into its viewport. What is painted from `begin` to `end` shows until the next `begin`:
 * the grid, then solids by depth, then all else in the order of the calls.
 */
export class Painter {
  private readonly camera: Camera;
  private readonly solids: Rasteriser;
  private readonly layer: Layer;
  private below: ((wires: Wires) => void)[] = [];
  private above: ((wires: Wires) => void)[] = [];
  private complete = false;

  constructor(stage: Stage, camera: Camera) {
    this.camera = camera;
    this.solids = new Rasteriser(camera);
    this.layer = new Layer(stage, {
      area: () => camera.viewport,
      paint: (pen) => {
        if (!this.complete) return;
        const wires = new Wires(pen, camera);
        for (const draw of this.below) draw(wires);
        this.solids.draw(pen);
        for (const draw of this.above) draw(wires);
      },
    });
  }

  begin(): void {
    this.solids.clear();
    this.below = [];
    this.above = [];
    this.complete = false;
  }

  end(): void {
    this.complete = true;
  }

  body(shapes: readonly Shape[], position: Vec3, orientation: Quat | undefined, { color, alpha = 1 }: Fill): void {
    // The light goes with the camera, or a scene that is seen from behind would be dark.
    const { right, up, forward } = this.camera;
    this.solids.sun = vec.addScaled(vec.addScaled(vec.scale(right, SUN.x), up, SUN.y), forward, -SUN.z);
    this.solids.solids(shapes, position, orientation ?? quat.identity, { color, alpha });
  }

  outline(shapes: readonly Shape[], position: Vec3, orientation: Quat | undefined, stroke: Stroke): void {
    this.above.push((wires) => wires.outline(shapes, position, orientation ?? quat.identity, stroke));
  }

  bounds(bounds: Bounds, stroke: Stroke): void {
    this.above.push((wires) => wires.bounds(bounds, stroke));
  }

  line(from: Vec3, to: Vec3, stroke: Stroke): void {
    this.above.push((wires) => wires.line(from, to, stroke));
  }

  path(points: readonly Vec3[], stroke: Stroke): void {
    this.above.push((wires) => wires.path(points, stroke));
  }

  arrow(from: Vec3, to: Vec3, stroke: Stroke): void {
    this.above.push((wires) => wires.arrow(from, to, stroke));
  }

  mark(point: Vec3, { color, alpha = 1, size = 4, shape = 'dot' }: MarkStyle): void {
    const pixel = this.camera.project(point);
    if (pixel) this.above.push(({ pen }) => drawSign(pen, shape, pixel.x, pixel.y, size, color, alpha));
  }

  label(
    point: Vec3,
    text: string,
    { dx = 0, dy = 0, color = PALETTE.text, size = 12, ...rest }: LabelStyle = {},
  ): void {
    const pixel = this.camera.project(point);
    if (pixel) this.above.push(({ pen }) => pen.text(text, pixel.x + dx, pixel.y + dy, { color, size, ...rest }));
  }

  /** Rules the plane z = 0 where the camera looks, and returns the spacing: 1, 2 or 5 times a power of ten. */
  grid(stroke: Stroke = GRID_STROKE): number {
    const { camera } = this;
    const middle = camera.unproject(camera.centreX, camera.centreY) ?? { ...camera.position, z: 0 };
    const unitsPerPixel = Math.max(camera.near, vec.distance(middle, camera.position)) / camera.focalLength;
    const least = LEAST_GRID_PIXELS * unitsPerPixel;
    const decade = 10 ** Math.floor(Math.log10(least));
    const spacing = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    const lines =
      Math.ceil((Math.hypot(camera.viewport.width, camera.viewport.height) * unitsPerPixel) / spacing / 2) + 1;
    const at = (column: number, row: number): Vec3 =>
      vec3((Math.round(middle.x / spacing) + column) * spacing, (Math.round(middle.y / spacing) + row) * spacing);
    this.below.push((wires) => {
      for (let line = -lines; line <= lines; line++) {
        wires.line(at(line, -lines), at(line, lines), stroke);
        wires.line(at(-lines, line), at(lines, line), stroke);
      }
    });
    return spacing;
  }

  destroy(): void {
    this.layer.destroy();
  }
}
