import { quat, vec, vec3, type Quat, type Vec3 } from '../../../math/index.js';
import type { Shape } from '../../../protocol/shapes.js';
import type { Camera, Projected } from '../camera.js';
import { mixColors } from '../palette.js';
import type { Pen } from '../pen/pen.js';
import { beyondNearPlane } from './clipping.js';
import { DepthQueue } from './depth-queue.js';
import { meshOf, type Mesh } from './mesh.js';

export interface Paint {
  /** For faces without a colour of their own. */
  readonly color: number;
  readonly alpha: number;
  readonly tint?: number;
  /** How much of the tint, 0 to 1. */
  readonly tintShare?: number;
  /** How much light reaches the camera, 0 to 1 (default). */
  readonly brightness?: number;
}

/** Towards the sun. Seen from above it shines from the top left. */
export const SUN: Vec3 = vec.normalize(vec3(-0.5, 0.55, 0.67));
/** A body with a smaller radius in pixels is drawn as a dot. */
const DOT_RADIUS = 2.5;
const SMALLEST_DOT = 0.9;
const POINT_RADIUS = 2;

/** Warm sunlight, a cool light from the camera so that no side is black, and a blue rim. */
function shade(color: number, sun: number, facing: number, brightness: number): number {
  const rim = (1 - facing) * (1 - facing) * (1 - sun) * 40;
  const red = (((color >> 16) & 255) * (0.13 + 0.2 * facing + 0.9 * sun) + 0.3 * rim) * brightness;
  const green = (((color >> 8) & 255) * (0.15 + 0.22 * facing + 0.82 * sun) + 0.6 * rim) * brightness;
  const blue = ((color & 255) * (0.25 + 0.27 * facing + 0.63 * sun) + rim) * brightness;
  // Coarser steps let Canvas reuse its parsed colours.
  return ((Math.min(255, red) << 16) | (Math.min(255, green) << 8) | Math.min(255, blue)) & 0xfcfcfc;
}

export function tinted(color: number, { tint, tintShare }: Paint): number {
  return tint !== undefined && tintShare ? mixColors(color, tint, tintShare) : color;
}

/** Turns things in the world into flat ones, and draws those from back to front: there is no depth buffer. */
export class Rasteriser {
  readonly camera: Camera;
  /** The way to the light. */
  sun: Vec3 = SUN;
  private readonly queue = new DepthQueue();
  /** The vertices of the mesh in hand, in the camera's space. */
  private view = new Float64Array(0);
  private outline = new Float64Array(0);

  constructor(camera: Camera) {
    this.camera = camera;
  }

  clear(): void {
    this.queue.clear();
  }

  draw(pen: Pen): void {
    this.queue.draw(pen);
  }

  mesh(mesh: Mesh, position: Vec3, orientation: Quat, scale: number, paint: Paint): void {
    const { camera } = this;
    const centre = camera.toView(position);
    const radius = mesh.radius * scale;
    if (!camera.sees(centre, radius)) return;
    const { brightness = 1 } = paint;
    if (radius * camera.focalLength < DOT_RADIUS * centre.z) {
      const color = shade(tinted(mesh.mainColor ?? paint.color, paint), 0.6, 1, brightness);
      return this.dot(position, 0.8 * radius, color, paint.alpha);
    }

    // Culling and lighting happen in the model's own frame, which spares turning every normal.
    const inverse = quat.inverse(orientation);
    const eye = vec.scale(quat.rotate(inverse, vec.sub(camera.position, position)), 1 / scale);
    const toEye = vec.normalize(eye);
    const sun = quat.rotate(inverse, this.sun);
    this.transform(mesh, centre, inverse, scale);
    for (const { corners, normal, offset, color = paint.color, glow } of mesh.faces) {
      if (vec.dot(normal, eye) <= offset) continue;
      const lit = glow
        ? color
        : shade(color, Math.max(0, vec.dot(normal, sun)), Math.max(0, vec.dot(normal, toEye)), brightness);
      this.face(corners, tinted(lit, paint), paint.alpha);
    }
  }

  /** Hit objects as lit solids. */
  solids(shapes: readonly Shape[], position: Vec3, orientation: Quat, paint: Paint): void {
    for (const shape of shapes) {
      if (shape.type !== 'sphere' && shape.type !== 'point') {
        this.mesh(meshOf(shape), position, orientation, 1, paint);
        continue;
      }
      const centre = centreOf(shape, position, orientation);
      const color = tinted(paint.color, paint);
      if (shape.type === 'sphere') this.ball(centre, shape.radius, color, paint.alpha);
      else this.dot(centre, 0, color, paint.alpha, POINT_RADIUS);
    }
  }

  ball(position: Vec3, radius: number, color: number, alpha: number): void {
    const spot = this.spot(position, radius);
    if (!spot) return;
    const type = spot.radius < DOT_RADIUS ? 'disc' : 'ball';
    this.queue.round(type, spot.depth, spot.x, spot.y, Math.max(SMALLEST_DOT, spot.radius), color, alpha);
  }

  /** Unlit, and never smaller than `minPixels` in radius. */
  dot(position: Vec3, radius: number, color: number, alpha: number, minPixels: number = SMALLEST_DOT): void {
    const spot = this.spot(position, radius);
    if (spot) this.queue.round('disc', spot.depth, spot.x, spot.y, Math.max(minPixels, spot.radius), color, alpha);
  }

  /** `behind` is added to its depth, for a halo that must not cover its body. */
  glow(position: Vec3, radius: number, color: number, alpha: number, behind: number = 0): void {
    const spot = this.spot(position, radius);
    if (!spot) return;
    // One that swallows the camera thins out instead of blinding it.
    const strength = alpha * Math.min(1, (0.6 * spot.depth) / radius) ** 2;
    this.queue.round('glow', spot.depth + behind, spot.x, spot.y, Math.max(2, spot.radius), color, strength);
  }

