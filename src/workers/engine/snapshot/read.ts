import {
  checkCount,
  checkKind,
  checkList,
  checkNumber,
  checkObject,
  checkSettings,
  checkShapes,
  refuse,
} from '../../../protocol/checks.js';
import { BOUNDS_SLOT, CONTACT_TYPES, ContactRecord, FIRST_SLOT, NONE, Side } from '../../../protocol/layout.js';
import { readShape, ShapeRecord, ShapeType, writeShapes } from '../../../protocol/shape-records.js';
import { LIMITS } from '../../../protocol/limits.js';
import type { Configuration } from '../../../protocol/link.js';
import { reserve } from '../../../protocol/packets.js';
import { BOUNDS_KIND } from '../../../protocol/settings.js';
import { STREAK_ROW } from '../response/streaks.js';
import type { Simulation } from '../simulation.js';
import { POSE } from '../state/attachments.js';
import { Extra, FLIGHT, RADIUS, SINCE } from '../state/bodies.js';
import { IMMOVABLE, INTANGIBLE } from '../state/flags.js';
import { JAMMED } from '../state/pair-table.js';
import * as Format from './format.js';
import * as Trait from './traits.js';

/** Far beyond what a world can reach, and small enough that products of four stay finite. */
const HUGE = 1e60;

/** Reads a snapshot's doubles in turn, and checks each. */
class Numbers {
  private readonly view: DataView;
  private at: number;

  constructor(view: DataView, at: number) {
    this.view = view;
    this.at = at;
  }

  get left(): number {
    return (this.view.byteLength - this.at) / 8;
  }

  number(name: string, min = -HUGE, max = HUGE): number {
    if (this.left < 1) throw new RangeError(`it ends before ${name}`);
    const value = this.view.getFloat64((this.at += 8) - 8, true);
    checkNumber(name, value, min, max);
    return value;
  }

  count(name: string, min: number, max = Number.MAX_SAFE_INTEGER): number {
    const value = this.number(name);
    checkCount(name, value, min, max);
    return value;
  }

  row(name: string, length: number): Float64Array<ArrayBuffer> {
    return new Float64Array(length).map(() => this.number(name));
  }
}

function checkTurn(data: Float64Array, at: number): void {
  const square = data.subarray(at, at + 4).reduce((sum, value) => sum + value * value, 0);
  checkNumber("an orientation's length", square, 1 - 1e-6, 1 + 1e-6);
}

function readSettings(bytes: Uint8Array): Configuration {
  const settings = JSON.parse(new TextDecoder().decode(bytes)) as Configuration;
  checkObject('the settings', settings);
  checkSettings(settings);
  checkList('kinds', settings.kinds);
  checkCount('the number of kinds', settings.kinds.length, 1, LIMITS.kinds);
  for (const kind of settings.kinds) checkKind('each kind', kind);
  if (settings.kinds[0] !== BOUNDS_KIND || new Set(settings.kinds).size < settings.kinds.length) {
    throw new RangeError(`kinds must be unique and start with "${BOUNDS_KIND}"`);
  }
  return settings;
}

function readShapes(numbers: Numbers): Float64Array {
  const count = numbers.count('the number of shapes', 1, LIMITS.shapesPerBody);
  const list = Float64Array.of(
    count,
    ...Array.from({ length: count }, () => [...numbers.row('a shape', 7), 0, 0, 0, 1, NONE]).flat(),
  );
  const shapes = Array.from({ length: count }, (_, i) => {
    checkCount("a shape's type", list[1 + i * ShapeRecord.size + ShapeRecord.type], 0, ShapeType.box);
    return readShape(list, 1 + i * ShapeRecord.size, undefined);
  });
  checkShapes(shapes);
  writeShapes(list, 0, shapes, []);
  return list;
}

function readExtras(numbers: Numbers, { core }: Simulation, slot: number): void {
  const start = core.bodies.extrasOf(slot);
  const { extras } = core.bodies;
  extras.set(numbers.row('an acceleration', 3), start + Extra.acceleration);
  extras[start + Extra.drag] = numbers.number('a drag', 0);
  extras[start + Extra.expiry] = numbers.number('an end of life', 0, Infinity);
  extras[start + Extra.tangibleFrom] = numbers.number('an end of intangibility', 0, Infinity);
  extras[start + Extra.pierce] = numbers.count('pierce', 0);
  extras[start + Extra.ignores] = numbers.count('an ignored id', NONE);
  core.forced.add(slot);
  core.intangible.add(slot);
}

