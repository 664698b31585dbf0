import { clamp, lerp, quat, vec, vec3, type Quat } from '../../../../math/index.js';
import type { Camera } from '../../camera.js';
import { easing, ramp, subjectVelocity, type Frame } from '../frame.js';

/** Where the camera sits in the followed body's frame, in units. */
const SEAT = vec3(-6, 0, 1.9);
/** It looks at the point this many units ahead of the nose. */
const SIGHT = 40;
/** The focal length, as a share of the side of a square of the viewport's area. */
const LENS = 0.72;
const TURN_LAG_SECONDS = 0.09;
/** At this many units a second the lens is at its widest. */
const FULL_SPEED = 35;
const WIDENING = 0.12;
/** How many times farther away it sits once the followed body is gone. */
const RETREAT = 3.5;
/** To keep the followed body in a low field, it sits as low as this, and leaves this much room under it, in units. */
const LOWEST_SEAT = 0.7;
const BERTH = 0.6;

/** Flies behind the followed body, and turns a little after it. With none, it looks in from the world's edge. */
export class ChaseRig {
  private orientation: Quat | undefined;
  private rush = 0;
  private distance = 1;
  private height: number | undefined;

  apply(camera: Camera, frame: Frame): void {
    const { subject, bounds, unit, reducedMotion, field } = frame;
    const { width, height } = camera.viewport;
    const rush = reducedMotion ? 0 : ramp(vec.length(subjectVelocity(frame)), 0, FULL_SPEED * unit);
    this.rush = lerp(this.rush, rush, easing(frame, 0.5));
    camera.focalLength = LENS * Math.sqrt(width * height) * (1 - WIDENING * this.rush);
    camera.near = unit / 2;
    if (!subject) {
      const centre = bounds ? vec.lerp(bounds.min, bounds.max, 0.5) : vec.zero;
      const away = vec.scale(vec3(-0.9, -0.5, 0.4), bounds ? vec.distance(bounds.max, centre) : SIGHT * unit);
      return camera.look(vec.add(centre, away), vec.negate(away), vec.unitZ);
    }
    const lag = reducedMotion ? 1 : easing(frame, TURN_LAG_SECONDS);
    const orientation = quat.nlerp(this.orientation ?? subject.orientation, subject.orientation, lag);
    this.orientation = orientation;
    this.distance = lerp(this.distance, subject.body.alive || reducedMotion ? 1 : RETREAT, easing(frame, 0.8));
    const room = (-SEAT.x * (field.y + field.height - camera.centreY)) / camera.focalLength - BERTH;
    const wanted = clamp(room, LOWEST_SEAT, SEAT.z);
    this.height = lerp(this.height ?? wanted, wanted, easing(frame, 0.15));
    const seat = vec.scale({ ...SEAT, z: this.height }, unit * this.distance);
    camera.look(
      vec.add(subject.position, quat.rotate(orientation, seat)),
      quat.rotate(orientation, vec.sub(vec3(SIGHT * unit, 0, 0), seat)),
      quat.rotate(orientation, vec.unitZ),
    );
  }
}