  /** A circle that faces the camera; `width` is in pixels. */
  ring(position: Vec3, radius: number, width: number, color: number, alpha: number): void {
    const spot = this.spot(position, radius);
    if (spot) this.queue.ring(spot.depth - radius, spot.x, spot.y, spot.radius, width, color, alpha);
  }

  /** A glow stretched between two points. */
  streak(from: Vec3, to: Vec3, radius: number, color: number, alpha: number): void {
    const ends = this.segment(from, to, radius);
    if (!ends) return;
    const [a, b] = ends;
    const depth = (a.depth + b.depth) / 2;
    const pixels = Math.max(1.5, (radius * this.camera.focalLength) / depth);
    this.queue.streak(depth, a.x, a.y, b.x, b.y, pixels, color, alpha);
  }

  /** An unlit line with a thickness in the world, and of a pixel at least. */
  rod(from: Vec3, to: Vec3, radius: number, color: number, alpha: number): void {
    const ends = this.segment(from, to, radius);
    if (!ends) return;
    const [a, b] = ends;
    const length = Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
    if (!(length > 0)) return;
    const x = (a.y - b.y) / length;
    const y = (b.x - a.x) / length;
    const near = Math.max(0.6, radius * a.scale);
    const far = Math.max(0.6, radius * b.scale);
    // prettier-ignore
    const corners = [
      a.x + x * near, a.y + y * near, b.x + x * far, b.y + y * far,
      b.x - x * far, b.y - y * far, a.x - x * near, a.y - y * near,
    ];
    this.flat((a.depth + b.depth) / 2, corners, color, alpha);
  }

  /** A convex polygon that is already in pixels. */
  flat(depth: number, points: ArrayLike<number>, color: number, alpha: number): void {
    this.queue.polygon(depth, points, points.length / 2, color, alpha);
  }

  /** A texture that faces the camera, turned so that its right-hand side points along `nose`. */
  image(key: string, position: Vec3, radius: number, nose: Vec3, alpha: number): void {
    const spot = this.spot(position, radius);
    if (!spot) return;
    const { x, y } = this.camera.directionToView(nose);
    this.queue.image(spot.depth, key, spot.x, spot.y, 2 * spot.radius, Math.atan2(-y, x), alpha);
  }

  private spot(position: Vec3, radius: number): { x: number; y: number; depth: number; radius: number } | undefined {
    const { camera } = this;
    const view = camera.toView(position);
    if (view.z < camera.near || !camera.sees(view, radius)) return undefined;
    const { x, y, scale } = camera.viewToPixel(view);
    return { x, y, depth: view.z, radius: radius * scale };
  }

  private segment(from: Vec3, to: Vec3, radius: number): [Projected, Projected] | undefined {
    const { camera } = this;
    const ends = beyondNearPlane(camera, camera.toView(from), camera.toView(to));
    if (!ends) return undefined;
    const middle = vec.lerp(ends[0], ends[1], 0.5);
    if (!camera.sees(middle, vec.distance(middle, ends[0]) + radius)) return undefined;
    return [camera.viewToPixel(ends[0]), camera.viewToPixel(ends[1])];
  }

  private transform({ vertices }: Mesh, centre: Vec3, inverse: Quat, scale: number): void {
    if (this.view.length < vertices.length) this.view = new Float64Array(vertices.length);
    const { camera, view } = this;
    const right = quat.rotate(inverse, camera.right);
    const up = quat.rotate(inverse, camera.up);
    const forward = quat.rotate(inverse, camera.forward);
    for (let at = 0; at < vertices.length; at += 3) {
      const x = vertices[at] * scale;
      const y = vertices[at + 1] * scale;
      const z = vertices[at + 2] * scale;
      view[at] = centre.x + right.x * x + right.y * y + right.z * z;
      view[at + 1] = centre.y + up.x * x + up.y * y + up.z * z;
      view[at + 2] = centre.z + forward.x * x + forward.y * y + forward.z * z;
    }
  }

  /** Queues the part of a face that lies beyond the near plane. */
  private face(corners: readonly number[], color: number, alpha: number): void {
    if (this.outline.length < 4 * corners.length) this.outline = new Float64Array(4 * corners.length);
    const { view, outline } = this;
    const { near, focalLength, centreX, centreY } = this.camera;
    let count = 0;
    let depths = 0;
    let last = 3 * corners[corners.length - 1];
    for (let corner = 0; corner < corners.length; corner++) {
      const next = 3 * corners[corner];
      const depth = view[next + 2];
      if (depth >= near !== view[last + 2] >= near) {
        const share = (near - view[last + 2]) / (depth - view[last + 2]);
        outline[2 * count] = centreX + ((view[last] + (view[next] - view[last]) * share) * focalLength) / near;
        outline[2 * count++ + 1] =
          centreY - ((view[last + 1] + (view[next + 1] - view[last + 1]) * share) * focalLength) / near;
        depths += near;
      }
      if (depth >= near) {
        outline[2 * count] = centreX + (view[next] * focalLength) / depth;
        outline[2 * count++ + 1] = centreY - (view[next + 1] * focalLength) / depth;
        depths += depth;
      }
      last = next;
    }
    if (count >= 3) this.queue.polygon(depths / count, outline, count, color, alpha);
  }
}

export function centreOf({ offset }: Shape, position: Vec3, orientation: Quat): Vec3 {
  return offset ? vec.add(position, quat.rotate(orientation, offset)) : position;
}
