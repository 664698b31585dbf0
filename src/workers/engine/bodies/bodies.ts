import { BOUNDS } from '../../../protocol/bodies.js';
import { BOUNDS_KIND_INDEX, BOUNDS_SLOT, FIRST_SLOT, NONE, SLOT_BITS, writeVec3 } from '../../../protocol/layout.js';
import { lengthened } from '../../../protocol/packets.js';
import { isUnturned } from '../../../protocol/shape-records.js';
import { ORIGIN, type Vec3 } from '../../../protocol/shapes.js';
import {
  advance,
  coasted,
  coordinateAt,
  copyTrajectory,
  orientationAt,
  SINCE,
  speedAt,
  Spin,
  SWING_SIZE,
  swingAt,
  TRAJECTORY_SIZE,
  travelled,
  VELOCITY,
} from '../../../protocol/trajectory.js';
import type { Clock, Span } from '../common/clock.js';
import { squaredLength, type Vector } from '../common/vector.js';
import { ballCompound, ballRadius, type Compound, PLAIN_SHAPE, writePlainShape } from '../shapes/compound.js';
import type { ShapeStore } from '../shapes/shape-store.js';
import {
  ALIVE,
  ASLEEP,
  ATTACHED,
  BALL,
  HAS_EXTRAS,
  HELD,
  IMMOVABLE,
  MEMBERSHIPS,
  PINNED,
  SPINS,
  SUPPORTED,
  TURNED,
} from './flags.js';
import { KindLists } from './kind-lists.js';

/** A body's row is the protocol's trajectory and then the radius of its bounding sphere: one line of the cache. */
export const RADIUS = TRAJECTORY_SIZE;
export const TRAJECTORY = 8;

/** No body of a world has this slot. A query keeps its probe there, in a `Bodies` of its own. */
export const PROBE_SLOT = 1;

/** What most bodies never use. Times are world times. */
export const Extra = {
  acceleration: 0,
  drag: 3,
  expiry: 4,
  tangibleFrom: 5,
  pierce: 6,
  ignores: 7,
  gravityScale: 8,
  friction: 9,
  maxSpeed: 10,
  oneWay: 11,
  size: 14,
} as const;
export const DEFAULT_EXTRAS = Float64Array.of(0, 0, 0, 0, Infinity, 0, 0, NONE, 1, 0, Infinity, 0, 0, 0);

const WEIGHTLESS = IMMOVABLE | HELD | PINNED | SUPPORTED | ASLEEP;

/** Every body's own state, in columns by slot. */
export class Bodies {
  trajectories = new Float64Array(0);
  /** A trajectory's acceleration is this times `gravity`. */
  falls = new Float64Array(0);
  ids = new Float64Array(0);
  masses = new Float64Array(0);
  restitutions = new Float64Array(0);
  flags = new Int32Array(0);
  kinds = new Int32Array(0);
  /** Raised to void the predictions that name a body. */
  versions = new Int32Array(0);
  /** These three columns are made when the first body needs them. A ball has no compound. */
  orientations = new Float64Array(0);
  extras = new Float64Array(0);
  /** With these a gas of boxes is a tenth faster than with reading each one's compound. */
  plainShapes = new Float64Array(0);
  private readonly compounds: (Compound | undefined)[] = [];
  readonly spins = new Map<number, Float64Array>();
  readonly byKind = new KindLists();
  readonly gravity = new Float64Array(3);
  hasGravity = false;
  /** Raised whenever any body is turned or reshaped, so that placed shapes can be cached. */
  shapeEpoch = 0;
  /** How many are alive. */
  count = 0;
  private readonly swing = new Float64Array(SWING_SIZE);

  constructor() {
    this.grow(FIRST_SLOT + 1);
    this.reset(BOUNDS_SLOT);
    this.ids[BOUNDS_SLOT] = BOUNDS;
    this.kinds[BOUNDS_SLOT] = BOUNDS_KIND_INDEX;
    this.flags[BOUNDS_SLOT] |= IMMOVABLE;
  }

