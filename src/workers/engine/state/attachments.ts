import { rotationAxes } from '../geometry/rotation.js';
import { FLIGHT, SINCE, VX, type Bodies } from './bodies.js';
import { ATTACHED, CARRIER } from './flags.js';

/** An attached body's place in its carrier's frame: a position, then a quaternion. */
export const POSE = 7;
const POSE_TURN = 3;

interface Attachment {
  readonly carrier: number;
  readonly pose: Float64Array;
}

const NO_SLOTS: readonly number[] = [];

/** Writes a × b over `out`, which may be either of them. */
function multiply(a: Float64Array, b: Float64Array, bAt: number, out: Float64Array, outAt: number): void {
  const x = a[3] * b[bAt] + a[0] * b[bAt + 3] + a[1] * b[bAt + 2] - a[2] * b[bAt + 1];
  const y = a[3] * b[bAt + 1] - a[0] * b[bAt + 2] + a[1] * b[bAt + 3] + a[2] * b[bAt];
  const z = a[3] * b[bAt + 2] + a[0] * b[bAt + 1] - a[1] * b[bAt] + a[2] * b[bAt + 3];
  const w = a[3] * b[bAt + 3] - a[0] * b[bAt] - a[1] * b[bAt + 1] - a[2] * b[bAt + 2];
  out[outAt] = x;
  out[outAt + 1] = y;
  out[outAt + 2] = z;
  out[outAt + 3] = w;
}

/** Which bodies ride on which. There is one level: a carrier is never attached itself. */
export class Attachments {
  private readonly bodies: Bodies;
  private readonly attachments = new Map<number, Attachment>();
  private readonly riders = new Map<number, number[]>();
  private readonly turn = new Float64Array(4);
  private readonly axes = new Float64Array(9);

  constructor(bodies: Bodies) {
    this.bodies = bodies;
  }

  /** The body that takes this one's impulses: its carrier, or itself. */
  rootOf(slot: number): number {
    return (this.bodies.flags[slot] & ATTACHED) === 0 ? slot : (this.attachments.get(slot)?.carrier ?? slot);
  }

  /** Oldest first. */
  ridersOf(slot: number): readonly number[] {
    return (this.bodies.flags[slot] & CARRIER) === 0 ? NO_SLOTS : (this.riders.get(slot) ?? NO_SLOTS);
  }

  poseOf(slot: number): Float64Array | undefined {
    return this.attachments.get(slot)?.pose;
  }

  add(slot: number, carrier: number, pose = new Float64Array(POSE)): void {
    const { flags, ids } = this.bodies;
    const riders = [...this.ridersOf(carrier), slot].sort((a, b) => ids[a] - ids[b]);
    this.attachments.set(slot, { carrier, pose });
    this.riders.set(carrier, riders);
    flags[slot] |= ATTACHED;
    flags[carrier] |= CARRIER;
  }

  detach(slot: number): void {
    const carrier = this.rootOf(slot);
    if (carrier === slot) return;
    const riders = this.ridersOf(carrier).filter((rider) => rider !== slot);
    this.attachments.delete(slot);
    this.bodies.flags[slot] &= ~ATTACHED;
    if (riders.length > 0) this.riders.set(carrier, riders);
    else {
      this.riders.delete(carrier);
      this.bodies.flags[carrier] &= ~CARRIER;
    }
  }

  /** Notes where an attached body stands now. Its flight and its carrier's must start at the same time. */
  capture(slot: number): void {
    const attachment = this.attachments.get(slot);
    if (!attachment) return;
    const { carrier, pose } = attachment;
    const { bodies, turn, axes } = this;
    bodies.copyOrientation(carrier, turn, 0);
    rotationAxes(turn, 0, axes);
    pose.fill(0);
    for (let i = 0; i < 3; i++) {
      const offset = bodies.flights[slot * FLIGHT + i] - bodies.flights[carrier * FLIGHT + i];
      for (let k = 0; k < 3; k++) pose[k] += offset * axes[3 * k + i];
      turn[i] = -turn[i];
    }
    bodies.copyOrientation(slot, pose, POSE_TURN);
    multiply(turn, pose, POSE_TURN, pose, POSE_TURN);
  }

  /** Gives an attached body its carrier's flight and, if that has `turned`, its new orientation. */
  follow(slot: number, turned: boolean): void {
    const attachment = this.attachments.get(slot);
    if (!attachment) return;
    const { carrier, pose } = attachment;
    const { bodies, turn, axes } = this;
    const { flights } = bodies;
    bodies.copyOrientation(carrier, turn, 0);
    rotationAxes(turn, 0, axes);
    for (let i = 0; i < 3; i++) {
      const offset = pose[0] * axes[i] + pose[1] * axes[3 + i] + pose[2] * axes[6 + i];
      flights[slot * FLIGHT + i] = flights[carrier * FLIGHT + i] + offset;
      flights[slot * FLIGHT + VX + i] = flights[carrier * FLIGHT + VX + i];
    }
    flights[slot * FLIGHT + SINCE] = flights[carrier * FLIGHT + SINCE];
    if (!turned) return;
    multiply(turn, pose, POSE_TURN, turn, 0);
    bodies.setOrientation(slot, turn, 0);
  }
}
