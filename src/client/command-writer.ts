import type { BodyId, BodyInit, BodyProperties } from '../protocol/bodies.js';
import { Command, NONE, Op, Spawn, shapeListSize, writeShapes, writeUnitQuat, writeVec3 } from '../protocol/layout.js';
import type { Packet } from '../protocol/link.js';
import type { Mirror } from './mirror.js';
import { createPacket, recycle, reserve } from '../protocol/packets.js';
import { ORIGIN, UNTURNED, type Quat, type Shape, type Vec3 } from '../protocol/shapes.js';

const NUMBER_PROPERTIES = ['mass', 'restitution', 'drag', 'lifetime', 'intangible', 'pierce'] as const;

/** Packs checked commands for the next step, and shows each to the mirror. */
export class CommandWriter {
  /** Whether a step is under way, whose reply the mirror has yet to see. */
  stepInFlight = false;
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
    return full;
  }

  /** Shows the mirror, after a reply, the commands that were given while that was under way. */
  replay(): void {
    const { data, length } = this.packet;
    for (let at = 0; at < length; at += data[at + Command.size]) this.mirror.foresee(data, at, false);
  }

  spawn(slot: number, id: BodyId, kind: number, init: BodyInit): void {
    const at = this.#begin(Op.spawn, slot, id, Spawn.shapes + shapeListSize(init.shapes.length));
    const { data } = this.packet;
    data[at + Spawn.kind] = kind;
    writeVec3(data, at + Spawn.position, init.position);
    writeVec3(data, at + Spawn.velocity, init.velocity ?? ORIGIN);
    writeUnitQuat(data, at + Spawn.orientation, init.orientation ?? UNTURNED);
    writeShapes(data, at + Spawn.shapes, init.shapes);
    this.#end();
  }

  /** All of them but the kind. */
  properties(slot: number, id: BodyId, properties: BodyProperties): void {
    const { immovable, acceleration, ignores } = properties;
    for (const key of NUMBER_PROPERTIES) {
      const value = properties[key];
      if (value !== undefined) this.numbers(Op[key], slot, id, value);
    }
    if (immovable !== undefined) this.numbers(Op.immovable, slot, id, immovable ? 1 : 0);
    if (ignores !== undefined) this.numbers(Op.ignores, slot, id, ignores ?? NONE);
    if (acceleration !== undefined) this.vector(Op.acceleration, slot, id, acceleration);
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

  reshape(slot: number, id: BodyId, shapes: readonly Shape[]): void {
    const at = this.#begin(Op.reshape, slot, id, shapeListSize(shapes.length));
    writeShapes(this.packet.data, at, shapes);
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
