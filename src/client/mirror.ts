import { Command, copyFlight, Motion, NONE, Op, SLOT_BITS, Spawn, readQuat, readVec3 } from '../protocol/layout.js';
import type { Packet, StepMessage } from '../protocol/link.js';
import { createPacket, lengthened, recycle, reserve } from '../protocol/packets.js';
import { UNTURNED, type Quat, type Vec3 } from '../protocol/shapes.js';

// A flight: where a body was at a time, its velocity since, and where its flight before that stands in the journal.
const TIME = 3;
const VELOCITY = 4;
const EARLIER = 7;
const FLIGHT = 8;
const BLOCK = 64;

/**
 * The caller's copy of every body's flight. It computes positions as the engine does, so they agree bit for bit, and
 * it keeps the last step's earlier flights, so that drawing can follow a body through its bounces.
 */
export class Mirror {
  time = 0;
  stepStart = 0;
  ids = new Float64Array(0);
  private flights = new Float64Array(0);
  /** Negative for an immovable body. */
  private masses = new Float64Array(0);
  /** Reaches only as far as the last slot that was ever turned. All zero stands for unturned. */
  private orientations = new Float64Array(0);
  private drawn = new Float32Array(0);
  private drawnTime = NaN;
  /** Per block of slots: whether `drawn` may be out of date there. */
  private restless = new Uint8Array(0);
  private readonly journal = createPacket();
  /** Flights as they were when the step that is now in flight was sent. */
  private readonly overwritten = new Map<number, Float64Array>();
  private readonly spot = new Float64Array(3);

  makeRoom(slotCount: number): void {
    if (slotCount <= this.ids.length) return;
    const capacity = BLOCK * Math.ceil((1.125 * slotCount) / BLOCK);
    this.ids = lengthened(this.ids, capacity, NONE);
    this.flights = lengthened(this.flights, capacity * FLIGHT);
    this.masses = lengthened(this.masses, capacity);
    this.drawn = lengthened(this.drawn, capacity * 3, NaN);
    this.restless = lengthened(this.restless, capacity / BLOCK);
  }

  vacate(slot: number): void {
    this.ids[slot] = NONE;
    this.drawn.fill(NaN, slot * 3, slot * 3 + 3);
  }

  position(slot: number, time: number): Vec3 {
    this.#locate(slot, Math.min(Math.max(time, this.stepStart), this.time));
    return readVec3(this.spot, 0);
  }

  velocity(slot: number): Vec3 {
    return readVec3(this.flights, slot * FLIGHT + VELOCITY);
  }

  mass(slot: number): number {
    return Math.abs(this.masses[slot]);
  }

  orientation(slot: number): Quat {
    if (slot * 4 >= this.orientations.length) return UNTURNED;
    const q = readQuat(this.orientations, slot * 4);
    return q.x === 0 && q.y === 0 && q.z === 0 && q.w === 0 ? UNTURNED : q;
  }

  turn(slot: number, data: Float64Array, at: number): void {
    if (slot * 4 >= this.orientations.length) {
      if (data[at + 3] === 1 && data[at] === 0 && data[at + 1] === 0 && data[at + 2] === 0) return;
      this.orientations = lengthened(this.orientations, this.ids.length * 4);
    }
    for (let i = 0; i < 4; i++) this.orientations[slot * 4 + i] = data[at + i];
  }

