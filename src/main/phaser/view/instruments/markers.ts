import { vec, type Vec3 } from '../../../../math/index.js';
import type { Body, Marker, RealTimeHost } from '../../../runtime/api/index.js';
import type { Pixel } from '../../camera.js';
import { PALETTE } from '../../palette.js';
import { TURN, type Pen } from '../../pen/pen.js';
import { placed, strokePolygon } from '../../pen/signs.js';
import { reachOf } from '../../raster/mesh.js';
import type { Wires } from '../../raster/wires.js';
import { ramp, type Frame } from '../frame.js';
import { bearingOf, type Insets } from './border.js';

const COLORS: Readonly<Record<Marker['type'], number>> = {
  crosshair: PALETTE.accent,
  lead: PALETTE.good,
  target: PALETTE.good,
  warning: PALETTE.warning,
  circle: PALETTE.accent,
  path: PALETTE.accent,
};
const DIAMOND = [1, 0, 0, 1, -1, 0, 0, -1];
const TRIANGLE = [0, -1.1, 1.1, 0.8, -1.1, 0.8];
const LABEL_SIZE = 12;

function isBody(at: Vec3 | Body): at is Body {
  return 'kind' in at;
}

function crosshair(pen: Pen, { x, y }: Pixel, color: number): void {
  pen.disc(x, y, 1.4, color, 1);
  for (let quarter = 0; quarter < 4; quarter++) {
    const angle = (quarter * TURN) / 4;
    const [x0, y0, x1, y1] = placed([8, 0, 17, 0], x, y, 1, angle);
    pen.line(x0, y0, x1, y1, 1.5, color, 0.9);
    pen.arc(x, y, 13, 1, color, 0.5, angle + 0.4, angle + TURN / 4 - 0.4);
  }
}

function brackets(pen: Pen, { x, y }: Pixel, half: number, color: number): void {
  const arm = Math.min(10, half / 2);
  for (let quarter = 0; quarter < 4; quarter++) {
    const [x0, y0, x1, y1, x2, y2] = placed(
      [half - arm, half, half, half, half, half - arm],
      x,
      y,
      1,
      (quarter * TURN) / 4,
    );
    pen.line(x0, y0, x1, y1, 1.5, color, 0.85);
    pen.line(x1, y1, x2, y2, 1.5, color, 0.85);
  }
}

/** A triangle with an exclamation mark. */
function hazardSign(pen: Pen, { x, y }: Pixel, color: number, alpha: number): void {
  pen.polygon(placed(TRIANGLE, x, y, 13.5), 0, 3, PALETTE.space, 0.7);
  pen.polygon(placed(TRIANGLE, x, y, 11), 0, 3, color, alpha);
  pen.line(x, y - 5, x, y + 2.5, 2.4, PALETTE.space, 1);
  pen.disc(x, y + 5.6, 1.4, PALETTE.space, 1);
}

/** The signs that plugins put over the world. Each type has a shape of its own. */
export class Markers {
  private readonly host: RealTimeHost;
  /** Where the markers at points stood after the last step, and after the one before. */
  private latest = new Map<string, Vec3>();
  private earlier = new Map<string, Vec3>();

  constructor(host: RealTimeHost) {
    this.host = host;
  }

  noteStep(): void {
    [this.earlier, this.latest] = [this.latest, this.earlier];
    this.latest.clear();
    for (const [key, marker] of this.host.markers) {
      if ('at' in marker && !isBody(marker.at)) this.latest.set(key, marker.at);
    }
  }

  draw(wires: Wires, frame: Frame, insets: Insets): void {
    for (const [key, marker] of this.host.markers) {
      const color = marker.color ?? COLORS[marker.type];
      if (marker.type === 'path') {
        wires.path(marker.points, { color, alpha: 0.7, dashed: true });
        this.label(wires, marker, marker.points.length > 0 ? wires.camera.project(marker.points[0]) : undefined, 0);
        continue;
      }
      const { at } = marker;
      if (isBody(at) && !at.alive) continue;
      const point = isBody(at) ? this.host.poseOf(at).position : this.between(key, at, frame.time);
      const pinned = marker.type === 'warning' ? bearingOf(wires.camera, point, insets) : undefined;
      const projected = wires.camera.project(point);
      const pixel = pinned ?? projected;
      const reach = marker.type === 'circle' ? marker.radius : isBody(at) ? reachOf(at.shapes) : 0;
      const radius = pinned ? 0 : reach * (projected?.scale ?? 0);
      if (marker.type === 'circle') wires.sphere(point, reach, { color, alpha: 0.6, dashed: true });
      if (!pixel) continue;
      const { pen } = wires;
      let below = radius;
      if (marker.type === 'crosshair') {
        crosshair(pen, pixel, color);
        below = 17;
      } else if (marker.type === 'target') {
        brackets(pen, pixel, (below = Math.max(11, radius + 3)), color);
      } else if (marker.type === 'lead') {
        strokePolygon(pen, placed(DIAMOND, pixel.x, pixel.y, (below = 7)), 1.5, color, 0.95);
        pen.disc(pixel.x, pixel.y, 1.3, color, 1);
      } else if (marker.type === 'warning') {
        const pulse = frame.reducedMotion ? 1 : 0.85 + 0.15 * Math.cos(2 * TURN * frame.time);
        if (radius > 0) wires.sphere(point, 1.12 * reach, { color, alpha: 0.8 * pulse, dashed: true });
        hazardSign(pen, pixel, color, pulse);
        below = 10;
      }
      this.label(wires, marker, pixel, below);
    }
  }

  /** Points are set once a step, and drawn on their way from one step's to the next's, as bodies are. */
  private between(key: string, point: Vec3, time: number): Vec3 {
    const { game } = this.host;
    return vec.lerp(this.earlier.get(key) ?? point, point, ramp(time, game.time - game.dt, game.time));
  }

  private label(
    { pen }: Wires,
    { type, label, color = COLORS[type] }: Marker,
    pixel: Pixel | undefined,
    below: number,
  ): void {
    if (label && pixel) pen.text(label, pixel.x, pixel.y + below + LABEL_SIZE, { color, size: LABEL_SIZE });
  }
}
