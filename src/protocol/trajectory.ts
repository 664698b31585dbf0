// How a body moves between two events: p + v·t + ½·a·t², turning at a steady rate. The engine and the caller's mirror
// both evaluate it here, so they agree to the bit.
import { atan2, cos, sin } from '../math/trig.js';

// A trajectory: where a body was at a time (0 to 2), that time, and its velocity then.
export const SINCE = 3;
export const VELOCITY = 4;
export const TRAJECTORY_SIZE = 7;

/** One coordinate at a time, under this acceleration along its axis. */
export function coordinateAt(rows: Float64Array, at: number, axis: number, time: number, acceleration: number): number {
  return travelled(rows[at + axis], rows[at + VELOCITY + axis], acceleration, time - rows[at + SINCE]);
}

export function travelled(start: number, speed: number, acceleration: number, seconds: number): number {
  return start + (acceleration === 0 ? speed : speed + (acceleration * seconds) / 2) * seconds;
}

/** The same without acceleration. It is so short that V8 inlines it everywhere, which makes a gas a twentieth faster. */
export function coasted(start: number, speed: number, seconds: number): number {
  return start + speed * seconds;
}

export function speedAt(rows: Float64Array, at: number, axis: number, time: number, acceleration: number): number {
  const speed = rows[at + VELOCITY + axis];
  return acceleration === 0 ? speed : speed + acceleration * (time - rows[at + SINCE]);
}

/** Restates a trajectory from a later time. Its acceleration is `fall` times `gravity`. */
export function advance(rows: Float64Array, at: number, time: number, gravity: Float64Array, fall: number): void {
  const seconds = time - rows[at + SINCE];
  if (seconds === 0) return;
  rows[at + SINCE] = time;
  if (fall !== 0) return fallFor(rows, at, seconds, gravity, fall);
  // V8 leaves `coasted` a call here, which costs a gas a twelfth of its speed.
  rows[at] += rows[at + VELOCITY] * seconds;
  rows[at + 1] += rows[at + VELOCITY + 1] * seconds;
  rows[at + 2] += rows[at + VELOCITY + 2] * seconds;
}

function fallFor(rows: Float64Array, at: number, seconds: number, gravity: Float64Array, fall: number): void {
  for (let axis = 0; axis < 3; axis++) {
    rows[at + axis] = travelled(rows[at + axis], rows[at + VELOCITY + axis], fall * gravity[axis], seconds);
    if (gravity[axis] !== 0) rows[at + VELOCITY + axis] += fall * gravity[axis] * seconds;
  }
}

/** Written out, since compilers do not unroll the loop. */
export function copyTrajectory(source: Float64Array, from: number, target: Float64Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
  target[to + 5] = source[from + 5];
  target[to + 6] = source[from + 6];
}

/**
 * A body turns from `start` at `rate` between `since` and `until`, and from then on stands at `end`. One that swings
 * with its carrier has the carrier's trajectory, and stands at `arm` from that, in its own frame.
 */
export const Spin = { start: 0, since: 4, rate: 5, until: 8, end: 9, arm: 13, size: 16 } as const;

/** Writes a × b, which may stand where either of them does. */
export function multiplyQuats(
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  out: Float64Array,
  at: number,
): void {
  const x = a[i + 3] * b[j] + a[i] * b[j + 3] + a[i + 1] * b[j + 2] - a[i + 2] * b[j + 1];
  const y = a[i + 3] * b[j + 1] - a[i] * b[j + 2] + a[i + 1] * b[j + 3] + a[i + 2] * b[j];
  const z = a[i + 3] * b[j + 2] + a[i] * b[j + 1] - a[i + 1] * b[j] + a[i + 2] * b[j + 3];
  const w = a[i + 3] * b[j + 3] - a[i] * b[j] - a[i + 1] * b[j + 1] - a[i + 2] * b[j + 2];
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  out[at + 3] = w;
}

/** Writes the x, y and z axes of a frame that is turned by the quaternion at `at`, three numbers each. */
export function rotationAxes(data: Float64Array, at: number, axes: Float64Array): void {
  const x = data[at];
  const y = data[at + 1];
  const z = data[at + 2];
  const w = data[at + 3];
  axes[0] = 1 - 2 * (y * y + z * z);
  axes[1] = 2 * (x * y + z * w);
  axes[2] = 2 * (x * z - y * w);
  axes[3] = 2 * (x * y - z * w);
  axes[4] = 1 - 2 * (x * x + z * z);
  axes[5] = 2 * (y * z + x * w);
  axes[6] = 2 * (x * z + y * w);
  axes[7] = 2 * (y * z - x * w);
  axes[8] = 1 - 2 * (x * x + y * y);
}

export function angularSpeed(spin: Float64Array): number {
  const at = Spin.rate;
  return Math.sqrt(spin[at] * spin[at] + spin[at + 1] * spin[at + 1] + spin[at + 2] * spin[at + 2]);
}

/** Writes the orientation `delay` after `time` into the first four places of `out`. The two are not rounded together. */
export function orientationAt(spin: Float64Array, time: number, delay: number, out: Float64Array): void {
  const speed = angularSpeed(spin);
  const isOver = time + delay >= spin[Spin.until];
  const half = (speed * Math.max(0, time - spin[Spin.since] + delay)) / 2;
  if (isOver || half === 0) {
    for (let i = 0; i < 4; i++) out[i] = spin[(isOver ? Spin.end : Spin.start) + i];
    return;
  }
  const share = sin(half) / speed;
  for (let i = 0; i < 3; i++) out[i] = spin[Spin.rate + i] * share;
  out[3] = cos(half);
  multiplyQuats(out, 0, spin, Spin.start, out, 0);
}

/** Sets the rate that takes a spin from its start to its end in these seconds, the short way round. */
export function aimSpin(spin: Float64Array, seconds: number): void {
  const turn = spin.slice(Spin.start, Spin.start + 4);
  turn[3] = -turn[3];
  multiplyQuats(spin, Spin.end, turn, 0, turn, 0);
  const sine = Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]);
  const speed = (2 * atan2(sine, Math.abs(turn[3]))) / seconds;
  for (let i = 0; i < 3; i++)
    spin[Spin.rate + i] = sine === 0 ? 0 : (turn[i] / sine) * (turn[3] < 0 ? -speed : speed) + 0;
  spin[Spin.until] = spin[Spin.since] + seconds;
}

/** Writes where a swinging body stands from its trajectory (0 to 2), and what that adds to its velocity (3 to 5). */
export function swingAt(spin: Float64Array, time: number, out: Float64Array): void {
  orientationAt(spin, time, 0, out);
  rotationAxes(out, 0, out);
  for (let i = 0; i < 3; i++)
    out[i] = spin[Spin.arm] * out[i] + spin[Spin.arm + 1] * out[3 + i] + spin[Spin.arm + 2] * out[6 + i];
  for (let i = 0; i < 3; i++) {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    out[3 + i] = time < spin[Spin.until] ? spin[Spin.rate + j] * out[k] - spin[Spin.rate + k] * out[j] : 0;
  }
}
/** The room that `swingAt` needs in `out`. */
export const SWING_SIZE = 9;
