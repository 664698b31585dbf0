import { Op, readQuat, readVec3 } from '../protocol/layout.js';
import { lengthened } from '../protocol/packets.js';
import { isUnturned } from '../protocol/shape-records.js';
import { ORIGIN, UNTURNED, type Quat, type Vec3 } from '../protocol/shapes.js';
import { aimSpin, angularSpeed, orientationAt, Spin, SWING_SIZE, swingAt } from '../protocol/trajectory.js';

const hasArm = (spin: Float64Array): boolean =>
  spin[Spin.arm] !== 0 || spin[Spin.arm + 1] !== 0 || spin[Spin.arm + 2] !== 0;

/** The caller's copy of every body's orientation, and of how it turns. */
export class TurnMirror {
  /** The slots of the bodies that swing with their carriers. */
  readonly swinging = new Set<number>();
  /** Reaches only as far as the last slot that was ever turned. All zero stands for unturned. */
  private orientations = new Float64Array(0);
  private readonly spins = new Map<number, Float64Array>();
  /** Spins as they were when the step that is now in flight was sent. */
  private readonly overwritten = new Map<number, Float64Array>();
  private readonly turn = new Float64Array(SWING_SIZE);

  orientation(slot: number, time: number): Quat {
    const spin = this.spins.get(slot);
    if (spin) orientationAt(spin, time, 0, this.turn);
    if (spin) return readQuat(this.turn, 0);
    if (slot * 4 >= this.orientations.length) return UNTURNED;
    const q = readQuat(this.orientations, slot * 4);
    return q.x === 0 && q.y === 0 && q.z === 0 && q.w === 0 ? UNTURNED : q;
  }

  angularVelocity(slot: number, time: number): Vec3 {
    const spin = this.spins.get(slot);
    return spin && time < spin[Spin.until] ? readVec3(spin, Spin.rate) : ORIGIN;
  }

  /** Adds to a position (`part` 0) or a velocity (3) what a swing adds to its trajectory. */
  addSwing(slot: number, time: number, part: number, out: Float64Array): void {
    const spin = this.swinging.size > 0 && this.swinging.has(slot) ? this.spins.get(slot) : undefined;
    if (!spin) return;
    swingAt(spin, time, this.turn);
    for (let i = 0; i < 3; i++) out[i] += this.turn[part + i];
  }

  /** For a body that does not turn. */
  setOrientation(slot: number, data: Float64Array, at: number): void {
    if (this.spins.size > 0 && this.spins.delete(slot)) this.swinging.delete(slot);
    if (slot * 4 >= this.orientations.length) {
      if (isUnturned(data, at)) return;
      this.orientations = lengthened(this.orientations, 8 * (slot + 1));
    }
    for (let i = 0; i < 4; i++) this.orientations[slot * 4 + i] = data[at + i];
  }

  setSpin(slot: number, data: Float64Array, at: number): void {
    const spin = data.slice(at, at + Spin.size);
    this.setOrientation(slot, spin, spin[Spin.until] < Infinity ? Spin.end : Spin.start);
    if (angularSpeed(spin) > 0 || hasArm(spin)) this.spins.set(slot, spin);
    if (hasArm(spin)) this.swinging.add(slot);
  }

  /** Takes back what was supposed while a step was in flight. */
  revert(): void {
    if (this.overwritten.size === 0) return;
    for (const [slot, spin] of this.overwritten) this.setSpin(slot, spin, 0);
    this.overwritten.clear();
  }

  /** Does what the engine will do with a command that turns a body. */
  foresee(op: number, slot: number, data: Float64Array, at: number, time: number, stepInFlight: boolean): void {
    const before = this.spins.get(slot);
    if (op === Op.turn && !before) return this.setOrientation(slot, data, at);
    const spin = new Float64Array(Spin.size);
    const { x, y, z, w } = this.orientation(slot, time);
    spin.set([x, y, z, w, time, 0, 0, 0, Infinity]);
    if (stepInFlight && !this.overwritten.has(slot)) this.overwritten.set(slot, before ?? spin.slice());
    if (before) spin.set(before.subarray(Spin.arm), Spin.arm);
    if (before && op === Op.turn && before[Spin.until] === Infinity)
      spin.set(before.subarray(Spin.rate, Spin.rate + 3), Spin.rate);
    if (op === Op.angularVelocity) spin.set(data.subarray(at, at + 3), Spin.rate);
    else spin.set(data.subarray(at, at + 4), op === Op.turn ? Spin.start : Spin.end);
    if (op === Op.turnTo) aimSpin(spin, data[at + 4]);
    this.setSpin(slot, spin, 0);
  }
}