/** Returns the id of its carrier and its pose there, if it is attached. */
function readBody(
  numbers: Numbers,
  simulation: Simulation,
  slot: number,
): [number, Float64Array<ArrayBuffer>] | undefined {
  const { core } = simulation;
  const { bodies } = core;
  bodies.reset(slot);
  bodies.count++;
  bodies.ids[slot] = numbers.count('an id', slot === FIRST_SLOT ? 1 : bodies.ids[slot - 1] + 1, core.nextId - 1);
  bodies.kinds[slot] = numbers.count('a kind', 1, core.settings.kinds.length - 1);
  const traits = numbers.count("a body's traits", 0, Trait.ALL);
  bodies.masses[slot] = numbers.number('a mass', LIMITS.minMass, LIMITS.maxMass);
  bodies.restitutions[slot] = numbers.number('a restitution', 0, 1);
  bodies.flights.set(numbers.row('a flight', RADIUS), slot * FLIGHT);
  checkNumber("a flight's start", bodies.flights[slot * FLIGHT + SINCE], 0, core.clock.now);
  simulation.responder.streaks.rows.set(numbers.row('a count of hits', STREAK_ROW), slot * STREAK_ROW);
  bodies.setShapes(slot, readShapes(numbers), 0);
  if (traits & Trait.TURNED) {
    const turn = numbers.row('an orientation', 4);
    checkTurn(turn, 0);
    bodies.setOrientation(slot, turn, 0);
  }
  if (traits & Trait.EXTRAS) readExtras(numbers, simulation, slot);
  if (traits & Trait.EXTRAS && traits & Trait.INTANGIBLE) bodies.flags[slot] |= INTANGIBLE;
  if (traits & Trait.IMMOVABLE) bodies.flags[slot] |= IMMOVABLE;
  if (traits & Trait.DISTURBED) core.disturbed.add(slot);
  core.markChanged(slot);
  return traits & Trait.ATTACHED ? [numbers.count("a carrier's id", 1), numbers.row('a pose', POSE)] : undefined;
}

function readWorld(numbers: Numbers, simulation: Simulation): void {
  const { core, heldBack } = simulation;
  const { bodies, clock } = core;
  clock.now = clock.stepStart = clock.stepEnd = numbers.number('the time', 0);
  clock.forcedUntil = numbers.number('the time of the last forces', 0);
  core.nextId = numbers.count('the next id', 1, Number.MAX_SAFE_INTEGER - 1e15);
  const bodyCount = numbers.count('the number of bodies', 0, Math.min(LIMITS.bodies, numbers.left));
  const pairCount = numbers.count('the number of pairs', 0);
  const exitCount = numbers.count('the number of exits', 0);
  simulation.makeRoom(FIRST_SLOT + bodyCount);

  const carriers = Array.from({ length: bodyCount }, (_, i) => readBody(numbers, simulation, FIRST_SLOT + i));
  const slots = new Map(carriers.map((_, i) => [bodies.ids[FIRST_SLOT + i], FIRST_SLOT + i]));
  const slotOf = (id: number): number => slots.get(id) ?? refuse('each id that is referred to', "a body's", id);
  for (const [i, attachment] of carriers.entries()) {
    if (!attachment) continue;
    const [id, pose] = attachment;
    if (carriers[slotOf(id) - FIRST_SLOT]) throw new RangeError(`body ${id} both carries and is carried`);
    checkTurn(pose, POSE - 4);
    core.attachments.add(FIRST_SLOT + i, slotOf(id), pose);
  }
  if (core.settings.bounds) slots.set(0, BOUNDS_SLOT);
  for (let i = 0; i < pairCount; i++) {
    const [a, b] = [numbers.count("a pair's id", 1), numbers.count("a pair's id", 0)];
    if (a === b) throw new RangeError(`body ${a} is paired with itself`);
    simulation.responder.remember(slotOf(a), slotOf(b), numbers.count("a pair's state", 0, JAMMED));
  }
  for (let i = 0; i < exitCount; i++) {
    const exit = numbers.row('an exit', ContactRecord.size);
    checkCount("an exit's type", exit[ContactRecord.type], 0, CONTACT_TYPES.length - 1);
    for (const side of [ContactRecord.a, ContactRecord.b])
      checkCount('a kind', exit[side + Side.kind], 0, core.settings.kinds.length - 1);
    const at = reserve(heldBack, ContactRecord.size);
    heldBack.data.set(exit, at);
  }
  if (numbers.left > 0) throw new RangeError('it goes on after its end');
}

/** Fills a new simulation, or throws and leaves it unusable. */
export function readSnapshot(snapshot: ArrayBuffer, simulation: Simulation): void {
  if (!(snapshot instanceof ArrayBuffer)) refuse('snapshot', 'an ArrayBuffer', snapshot);
  if (
    snapshot.byteLength < Format.HEADER_SIZE ||
    new DataView(snapshot).getUint32(Format.MAGIC_AT, true) !== Format.MAGIC
  ) {
    throw new Error('this is not a Kollision snapshot, or its start is damaged');
  }
  const view = new DataView(snapshot);
  const version = view.getUint32(Format.VERSION_AT, true);
  if (version > Format.VERSION) {
    throw new Error(
      `this snapshot has version ${version}, from a newer release: this one reads up to version ${Format.VERSION}`,
    );
  }
  try {
    checkCount('its version', version, 1);
    if (view.byteLength % 8 !== 0 || view.getUint32(Format.CHECKSUM_AT, true) !== Format.checksum(view)) {
      throw new Error('its checksum does not match, so it was changed or cut short');
    }
    const settingsBytes = view.getUint32(Format.SETTINGS_BYTES_AT, true);
    checkCount("the settings' length", settingsBytes, 0, view.byteLength - Format.HEADER_SIZE);
    simulation.core.configure(readSettings(new Uint8Array(snapshot, Format.HEADER_SIZE, settingsBytes)));
    readWorld(new Numbers(view, Format.HEADER_SIZE + Format.padded(settingsBytes)), simulation);
  } catch (cause) {
    throw new Error(`this snapshot is damaged: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
