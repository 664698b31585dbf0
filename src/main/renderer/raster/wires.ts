import { lerp, quat, vec, type Quat, type Vec3 } from '../../../math/index.js';
import type { Bounds } from '../../../protocol/settings.js';
import type { Shape } from '../../../protocol/shapes.js';
import type { Camera } from '../camera.js';
import { TURN, type Pen } from '../pen/pen.js';
import { beyondNearPlane, sharesInside } from './clipping.js';
import { capCentres, polyhedronOf, type Polyhedron } from './polyhedron.js';
import { centreOf } from './rasteriser.js';

export interface Stroke {
  readonly color: number;
  readonly alpha?: number;
  /** In pixels. */
  readonly width?: number;
  readonly dashed?: boolean;
}

const DEFAULT_WIDTH = 1.5;
const DASH = 6;
const DASH_PERIOD = 11;
const CIRCLE_PIECES = 48;
const ARROW_HEAD = 11;

/** Lines in the world, drawn at once and so over whatever was drawn before. */
export class Wires {
  readonly pen: Pen;
  readonly camera: Camera;

  constructor(pen: Pen, camera: Camera) {
    this.pen = pen;
    this.camera = camera;
  }

  line(from: Vec3, to: Vec3, { color, alpha = 1, width = DEFAULT_WIDTH, dashed }: Stroke): void {
    const { camera } = this;
    const ends = beyondNearPlane(camera, camera.toView(from), camera.toView(to));
    if (!ends) return;
    const a = camera.viewToPixel(ends[0]);
    const b = camera.viewToPixel(ends[1]);
    const shares = sharesInside(camera.viewport, width, a, b);
    if (!shares) return;
    const piece = (start: number, end: number): void =>
      this.pen.line(
        lerp(a.x, b.x, start),
        lerp(a.y, b.y, start),
        lerp(a.x, b.x, end),
        lerp(a.y, b.y, end),
        width,
        color,
        alpha,
      );
    if (!dashed) return piece(...shares);
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const first = Math.floor((shares[0] * length) / DASH_PERIOD);
    const dashes = Math.ceil((shares[1] * length) / DASH_PERIOD) - first;
    for (let dash = 0; dash < dashes; dash++) {
      const start = (first + dash) * DASH_PERIOD;
      piece(start / length, Math.min(1, (start + DASH) / length));
    }
  }

  path(points: readonly Vec3[], stroke: Stroke): void {
    for (let index = 1; index < points.length; index++) this.line(points[index - 1], points[index], stroke);
  }

  arrow(from: Vec3, to: Vec3, stroke: Stroke): void {
    const tail = this.camera.project(from);
    const tip = this.camera.project(to);
    if (!tail || !tip) return this.line(from, to, stroke);
    const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
    if (length < 1) return;
    const head = Math.min(1, ARROW_HEAD / length);
    this.line(from, vec.lerp(to, from, 0.7 * head), stroke);
    const backX = (tail.x - tip.x) * head;
    const backY = (tail.y - tip.y) * head;
    const wing = (side: number): number[] => [tip.x + backX - side * backY, tip.y + backY + side * backX];
    this.pen.polygon([tip.x, tip.y, ...wing(0.42), ...wing(-0.42)], 0, 3, stroke.color, stroke.alpha ?? 1);
  }

  /** A circle in the plane at right angles to `normal`. */
  circle(centre: Vec3, radius: number, normal: Vec3, stroke: Stroke): void {
    const u = vec.normalize(vec.perpendicular(normal));
    const v = vec.cross(normal, u);
    const points = Array.from({ length: CIRCLE_PIECES + 1 }, (_, piece) => {
      const angle = (TURN * piece) / CIRCLE_PIECES;
      return vec.addScaled(vec.addScaled(centre, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
    });
    this.path(points, stroke);
  }

  /** A sphere's outline. */
  sphere(centre: Vec3, radius: number, stroke: Stroke): void {
    const { camera, pen } = this;
    const view = camera.toView(centre);
    const distance = vec.length(view);
    if (distance <= radius || !camera.sees(view, radius)) return;
    const { x, y, scale } = camera.viewToPixel(view);
    const pixels = radius * scale;
    // Under perspective the outline is an ellipse, which a circle stands in for while they differ by under a pixel.
    const stretch = (distance * distance) / (view.z * view.z - radius * radius) - 1;
    if (view.z - radius > camera.near && pixels * stretch < 1) {
      const { color, alpha = 1, width = DEFAULT_WIDTH, dashed } = stroke;
      if (!dashed) return pen.arc(x, y, pixels, width, color, alpha);
      const period = TURN / Math.min(200, Math.max(4, Math.round((TURN * pixels) / DASH_PERIOD)));
      for (let angle = 0; angle < TURN - period / 2; angle += period) {
        pen.arc(x, y, pixels, width, color, alpha, angle, angle + (period * DASH) / DASH_PERIOD);
      }
      return;
    }
    const toEye = vec.scale(vec.sub(camera.position, centre), 1 / distance);
    const sine = radius / distance;
    this.circle(vec.addScaled(centre, toEye, radius * sine), radius * Math.sqrt(1 - sine * sine), toEye, stroke);
  }

  bounds({ min, max }: Bounds, stroke: Stroke): void {
    const middle = vec.lerp(min, max, 0.5);
    this.edges(polyhedronOf({ type: 'box', size: vec.sub(max, min) }), (corner) => vec.add(middle, corner), stroke);
  }

  /** Hit objects, exactly where the engine has them. */
  outline(shapes: readonly Shape[], position: Vec3, orientation: Quat, stroke: Stroke): void {
    const inWorld = (point: Vec3): Vec3 => vec.add(position, quat.rotate(orientation, point));
    for (const shape of shapes) {
      if (shape.type === 'sphere') {
        this.sphere(centreOf(shape, position, orientation), shape.radius, stroke);
      } else if (shape.type === 'point') {
        const point = this.camera.project(centreOf(shape, position, orientation));
        if (point) this.pen.disc(point.x, point.y, 2, stroke.color, stroke.alpha ?? 1);
      } else if (shape.type === 'capsule') {
        this.capsule(capCentres(shape).map(inWorld), shape.radius, stroke);
      } else {
        this.edges(polyhedronOf(shape), inWorld, stroke);
      }
    }
  }

  private edges({ vertices, edges }: Polyhedron, inWorld: (point: Vec3) => Vec3, stroke: Stroke): void {
    const placed = vertices.map(inWorld);
    for (const [from, to] of edges) this.line(placed[from], placed[to], stroke);
  }

  /** The outer half of each cap as the camera sees it, and the lines between them. */
  private capsule([from, to]: readonly Vec3[], radius: number, stroke: Stroke): void {
    const toEye = (point: Vec3): Vec3 => vec.normalize(vec.sub(this.camera.position, point), vec.unitZ);
    const across = vec.normalize(vec.cross(toEye(from), vec.sub(to, from)));
    if (vec.length(across) === 0) return [from, to].forEach((centre) => this.sphere(centre, radius, stroke));
    const cap = (centre: Vec3, side: Vec3): Vec3[] => {
      const outwards = vec.cross(side, toEye(centre));
      return Array.from({ length: CIRCLE_PIECES / 2 + 1 }, (_, piece) => {
        const angle = (TURN * piece) / CIRCLE_PIECES;
        return vec.addScaled(vec.addScaled(centre, side, radius * Math.cos(angle)), outwards, radius * Math.sin(angle));
      });
    };
    const points = [...cap(to, across), ...cap(from, vec.negate(across))];
    this.path([...points, points[0]], stroke);
  }
}
