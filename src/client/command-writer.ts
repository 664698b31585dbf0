import type { BodyId, BodyInit, BodyProperties } from '../protocol/bodies.js';
import { BOUNDS_SLOT, Command, NONE, Op, Spawn, writeUnitQuat, writeVec3 } from '../protocol/layout.js';
import type { Packet } from '../protocol/link.js';
import { createPacket, recycle, reserve } from '../protocol/packets.js';
import { shapeListSize, writeShapes } from '../protocol/shape-records.js';
import { ORIGIN, UNTURNED, type Quat, type Shape, type Vec3 } from '../protocol/shapes.js';
import { GeometryHandles } from './geometry-handles.js';
import type { Mirror } from './mirror.js';

const NUMBER_PROPERTIES = [
  'mass',
  'restitution',
  'drag',
  'lifetime',
  'intangible',
  'pierce',
  'gravityScale',
  'friction',
  'maxSpeed',
] as const;

/** Packs checked commands for the next step, and shows each to the mirror. */
export class CommandWriter {
  /** Whether a step is under way, whose reply the mirror has yet to see. */
  stepInFlight = false;
  readonly geometry = new GeometryHandles((handle, numbers) => {
    const at = this.#begin(Op.defineGeometry, BOUNDS_SLOT, NONE, 1 + numbers.length);
    this.packet.data[at] = handle;
    this.packet.data.set(numbers, at + 1);
  });
  private packet = createPacket();
  private start = 0;
  private readonly mirror: Mirror;

  constructor(mirror: Mirror) {
    this.mirror = mirror;
  }

  /** Gives up the commands so far, and goes on in a used packet. */
  swap(used: Packet): Packet {
    const full = this.packet;
    recycle(used);
    this.packet = used;
    this.geometry.evict((handle) => this.numbers(Op.forgetGeometry, BOUNDS_SLOT, NONE, handle));
    return full;
  }

  /** Shows the mirror, after a reply, the commands that were given while that was under way. */
  replay(): void {
    const { data, length } = this.packet;
    for (let at = 0; at < length; at += data[at + Command.size]) this.mirror.foresee(data, at, false);
  }

  spawn(slot: number, id: BodyId, kind: number, init: BodyInit): void {
    const handles = this.geometry.of(init.shapes);
    const at = this.#begin(Op.spawn, slot, id, Spawn.shapes + shapeListSize(init.shapes.length));
    const { data } = this.packet;
    data[at + Spawn.kind] = kind;
    writeVec3(data, at + Spawn.position, init.position);
    writeVec3(data, at + Spawn.velocity, init.velocity ?? ORIGIN);
    writeUnitQuat(data, at + Spawn.orientation, init.orientation ?? UNTURNED);
    writeShapes(data, at + Spawn.shapes, init.shapes, handles);
    this.#end();
  }

  /** All of them but the kind. */
  properties(slot: number, id: BodyId, properties: BodyProperties): void {
    const { immovable, acceleration, ignores, oneWay, angularVelocity } = properties;
    for (const key of NUMBER_PROPERTIES) {
      const value = properties[key];
      if (value !== undefined) this.numbers(Op[key], slot, id, value);
    }
    if (immovable !== undefined) this.numbers(Op.immovable, slot, id, immovable ? 1 : 0);
    if (ignores !== undefined) this.numbers(Op.ignores, slot, id, ignores ?? NONE);
    if (acceleration !== undefined) this.vector(Op.acceleration, slot, id, acceleration);
    if (oneWay !== undefined) this.vector(Op.oneWay, slot, id, oneWay ?? ORIGIN);
    if (angularVelocity !== undefined) this.vector(Op.angularVelocity, slot, id, angularVelocity);
  }

  numbers(op: number, slot: number, id: BodyId, first = 0, second = 0, third = 0): void {
    const at = this.#begin(op, slot, id, 3);
    const { data } = this.packet;
    data[at] = first;
    data[at + 1] = second;
    data[at + 2] = third;
    this.#end();
  }

  vector(op: number, slot: number, id: BodyId, v: Vec3): void {
    const at = this.#begin(op, slot, id, 3);
    writeVec3(this.packet.data, at, v);
    this.#end();
  }

  turn(slot: number, id: BodyId, orientation: Quat): void {
    const at = this.#begin(Op.turn, slot, id, 4);
    writeUnitQuat(this.packet.data, at, orientation);
    this.#end();
  }

  turnTo(slot: number, id: BodyId, orientation: Quat, seconds: number): void {
    const at = this.#begin(Op.turnTo, slot, id, 5);
    writeUnitQuat(this.packet.data, at, orientation);
    this.packet.data[at + 4] = seconds;
    this.#end();
  }

  reshape(slot: number, id: BodyId, shapes: readonly Shape[]): void {
    const handles = this.geometry.of(shapes);
    const at = this.#begin(Op.reshape, slot, id, shapeListSize(shapes.length));
    writeShapes(this.packet.data, at, shapes, handles);
    this.#end();
  }

  #begin(op: number, slot: number, id: BodyId, argumentCount: number): number {
    const start = reserve(this.packet, Command.args + argumentCount);
    const { data } = this.packet;
    data[start + Command.op] = op;
    data[start + Command.size] = Command.args + argumentCount;
    data[start + Command.slot] = slot;
    data[start + Command.id] = id;
    this.start = start;
    return start + Command.args;
  }

  #end(): void {
    this.mirror.foresee(this.packet.data, this.start, this.stepInFlight);
  }
}