  grow(capacity: number): void {
    this.trajectories = lengthened(this.trajectories, capacity * TRAJECTORY);
    this.falls = lengthened(this.falls, capacity);
    this.ids = lengthened(this.ids, capacity, NONE);
    this.masses = lengthened(this.masses, capacity);
    this.restitutions = lengthened(this.restitutions, capacity);
    this.flags = lengthened(this.flags, capacity);
    this.kinds = lengthened(this.kinds, capacity);
    this.versions = lengthened(this.versions, capacity);
    this.byKind.grow(capacity);
  }

  isAlive(slot: number): boolean {
    return (this.flags[slot] & ALIVE) !== 0;
  }

  /** Gives a slot the defaults of a new body. */
  reset(slot: number): void {
    if ((this.flags[slot] & SPINS) !== 0) this.spins.delete(slot);
    this.flags[slot] = (this.flags[slot] & MEMBERSHIPS) | ALIVE;
    this.masses[slot] = 1;
    this.restitutions[slot] = 1;
    this.falls[slot] = 0;
  }

  add(slot: number, id: number, kind: number): void {
    this.reset(slot);
    this.ids[slot] = id;
    this.kinds[slot] = kind;
    this.byKind.add(slot, kind);
    this.count++;
  }

  /** Its columns stay as they are until the slot is used again. */
  remove(slot: number): void {
    this.flags[slot] &= ~ALIVE;
    this.byKind.remove(slot, this.kinds[slot]);
    this.count--;
  }

  setKind(slot: number, kind: number): void {
    this.byKind.remove(slot, this.kinds[slot]);
    this.byKind.add(slot, (this.kinds[slot] = kind));
  }

  setFlag(slot: number, flag: number, isSet: boolean): void {
    this.flags[slot] = isSet ? this.flags[slot] | flag : this.flags[slot] & ~flag;
  }

  setGravity(gravity: Vec3 | null | undefined): void {
    writeVec3(this.gravity, 0, gravity ?? ORIGIN);
    this.hasGravity = this.gravity.some((part) => part !== 0);
  }

  /** The share of gravity that a body's trajectory should have, as its flags stand. */
  fallOf(slot: number): number {
    return !this.hasGravity || (this.flags[slot] & WEIGHTLESS) !== 0 ? 0 : this.extra(slot, Extra.gravityScale);
  }

  acceleration(slot: number, axis: number): number {
    return this.hasGravity ? this.falls[slot] * this.gravity[axis] : 0;
  }

  /** Of its trajectory, which for a swinging body is its carrier's. */
  coordinate(slot: number, axis: number, time: number): number {
    const { trajectories: rows } = this;
    const at = (slot & SLOT_BITS) * TRAJECTORY;
    if (this.hasGravity) return coordinateAt(rows, at, axis, time, this.falls[slot] * this.gravity[axis]);
    return coasted(rows[at + axis], rows[at + VELOCITY + axis], time - rows[at + SINCE]);
  }

  speed(slot: number, axis: number, time: number): number {
    if (!this.hasGravity) return this.trajectories[slot * TRAJECTORY + VELOCITY + axis];
    return speedAt(this.trajectories, slot * TRAJECTORY, axis, time, this.falls[slot] * this.gravity[axis]);
  }

  /** Reads its trajectory at `span.from`. */
  readMotion(slot: number, span: Span, position: Vector, velocity: Vector, acceleration: Vector): void {
    const { trajectories: rows, gravity } = this;
    const at = (slot & SLOT_BITS) * TRAJECTORY;
    const age = span.from - rows[at + SINCE];
    const fall = this.hasGravity ? this.falls[slot] : 0;
    velocity.read(rows, at + VELOCITY);
    acceleration.x = fall * gravity[0];
    acceleration.y = fall * gravity[1];
    acceleration.z = fall * gravity[2];
    position.x = travelled(rows[at], velocity.x, acceleration.x, age);
    position.y = travelled(rows[at + 1], velocity.y, acceleration.y, age);
    position.z = travelled(rows[at + 2], velocity.z, acceleration.z, age);
    if (fall !== 0) velocity.addScaled(acceleration, age);
  }

