import { clamp, lerp, vec, vec3, type Vec3 } from '../../math/index.js';
import type { Bounds } from '../../protocol/settings.js';
import type { Camera } from './camera.js';

const RADIANS_PER_PIXEL = 0.006;
const SPAN_LIMITS = [1e-9, 1e13] as const;
/** Distances in spans. From straight above or below the camera is so far away that planar scenes look flat. */
const FLAT_DISTANCE = 400;
const TILTED_DISTANCE = 3;
const TILT_FOR_FULL_PERSPECTIVE = 0.6;

/** Poses cameras round a target, for a user who pans, zooms and orbits. */
export class OrbitRig {
  target: Vec3 = vec.zero;
  /** Units of length across the viewport's shorter side, at the target. */
  span = 20;
  /** About the z axis. */
  yaw = 0;
  /** Away from looking down the z axis. */
  tilt = 0;

  apply(camera: Camera): void {
    const north = vec3(-Math.sin(this.yaw), Math.cos(this.yaw));
    const forward = vec.addScaled(vec3(0, 0, -Math.cos(this.tilt)), north, Math.sin(this.tilt));
    const up = vec.addScaled(vec3(0, 0, Math.sin(this.tilt)), north, Math.cos(this.tilt));
    const perspective = Math.min(
      1,
      Math.min(Math.abs(this.tilt), Math.PI - Math.abs(this.tilt)) / TILT_FOR_FULL_PERSPECTIVE,
    );
    const spans = 1 / lerp(1 / FLAT_DISTANCE, 1 / TILTED_DISTANCE, perspective);
    camera.look(vec.addScaled(this.target, forward, -spans * this.span), forward, up);
    camera.focalLength = spans * camera.shorterSide;
    camera.near = this.span / 20;
  }

  /** Centres the box and shows all of it, from the present direction. */
  fit({ min, max }: Bounds, camera: Camera, margin: number = 1.15): void {
    this.target = vec.lerp(min, max, 0.5);
    this.apply(camera);
    const spans = camera.focalLength / camera.shorterSide;
    const { width, height } = camera.viewport;
    let span = 0;
    for (let corner = 0; corner < 8; corner++) {
      const point = vec3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
      const { x, y, z } = camera.directionToView(vec.sub(point, this.target));
      const flat = 2 * margin * camera.shorterSide * Math.max(Math.abs(x) / width, Math.abs(y) / height);
      span = Math.max(span, flat - z / spans);
    }
    if (span > 0) this.span = clamp(span, ...SPAN_LIMITS);
    this.apply(camera);
  }

  /** Drags the picture by so many pixels. */
  pan(camera: Camera, dx: number, dy: number): void {
    const unitsPerPixel = this.span / camera.shorterSide;
    const shift = vec.addScaled(vec.scale(camera.up, dy), camera.right, -dx);
    this.target = vec.addScaled(this.target, shift, unitsPerPixel);
    this.apply(camera);
  }

  /** A factor above 1 comes closer. What is under the pixel stays there. */
  zoom(camera: Camera, factor: number, x: number = camera.centreX, y: number = camera.centreY): void {
    this.pan(camera, camera.centreX - x, camera.centreY - y);
    this.span = clamp(this.span / factor, ...SPAN_LIMITS);
    this.pan(camera, x - camera.centreX, y - camera.centreY);
  }

  orbit(dx: number, dy: number): void {
    this.yaw -= dx * RADIANS_PER_PIXEL;
    const tilt = this.tilt - dy * RADIANS_PER_PIXEL;
    this.tilt = tilt - 2 * Math.PI * Math.round(tilt / (2 * Math.PI));
  }
}
