import * as quat from '../math/quat.js';
import { BOUNDS, type BodyId, type BodyInit, type BodyProperties, type Removal } from '../protocol/bodies.js';
import * as check from '../protocol/checks.js';
import type { ContactList, PairState, Touch, TouchChange } from '../protocol/contacts.js';
import { BOUNDS_SLOT, FIRST_SLOT, NONE, Op, PAIR_STATES } from '../protocol/layout.js';
import { LIMITS } from '../protocol/limits.js';
import type { Packet, StepMessage, WorldState } from '../protocol/link.js';
import { createPacket, recycle } from '../protocol/packets.js';
import type { Answer, PathQuery, QueryType, Question } from '../protocol/queries.js';
import { DEFAULT_SETTINGS, type WorldSettings } from '../protocol/settings.js';
import type { Quat, Shape, Vec3 } from '../protocol/shapes.js';
import { CommandWriter } from './command-writer.js';
import { ContactReader } from './contact-reader.js';
import { KindTable } from './kinds.js';
import { Mirror } from './mirror.js';
import { NoticeReader } from './notice-reader.js';
import { readAnswers, writeQuestion } from './query-codec.js';
import { changeSettings, toConfiguration } from './settings.js';

interface Asked {
  readonly type: QueryType;
  readonly traces: boolean;
  readonly callback: (answer: Answer<QueryType>) => void;
}

/** What a path with forces takes a step to last, until there has been one. */
const USUAL_STEP = 1 / 60;
/** How far the axis of a planar world's turn may lean by round-off. */
const LEAN = 1e-9;

const isMesh = ({ type }: Shape): boolean => type === 'mesh';

function createMessage(): StepMessage {
  return {
    dt: 0,
    stopAtContact: false,
    configuration: undefined,
    slotCount: 0,
    time: 0,
    workerMs: 0,
    commands: createPacket(),
    queries: createPacket(),
    contacts: createPacket(),
    motions: createPacket(),
    notices: createPacket(),
    answers: createPacket(),
  };
}

/**
 * The caller's side of a world, wherever its engine runs. Commands are checked at once and sent with the next step.
 * Reads see them before that, and those on a body that is gone do nothing.
 */
export class WorldProxy {
  private current = DEFAULT_SETTINGS;
  private kinds = new KindTable();
  /** How many kinds the engine knows of; `NONE` if it has yet to hear of the settings. */
  private kindsSent: number = NONE;
  private readonly slots = new Map<BodyId, number>();
  private freeSlots: number[] = [];
  private slotCount: number = FIRST_SLOT;
  private nextId: BodyId = 1;
  private mirror = new Mirror();
  private commands = new CommandWriter(this.mirror);
  private message = createMessage();
  private questions = createPacket();
  private asked: Asked[] = [];
  private askedInFlight: Asked[] = [];
  private readonly deliveries: (() => void)[] = [];
  private readonly reader = new ContactReader();
  private notices = this.#createNoticeReader();
  private readonly withMesh = new Set<BodyId>();
  private lastStep = USUAL_STEP;

  constructor(settings: WorldSettings = {}) {
    this.configure(settings);
  }

  get settings(): Required<WorldSettings> {
    return this.current;
  }

  /** World time at the end of the last step. */
  get time(): number {
    return this.mirror.time;
  }

  /** World time at the start of the last step that had a length. */
  get stepStart(): number {
    return this.mirror.stepStart;
  }

  get bodyCount(): number {
    return this.slots.size;
  }

  /** The last step's contacts, until the next step is sent. */
  get contacts(): ContactList {
    return this.reader;
  }

  /** The bodies that the engine removed in the last step. */
  get removals(): readonly Removal[] {
    return this.notices.removals;
  }

  /** The lasting contacts that started or ended in the last step, in time order. */
  get touchChanges(): readonly TouchChange[] {
    return this.notices.touchChanges(this.kinds.names);
  }

  /** Changes the settings that are named, and keeps the others. */
  configure(changes: WorldSettings): void {
    const settings = changeSettings(this.current, changes);
    if (settings.planar && !this.current.planar)
      for (const id of this.ids()) check.checkTurnsAboutZ(`body ${id}'s angularVelocity`, this.angularVelocity(id));
    if (settings.rules !== this.current.rules) {
      const kinds = new KindTable(this.kinds.names);
      for (const rule of settings.rules) for (const kind of rule.between) kinds.indexOf(kind);
      this.kinds = kinds;
    }
    this.current = settings;
    this.kindsSent = NONE;
  }

