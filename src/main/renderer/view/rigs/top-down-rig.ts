import { clamp, vec, vec3, type Vec3 } from '../../../../math/index.js';
import type { Camera } from '../../camera.js';
import { easing, subjectVelocity, type Frame } from '../frame.js';

/** Units across a square of the viewport's area, so that every shape of screen shows as much. */
const SPAN = 42;
/** The camera's height, in spans. */
const HEIGHT = 1.5;
const LAG_SECONDS = 0.25;
const LOOK_AHEAD_SECONDS = 0.4;
/** How much of the outside shows at an edge of the world, in units. */
const MARGIN = 2;
/** The followed body's centre stays this many units inside the field. */
const BERTH = 1.5;

/** Keeps a view that reaches `half` to each side within a range, or centres it if the range is shorter. */
function confine(value: number, min: number, max: number, half: number): number {
  return max - min > 2 * half ? clamp(value, min + half, max - half) : (min + max) / 2;
}

/** Looks straight down on the plane z = 0. It trails the followed body, or shows all the world if there is none. */
export class TopDownRig {
  private focus: Vec3 | undefined;

  apply(camera: Camera, frame: Frame): void {
    const { subject, bounds, unit, field } = frame;
    const { width, height } = field;
    const side = Math.sqrt(camera.viewport.width * camera.viewport.height);
    const margin = MARGIN * unit;
    let scale = side / (SPAN * unit);
    let goal = subject?.position ?? vec.zero;
    if (!frame.reducedMotion) {
      const ahead = vec.scale(subjectVelocity(frame), LOOK_AHEAD_SECONDS);
      goal = vec.add(goal, vec.limit(ahead, Math.min(width, height) / scale / 3));
    }
    if (bounds) {
      const { min, max } = bounds;
      const whole = Math.min(width / (max.x - min.x + 2 * margin), height / (max.y - min.y + 2 * margin));
      scale = subject ? Math.max(scale, whole) : whole;
      goal = vec3(
        confine(goal.x, min.x - margin, max.x + margin, width / scale / 2),
        confine(goal.y, min.y - margin, max.y + margin, height / scale / 2),
      );
    }
    // All of the above is about the field's middle, which is off the picture's.
    const offset = vec3(
      (field.x + width / 2 - camera.centreX) / scale,
      (camera.centreY - field.y - height / 2) / scale,
    );
    goal = vec.sub(goal, offset);
    this.focus = vec.lerp(this.focus ?? goal, goal, subject ? easing(frame, LAG_SECONDS) : 1);
    if (subject) {
      const { x, y } = vec.sub(subject.position, offset);
      const [across, up] = [width, height].map((length) => Math.max(0, length / scale / 2 - BERTH * unit));
      this.focus = vec3(clamp(this.focus.x, x - across, x + across), clamp(this.focus.y, y - up, y + up));
    }
    camera.focalLength = HEIGHT * side;
    const altitude = camera.focalLength / scale;
    camera.near = altitude / 20;
    camera.look({ ...this.focus, z: altitude }, vec3(0, 0, -1), vec.unitY);
  }
}