  positions(wanted: number | undefined): Float32Array {
    const { restless } = this;
    this.drawnTime = wanted === undefined ? this.time : Math.min(Math.max(wanted, this.stepStart), this.time);
    for (let block = 0; block < restless.length; block++) {
      if (restless[block] === 0) continue;
      this.#draw(block);
      restless[block] = Number(this.#stirs(block));
    }
    return this.drawn;
  }

  /** Takes in a reply's motions, in place of what was supposed while it was under way. */
  advance({ time, motions }: StepMessage): void {
    if (this.overwritten.size > 0) {
      for (const [slot, flight] of this.overwritten) this.flights.set(flight, slot * FLIGHT);
      this.overwritten.clear();
    }
    if (time > this.time) {
      this.stepStart = this.time;
      this.time = time;
      recycle(this.journal);
    }
    const { flights, ids, restless, stepStart } = this;
    const { data, length } = motions;
    this.#fetch(motions);
    for (let at = 0; at < length; at += Motion.size) {
      const slot = data[at + Motion.slot] | 0;
      if (ids[slot] !== data[at + Motion.id]) continue;
      const f = slot * FLIGHT;
      if (data[at + Motion.time] > stepStart && data[at + Motion.time] > flights[f + TIME]) this.#remember(slot);
      copyFlight(data, at + Motion.position, flights, f);
      restless[(slot / BLOCK) | 0] = 1;
    }
  }

  /** Does what the engine will do with the command at `start`, so that reads see it at once. */
  foresee(data: Float64Array, start: number, stepInFlight: boolean): void {
    const { flights, masses } = this;
    const op = data[start + Command.op];
    const slot = data[start + Command.slot] | 0;
    const at = start + Command.args;
    const f = slot * FLIGHT;
    if (this.ids[slot] !== data[start + Command.id]) return;
    if (op === Op.turn) return this.turn(slot, data, at);
    if (op === Op.mass) masses[slot] = masses[slot] < 0 ? -data[at] : data[at];
    if (op === Op.immovable) masses[slot] = Math.abs(masses[slot]) * (data[at] === 0 ? 1 : -1);
    if (op !== Op.spawn && op !== Op.place && op !== Op.setVelocity && op !== Op.push) return;

    if (stepInFlight && !this.overwritten.has(slot)) this.overwritten.set(slot, flights.slice(f, f + FLIGHT));
    this.restless[(slot / BLOCK) | 0] = 1;
    if (op === Op.spawn) {
      for (let i = 0; i < 3; i++) flights[f + i] = data[at + Spawn.position + i];
      for (let i = 0; i < 3; i++) flights[f + VELOCITY + i] = data[at + Spawn.velocity + i];
      flights[f + TIME] = this.time;
      flights[f + EARLIER] = NONE;
      masses[slot] = 1;
      return this.turn(slot, data, at + Spawn.orientation);
    }
    const since = this.time - flights[f + TIME];
    if (since > 0) this.#remember(slot);
    flights[f + TIME] = this.time;
    for (let i = 0; i < 3; i++) {
      flights[f + i] = op === Op.place ? data[at + i] : flights[f + i] + flights[f + VELOCITY + i] * since;
      if (op === Op.setVelocity) flights[f + VELOCITY + i] = data[at + i];
      if (op === Op.push && masses[slot] > 0) flights[f + VELOCITY + i] += data[at + i] / masses[slot];
    }
  }

  /** Only reads. The thread has slept since the last step, and cold reads that depend on nothing wait together. */
  #fetch({ data, length }: Packet): void {
    const { flights, ids } = this;
    let sum = 0;
    for (let at = 0; at < length; at += Motion.size) {
      const slot = data[at + Motion.slot] & SLOT_BITS;
      sum += ids[slot] + flights[slot * FLIGHT] + flights[slot * FLIGHT + EARLIER];
    }
    this.spot[0] = sum;
  }

  #draw(block: number): void {
    const { flights, drawn, ids, spot, drawnTime: time } = this;
    for (let i = block * BLOCK, end = i + BLOCK; i < end; i++) {
      const slot = i & SLOT_BITS;
      if (ids[slot] === NONE) continue;
      const f = slot * FLIGHT;
      const since = time - flights[f + TIME];
      if (since >= 0) {
        drawn[slot * 3] = flights[f] + flights[f + VELOCITY] * since;
        drawn[slot * 3 + 1] = flights[f + 1] + flights[f + VELOCITY + 1] * since;
        drawn[slot * 3 + 2] = flights[f + 2] + flights[f + VELOCITY + 2] * since;
      } else {
        this.#locate(slot, time);
        for (let k = 0; k < 3; k++) drawn[slot * 3 + k] = spot[k];
      }
    }
  }

  /** Whether any body of a block moves, or has within the last step. */
  #stirs(block: number): boolean {
    const { flights, ids } = this;
    for (let slot = block * BLOCK, end = slot + BLOCK; slot < end; slot++) {
      const v = slot * FLIGHT + VELOCITY;
      const moves = flights[v] !== 0 || flights[v + 1] !== 0 || flights[v + 2] !== 0;
      if (ids[slot] !== NONE && (moves || flights[slot * FLIGHT + TIME] > this.stepStart)) return true;
    }
    return false;
  }

  #remember(slot: number): void {
    const at = reserve(this.journal, FLIGHT);
    const { data } = this.journal;
    copyFlight(this.flights, slot * FLIGHT, data, at);
    data[at + EARLIER] = this.flights[slot * FLIGHT + EARLIER];
    this.flights[slot * FLIGHT + EARLIER] = at;
  }

  #locate(slot: number, time: number): void {
    let data: Float64Array = this.flights;
    let f = slot * FLIGHT;
    while (time < data[f + TIME] && data[f + EARLIER] !== NONE) {
      f = data[f + EARLIER];
      data = this.journal.data;
    }
    const since = Math.max(0, time - data[f + TIME]);
    for (let i = 0; i < 3; i++) this.spot[i] = data[f + i] + data[f + VELOCITY + i] * since;
  }
}