  /** Oldest first. */
  ids(): Iterable<BodyId> {
    return this.slots.keys();
  }

  has(id: BodyId): boolean {
    return this.slots.has(id);
  }

  spawn(init: BodyInit): BodyId {
    check.checkBody(init);
    this.#checkSpin(init.angularVelocity);
    if (this.slots.size >= LIMITS.bodies) throw new RangeError(`a world holds at most ${LIMITS.bodies} bodies`);
    const kind = this.kinds.indexOf(init.kind ?? 'body');
    const id = this.nextId++;
    const slot = this.#occupy(id);
    const { attachedTo } = init;
    this.#noteMeshes(id, init.shapes);
    this.commands.spawn(slot, id, kind, init);
    this.commands.properties(slot, id, init);
    if (attachedTo) this.commands.numbers(Op.attach, slot, id, this.slots.get(attachedTo) ?? NONE, attachedTo);
    if (init.onlyIfClear) this.commands.numbers(Op.removeIfBlocked, slot, id);
    return id;
  }

  /** Returns whether the body was still there. What is attached to it goes with the next step. */
  remove(id: BodyId): boolean {
    const slot = this.slots.get(id);
    if (slot === undefined) return false;
    this.commands.numbers(Op.remove, slot, id);
    this.#vacate(id, slot);
    return true;
  }

  place(id: BodyId, position: Vec3): void {
    check.checkVector('position', position);
    this.#sendVector(Op.place, id, position);
  }

  turn(id: BodyId, orientation: Quat): void {
    check.checkOrientation('orientation', orientation);
    const slot = this.slots.get(id);
    if (slot !== undefined) this.commands.turn(slot, id, orientation);
  }

  /** Turns a body steadily, the short way round, so that it stops exactly at an orientation. The turn is swept. */
  turnTo(id: BodyId, orientation: Quat, seconds: number): void {
    check.checkOrientation('orientation', orientation);
    check.checkNumber('seconds', seconds, 4 / LIMITS.angularSpeed, LIMITS.seconds);
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    const turn = quat.multiply(quat.normalize(orientation), quat.inverse(this.orientation(id)));
    if (this.current.planar && Math.abs(turn.x) + Math.abs(turn.y) > LEAN) check.checkTurnsAboutZ('the turn', turn);
    this.commands.turnTo(slot, id, orientation, seconds);
  }

  /** It ends a `turnTo`. An attached body turns with its parent instead. */
  setAngularVelocity(id: BodyId, angularVelocity: Vec3): void {
    check.checkVector('angularVelocity', angularVelocity, LIMITS.angularSpeed);
    this.#checkSpin(angularVelocity);
    this.#sendVector(Op.angularVelocity, id, angularVelocity);
  }

  /** Lets a body pass through the one-way bodies that it touches, until it is clear of each. */
  dropThrough(id: BodyId): void {
    const slot = this.slots.get(id);
    if (slot !== undefined) this.commands.numbers(Op.dropThrough, slot, id);
  }

  setVelocity(id: BodyId, velocity: Vec3): void {
    check.checkVector('velocity', velocity, LIMITS.speed);
    this.#sendVector(Op.setVelocity, id, velocity);
  }

  /** Adds impulse ÷ mass to the velocity of a movable body. */
  push(id: BodyId, impulse: Vec3): void {
    const slot = this.slots.get(id);
    check.checkVector(
      'impulse',
      impulse,
      LIMITS.speed * (slot === undefined ? LIMITS.maxMass : this.mirror.mass(slot)),
    );
    this.#sendVector(Op.push, id, impulse);
  }

  reshape(id: BodyId, shapes: readonly Shape[]): void {
    check.checkShapes(shapes);
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    check.checkMeshesStay(shapes, this.mirror.isImmovable(slot));
    this.#noteMeshes(id, shapes);
    this.commands.reshape(slot, id, shapes);
  }

  update(id: BodyId, properties: BodyProperties): void {
    check.checkProperties(properties);
    this.#checkSpin(properties.angularVelocity);
    if (properties.immovable === false && this.withMesh.has(id))
      throw new RangeError(`body ${id} has a mesh, which only an immovable body can have`);
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    if (properties.kind !== undefined) this.commands.numbers(Op.kind, slot, id, this.kinds.indexOf(properties.kind));
    this.commands.properties(slot, id, properties);
  }