  /** All three of `coordinate`, at present. */
  readPosition(slot: number, clock: Clock, out: Vector): void {
    const { trajectories: rows, gravity } = this;
    const at = (slot & SLOT_BITS) * TRAJECTORY;
    const age = clock.now - rows[at + SINCE];
    const fall = this.hasGravity ? this.falls[slot] : 0;
    out.x = travelled(rows[at], rows[at + VELOCITY], fall * gravity[0], age);
    out.y = travelled(rows[at + 1], rows[at + VELOCITY + 1], fall * gravity[1], age);
    out.z = travelled(rows[at + 2], rows[at + VELOCITY + 2], fall * gravity[2], age);
  }

  /** Restates a body's trajectory from the present. Every change of one begins with this. */
  advance(slot: number, clock: Clock): void {
    advance(this.trajectories, slot * TRAJECTORY, clock.now, this.gravity, this.hasGravity ? this.falls[slot] : 0);
  }

  /** Writes the body's own position, and then its velocity, swing included. */
  copyMotion(slot: number, clock: Clock, target: Float64Array, at: number): void {
    for (let axis = 0; axis < 3; axis++) {
      target[at + axis] = this.coordinate(slot, axis, clock.now);
      target[at + 3 + axis] = this.speed(slot, axis, clock.now);
    }
    const spin = this.spinOf(slot);
    if (!spin || (this.flags[slot] & ATTACHED) === 0) return;
    swingAt(spin, clock.now, this.swing);
    for (let i = 0; i < 6; i++) target[at + i] += this.swing[i];
  }

  /** `undefined` for a ball. */
  compoundOf(slot: number): Compound | undefined {
    return (this.flags[slot] & BALL) === 0 ? this.compounds[slot] : undefined;
  }

  /** A ball's too, which is then made. */
  shapesOf(slot: number): Compound {
    return this.compoundOf(slot) ?? ballCompound(this.trajectories[slot * TRAJECTORY + RADIUS]);
  }

