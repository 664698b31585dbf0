import { vec, type Vec3 } from '../../math/index.js';
import type { Pixel, Rectangle } from '../pixels.js';

export type { Pixel, Rectangle };

export interface Projected extends Pixel {
  /** Along the line of sight. */
  readonly depth: number;
  /** Pixels for one unit of length at that depth. */
  readonly scale: number;
}

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

/** A pinhole camera. In its own space x is right, y is up, and z is the depth. */
export class Camera {
  viewport: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  position: Vec3 = vec.unitZ;
  forward: Vec3 = vec.negate(vec.unitZ);
  right: Vec3 = vec.unitX;
  up: Vec3 = vec.unitY;
  /** Pixels for one unit of length at depth 1. */
  focalLength = 1;
  /** Whatever is nearer is cut off. */
  near = 0.5;
  /** The pixel that the line of sight goes through. */
  centreX = 0.5;
  centreY = 0.5;
  private readonly rows = new Float64Array(12);

  setViewport(x: number, y: number, width: number, height: number): void {
    this.viewport = { x, y, width: Math.max(1, width), height: Math.max(1, height) };
    this.centreX = x + width / 2;
    this.centreY = y + height / 2;
  }

  get shorterSide(): number {
    return Math.min(this.viewport.width, this.viewport.height);
  }

  /** `up` only has to lean the right way. */
  look(position: Vec3, direction: Vec3, up: Vec3): void {
    this.position = position;
    this.forward = vec.normalize(direction, this.forward);
    this.right = vec.normalize(vec.cross(this.forward, up), vec.perpendicular(this.forward));
    this.up = vec.cross(this.right, this.forward);
  }

  /** Three rows that turn (x, y, z, 1) into (pixel x × depth, pixel y × depth, depth), for drawing in bulk. */
  get matrix(): Float64Array {
    const { forward, focalLength } = this;
    const across = vec.addScaled(vec.scale(this.right, focalLength), forward, this.centreX);
    const down = vec.addScaled(vec.scale(this.up, -focalLength), forward, this.centreY);
    [across, down, forward].forEach((row, index) => {
      this.rows.set([row.x, row.y, row.z, -vec.dot(row, this.position)], 4 * index);
    });
    return this.rows;
  }

  /** Whether a pixel is at least `margin` inside the viewport. */
  shows({ x, y }: Pixel, margin: number = 0): boolean {
    const { x: left, y: top, width, height } = this.viewport;
    return x >= left + margin && x <= left + width - margin && y >= top + margin && y <= top + height - margin;
  }

  directionToView(direction: Vec3): Vec3 {
    return { x: vec.dot(direction, this.right), y: vec.dot(direction, this.up), z: vec.dot(direction, this.forward) };
  }

  toView(point: Vec3): Vec3 {
    return this.directionToView(vec.sub(point, this.position));
  }

  /** For a point in the camera's own space, with a positive depth. */
  viewToPixel(view: Vec3): Projected {
    const scale = this.focalLength / view.z;
    return { x: this.centreX + view.x * scale, y: this.centreY - view.y * scale, depth: view.z, scale };
  }

  /** Nothing for a point behind the near plane. */
  project(point: Vec3): Projected | undefined {
    const view = this.toView(point);
    return view.z >= this.near ? this.viewToPixel(view) : undefined;
  }

  ray(x: number, y: number): Ray {
    const sideways = vec.addScaled(vec.scale(this.right, x - this.centreX), this.up, this.centreY - y);
    return { origin: this.position, direction: vec.normalize(vec.addScaled(sideways, this.forward, this.focalLength)) };
  }

  /** The point of a plane under a pixel, unless the pixel looks past the plane. */
  unproject(x: number, y: number, through: Vec3 = vec.zero, normal: Vec3 = vec.unitZ): Vec3 | undefined {
    const { origin, direction } = this.ray(x, y);
    const distance = vec.dot(vec.sub(through, origin), normal) / vec.dot(direction, normal);
    if (!(distance > 0 && distance < Infinity)) return undefined;
    const point = vec.addScaled(origin, direction, distance);
    // Takes out the round-off, so that a point of the plane z = 0 has exactly that z.
    return vec.addScaled(point, normal, vec.dot(vec.sub(through, point), normal) / vec.dot(normal, normal));
  }

  /** Whether any of a sphere, given in the camera's own space, can be in the picture. */
  sees(view: Vec3, radius: number): boolean {
    if (view.z + radius < this.near) return false;
    const slopeX = this.viewport.width / 2 / this.focalLength;
    const slopeY = this.viewport.height / 2 / this.focalLength;
    return (
      Math.abs(view.x) - slopeX * view.z < radius * Math.sqrt(1 + slopeX * slopeX) &&
      Math.abs(view.y) - slopeY * view.z < radius * Math.sqrt(1 + slopeY * slopeY)
    );
  }
}