  /**
   * Fixes a body to another as they stand now; `null` frees it. It then moves, turns and goes with that parent, never
   * meets it, and passes on every impulse. Attaching to an attached body attaches to that one's parent.
   */
  attach(id: BodyId, parent: BodyId | null): void {
    if (parent === id) throw new RangeError(`parent must be another body than ${id} itself`);
    const slot = this.slots.get(id);
    const parentSlot = parent === null ? NONE : this.slots.get(parent);
    if (slot === undefined || parentSlot === undefined) return;
    this.commands.numbers(Op.attach, slot, id, parentSlot, parent ?? NONE);
  }

  /** Tells the engine what to remember of two bodies. It is forgotten as soon as they are apart. */
  setPair(a: BodyId, b: BodyId, state: PairState): void {
    check.checkChoice('state', state, PAIR_STATES);
    if (a === b) throw new RangeError(`a pair needs two bodies, got ${a} twice`);
    const [slotA, slotB] = [a, b].map((id) => (id === BOUNDS ? BOUNDS_SLOT : this.slots.get(id)));
    if (slotA === undefined || slotB === undefined) return;
    this.commands.numbers(Op.setPair, slotA, a, slotB, b, PAIR_STATES.indexOf(state));
  }

  position(id: BodyId): Vec3 {
    return this.mirror.position(this.slotOf(id), Infinity);
  }

  /** Where the body was at a time within the last step, bounces and all. */
  positionAt(id: BodyId, time: number): Vec3 {
    return this.mirror.position(this.slotOf(id), time);
  }

  velocity(id: BodyId): Vec3 {
    return this.mirror.velocity(this.slotOf(id), Infinity);
  }

  /** Its velocity at a time within the last step. */
  velocityAt(id: BodyId, time: number): Vec3 {
    return this.mirror.velocity(this.slotOf(id), time);
  }

  orientation(id: BodyId): Quat {
    return this.orientationAt(id, Infinity);
  }

  /** How it was turned at a time within the last step. */
  orientationAt(id: BodyId, time: number): Quat {
    return this.mirror.turns.orientation(this.slotOf(id), this.mirror.within(time));
  }

  angularVelocity(id: BodyId): Vec3 {
    return this.mirror.turns.angularVelocity(this.slotOf(id), this.mirror.time);
  }

  /** Where it was in lasting contact at the end of the last step, oldest partner first. */
  touching(id: BodyId): readonly Touch[] {
    if (id !== BOUNDS) this.slotOf(id);
    return this.notices.touches.of(id, this.kinds.names);
  }

  isAsleep(id: BodyId): boolean {
    return this.mirror.asleep[this.slotOf(id)] === 1;
  }

  /** Every position, for drawing: x, y and z from `3 * slotOf(id)`, and NaN in empty slots. The array is reused. */
  positions(time?: number): Float32Array {
    return this.mirror.positions(time);
  }

  /** A body keeps its slot until it is removed or the world is restored. */
  slotOf(id: BodyId): number {
    const slot = this.slots.get(id);
    if (slot === undefined) throw new RangeError(`there is no body ${id}: it was removed, or never spawned`);
    return slot;
  }

  /** Sends a question with the next step. The answer is about the world at that step's end. */
  ask<T extends QueryType>(type: T, question: Question<T>, callback: (answer: Answer<T>) => void): void {
    if (typeof callback !== 'function') throw new TypeError(`callback must be a function, got ${typeof callback}`);
    const { kinds, slots, commands, lastStep } = this;
    writeQuestion(this.questions, type, question, { kinds, slots, geometry: commands.geometry, step: lastStep });
    this.asked.push({
      type,
      traces: (question as PathQuery).traceEvery !== undefined,
      callback: callback as Asked['callback'],
    });
  }

