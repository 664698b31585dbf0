import { Random, vec, vec3 } from '../../../../math/index.js';
import type { Wires } from '../../raster/wires.js';
import { ramp, subjectVelocity, type Frame } from '../frame.js';

const COLOR = 0x9db8dc;
/** The side of the cube of dust that repeats through open space, in units. */
const CELL = 44;
/** A mote is drawn as long as the way that it seems to move in this time. */
const EXPOSURE_SECONDS = 0.045;

const random = new Random('dust');
const MOTES = Array.from({ length: 260 }, () => vec3(random.next(), random.next(), random.next()));

/** The copy of a place in a repeating row that is nearest to `centre`. */
function nearestCopy(share: number, period: number, centre: number): number {
  return (share + Math.round(centre / period - share)) * period;
}

/** Motes that stand still in the world, so that they stream past as the camera moves. */
export function drawDust({ pen, camera }: Wires, frame: Frame): void {
  const { planar, unit } = frame;
  const { width, height } = camera.viewport;
  const altitude = camera.position.z;
  const period = planar ? (2 * altitude * Math.max(width, height)) / camera.focalLength : CELL * unit;
  const centre = vec.addScaled(camera.position, camera.forward, 0.4 * period);
  const blur = vec.scale(subjectVelocity(frame), frame.reducedMotion ? 0 : EXPOSURE_SECONDS);
  for (const mote of MOTES) {
    const position = {
      x: nearestCopy(mote.x, period, centre.x),
      y: nearestCopy(mote.y, period, centre.y),
      z: planar ? -mote.z * altitude : nearestCopy(mote.z, period, centre.z),
    };
    const head = camera.project(position);
    if (!head || !camera.shows(head)) continue;
    const alpha = planar
      ? 0.45 - 0.3 * mote.z
      : 0.7 * ramp(vec.distance(position, centre), period / 2, period / 4) * ramp(head.depth, unit, 3 * unit);
    if (alpha === 0) continue;
    const tail = camera.project(vec.add(position, blur)) ?? head;
    if (Math.abs(tail.x - head.x) + Math.abs(tail.y - head.y) < 2) pen.disc(head.x, head.y, 0.9, COLOR, alpha);
    else pen.line(head.x, head.y, tail.x, tail.y, 1.2, COLOR, alpha);
  }
}