  /** From a list in the protocol's layout. */
  setShapes(slot: number, data: Float64Array, start: number, store: ShapeStore): void {
    const radius = ballRadius(data, start);
    if (radius === 0 || this.#armLength(slot) > 0)
      this.setCompound(slot, store.compound(this.kinds[slot], data, start));
    else this.#setBall(slot, radius);
  }

  setCompound(slot: number, compound: Compound): void {
    const arm = this.#armLength(slot);
    if (arm === 0 && ballRadius(compound.list, 0) > 0) return this.#setBall(slot, compound.radius);
    while (this.compounds.length <= slot) this.compounds.push(undefined);
    this.compounds[slot] = compound;
    if (slot * PLAIN_SHAPE >= this.plainShapes.length)
      this.plainShapes = lengthened(this.plainShapes, this.ids.length * PLAIN_SHAPE);
    writePlainShape(compound.list, this.plainShapes, slot * PLAIN_SHAPE);
    this.flags[slot] &= ~BALL;
    this.trajectories[slot * TRAJECTORY + RADIUS] = compound.radius + arm;
    this.#reshaped();
  }

  /** The least width of its shapes. */
  width(slot: number, planar: boolean): number {
    const compound = this.compoundOf(slot);
    if (!compound) return 2 * this.trajectories[slot * TRAJECTORY + RADIUS];
    return planar ? compound.planarWidth : compound.width;
  }

  /** For a body that does not turn. */
  setOrientation(slot: number, data: Float64Array, at: number): void {
    if ((this.flags[slot] & SPINS) !== 0) this.setSpin(slot, undefined);
    this.#reshaped();
    this.flags[slot] &= ~TURNED;
    if (isUnturned(data, at)) return;
    if (slot * 4 >= this.orientations.length) this.orientations = lengthened(this.orientations, this.ids.length * 4);
    for (let i = 0; i < 4; i++) this.orientations[slot * 4 + i] = data[at + i];
    this.flags[slot] |= TURNED;
  }

  /** Writes the orientation at a time into the first four places of `out`. */
  copyOrientation(slot: number, time: number, out: Float64Array): void {
    const spin = this.spinOf(slot);
    if (spin) return orientationAt(spin, time, 0, out);
    const turned = (this.flags[slot] & TURNED) !== 0;
    for (let i = 0; i < 4; i++) out[i] = turned ? this.orientations[slot * 4 + i] : i === 3 ? 1 : 0;
  }

  spinOf(slot: number): Float64Array | undefined {
    return (this.flags[slot] & SPINS) === 0 ? undefined : this.spins.get(slot);
  }

  setSpin(slot: number, spin: Float64Array | undefined): void {
    const armBefore = this.#armLength(slot);
    if (spin) this.spins.set(slot, spin);
    else this.spins.delete(slot);
    this.setFlag(slot, SPINS, spin !== undefined);
    if (this.#armLength(slot) !== armBefore) this.setCompound(slot, this.shapesOf(slot));
    this.#reshaped();
  }

  /** Whether a body neither moves nor turns. */
  isStill(slot: number, time: number): boolean {
    const moves = squaredLength(this.trajectories, slot * TRAJECTORY + VELOCITY) > 0 || this.falls[slot] !== 0;
    return !moves && !this.turnsAt(slot, time);
  }

  turnsAt(slot: number, time: number): boolean {
    return time < (this.spinOf(slot)?.[Spin.until] ?? 0);
  }

  extra(slot: number, field: number): number {
    return (this.flags[slot] & HAS_EXTRAS) === 0 ? DEFAULT_EXTRAS[field] : this.extras[slot * Extra.size + field];
  }

  /** Where a body's row starts in `extras`, which may be a new array afterwards. */
  extrasOf(slot: number): number {
    const start = slot * Extra.size;
    if ((this.flags[slot] & HAS_EXTRAS) !== 0) return start;
    if (start >= this.extras.length) this.extras = lengthened(this.extras, this.ids.length * Extra.size);
    this.extras.set(DEFAULT_EXTRAS, start);
    this.flags[slot] |= HAS_EXTRAS;
    return start;
  }

  /** Copies a body of another world, in flight and with the weight of its root. */
  copyBody(slot: number, world: Bodies, source: number, root: number): void {
    const spin = world.spinOf(source);
    const compound = world.compoundOf(source);
    this.gravity.set(world.gravity);
    this.hasGravity = world.hasGravity;
    this.reset(slot);
    world.copyOrientation(source, 0, this.swing);
    this.setOrientation(slot, this.swing, 0);
    if (spin) this.spins.set(slot, spin);
    this.flags[slot] |= (world.flags[source] & (SPINS | ATTACHED)) | (world.flags[root] & IMMOVABLE);
    if (compound) this.setCompound(slot, compound);
    else this.#setBall(slot, world.trajectories[source * TRAJECTORY + RADIUS]);
    copyTrajectory(world.trajectories, source * TRAJECTORY, this.trajectories, slot * TRAJECTORY);
    this.falls[slot] = world.falls[source];
    this.ids[slot] = world.ids[source];
    if ((world.flags[root] & HAS_EXTRAS) === 0) return;
    const start = this.extrasOf(slot);
    for (let i = 0; i < Extra.size; i++) this.extras[start + i] = world.extra(root, i);
  }

  /** Oldest first. */
  slotsByAge(): number[] {
    const slots: number[] = [];
    for (let slot = FIRST_SLOT; slot < this.ids.length; slot++) if (this.isAlive(slot)) slots.push(slot);
    return slots.sort((a, b) => this.ids[a] - this.ids[b]);
  }

  #setBall(slot: number, radius: number): void {
    if (slot < this.compounds.length) this.compounds[slot] = undefined;
    this.flags[slot] |= BALL;
    this.trajectories[slot * TRAJECTORY + RADIUS] = radius;
    this.#reshaped();
  }

  #armLength(slot: number): number {
    const spin = this.spinOf(slot);
    const at = Spin.arm;
    return spin ? Math.sqrt(spin[at] * spin[at] + spin[at + 1] * spin[at + 1] + spin[at + 2] * spin[at + 2]) : 0;
  }

  #reshaped(): void {
    this.shapeEpoch = (this.shapeEpoch + 1) | 0;
  }
}