  /**
   * Packs all that is pending. `receive` or `load` must follow before the next request.
   * @deprecated Not meant for subclasses outside the package.
   */
  protected request(dt: number, stopAtContact = false): StepMessage {
    check.checkNumber('dt', dt, 0, LIMITS.seconds);
    if (this.commands.stepInFlight) throw new Error('the last step has not finished, or it failed');
    const { message, questions } = this;
    const { names } = this.kinds;
    if (dt > 0) this.lastStep = dt;
    message.dt = dt;
    message.stopAtContact = stopAtContact;
    message.slotCount = this.slotCount;
    message.configuration = this.kindsSent === names.length ? undefined : toConfiguration(this.current, names);
    this.kindsSent = names.length;
    message.commands = this.commands.swap(message.commands);
    this.questions = message.queries;
    recycle(this.questions);
    message.queries = questions;
    if (this.asked.length > 0) this.askedInFlight = this.asked.splice(0);
    this.reader.close();
    this.commands.stepInFlight = true;
    return message;
  }

  /** @deprecated Not meant for subclasses outside the package. */
  protected receive(reply: StepMessage): void {
    this.message = reply;
    this.commands.stepInFlight = false;
    this.mirror.advance(reply);
    this.notices.read(reply.notices);
    this.commands.replay();
    this.reader.open(reply.contacts, this.kinds.names);
    if (this.askedInFlight.length > 0) this.#queueAnswers(reply.answers);
  }

  /**
   * Calls back those whose answers have come, in the order of asking.
   * @deprecated Not meant for subclasses outside the package.
   */
  protected deliverAnswers(): void {
    while (this.deliveries.length > 0) this.deliveries.shift()?.();
  }

  /**
   * Starts over from a restored engine's state. Pending commands and questions are dropped.
   * @deprecated Not meant for subclasses outside the package.
   */
  protected load(state: WorldState): void {
    const { time, nextId, settings, bodies } = state;
    this.slots.clear();
    this.withMesh.clear();
    this.kinds = new KindTable(settings.kinds);
    this.configure({ ...DEFAULT_SETTINGS, ...settings });
    this.freeSlots = [];
    this.slotCount = FIRST_SLOT;
    this.nextId = nextId;
    this.mirror = new Mirror();
    this.mirror.time = this.mirror.stepStart = time;
    // These commands only fill the mirror: the engine has the bodies, in the same slots.
    const filler = new CommandWriter(this.mirror);
    for (const body of bodies) {
      const slot = this.#occupy(body.id);
      const { id, mass, immovable, angularVelocity, turningTo } = body;
      filler.spawn(slot, id, NONE, { ...body, shapes: [] });
      filler.properties(slot, id, { mass, immovable, angularVelocity });
      if (turningTo) filler.turnTo(slot, id, turningTo.orientation, turningTo.seconds);
      this.mirror.asleep[slot] = Number(body.asleep === true);
      this.#noteMeshes(id, body.shapes);
    }
    this.commands = new CommandWriter(this.mirror);
    this.message = createMessage();
    this.questions = createPacket();
    this.asked = [];
    this.askedInFlight = [];
    this.reader.close();
    this.notices = this.#createNoticeReader();
    this.notices.touches.load(state);
  }

  #sendVector(op: number, id: BodyId, vector: Vec3): void {
    const slot = this.slots.get(id);
    if (slot !== undefined) this.commands.vector(op, slot, id, vector);
  }

  #occupy(id: BodyId): number {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    this.mirror.makeRoom(this.slotCount);
    this.mirror.ids[slot] = id;
    this.slots.set(id, slot);
    return slot;
  }

  #vacate(id: BodyId, slot: number): void {
    this.slots.delete(id);
    if (this.withMesh.size > 0) this.withMesh.delete(id);
    this.freeSlots.push(slot);
    this.mirror.vacate(slot);
  }

  #checkSpin(angularVelocity: Vec3 | undefined): void {
    if (angularVelocity && this.current.planar) check.checkTurnsAboutZ('angularVelocity', angularVelocity);
  }

  #noteMeshes(id: BodyId, shapes: readonly Shape[]): void {
    if (shapes.some(isMesh)) this.withMesh.add(id);
    else if (this.withMesh.size > 0) this.withMesh.delete(id);
  }

  #createNoticeReader(): NoticeReader {
    return new NoticeReader(this.mirror, (id, slot) => this.#vacate(id, slot));
  }

  #queueAnswers(packet: Packet): void {
    const asked = this.askedInFlight.splice(0);
    for (const [i, answer] of readAnswers(packet, asked, this.kinds.names).entries()) {
      this.deliveries.push(() => asked[i].callback(answer));
    }
  }
}
