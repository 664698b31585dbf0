import { checkCount, checkKind, checkList, checkObject, refuse } from '../../../../protocol/check-values.js';
import { checkSettings } from '../../../../protocol/checks.js';
import {
  BOUNDS_SLOT,
  CONTACT_TYPES,
  ContactRecord,
  FIRST_SLOT,
  MOST_PLACES,
  NONE,
  Side,
  TouchChangeNotice,
} from '../../../../protocol/layout.js';
import { LIMITS } from '../../../../protocol/limits.js';
import type { Configuration, Packet } from '../../../../protocol/link.js';
import { reserve } from '../../../../protocol/packets.js';
import { BOUNDS_KIND } from '../../../../protocol/settings.js';
import { POSE } from '../../bodies/attachments.js';
import { DROPPING, JAMMED, OVERLAPPING, UNHOOKED } from '../../bodies/pair-table.js';
import { CONTACT_STATES, Place } from '../../dynamics/lasting/contact-table.js';
import type { Simulation } from '../simulation.js';
import * as Format from './format.js';
import { checkTurn, Numbers } from './numbers.js';
import { readBody, readGeometries } from './read-body.js';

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

type SlotOf = (id: number) => number;

/** Appends a record that waits to be reported, and that has two kinds at these places. */
function readReport(
  numbers: Numbers,
  into: Packet,
  size: number,
  kindsAt: readonly number[],
  kindCount: number,
): Float64Array {
  const record = numbers.row('a contact to report', size);
  for (const at of kindsAt) checkCount('a kind', record[at], 0, kindCount - 1);
  const at = reserve(into, size);
  into.data.set(record, at);
  return record;
}

function readPair(numbers: Numbers, slotOf: SlotOf): [number, number] {
  const [a, b] = [numbers.count("a pair's id", 1), numbers.count("a pair's id", 0)];
  if (a === b) throw new RangeError(`body ${a} is paired with itself`);
  return [slotOf(a), slotOf(b)];
}

function readContacts(numbers: Numbers, { parts, settings }: Simulation, slotOf: SlotOf): void {
  const { bodies, attachments, table, builder, touches, islands } = parts;
  builder.solvedUntil = numbers.number('the end of the last tick', 0);
  builder.solvedSeconds = numbers.number('the length of the last tick', 0);
  const contactCount = numbers.count('the number of contacts', 0);
  const changeCount = numbers.count('the number of touch changes', 0);
  for (let i = 0; i < contactCount; i++) {
    const [a, b] = readPair(numbers, slotOf);
    const isInOrder = b === BOUNDS_SLOT || bodies.ids[a] < bodies.ids[b];
    if (
      !isInOrder ||
      table.index.find(a, b) !== NONE ||
      ![a, b].every((slot) => attachments.isFixed(slot) || islands.holds(slot))
    )
      throw new RangeError(`bodies ${bodies.ids[a]} and ${bodies.ids[b]} cannot have this contact`);
    const contact = table.add(a, b);
    table.states[contact] = numbers.count("a contact's state", 0, CONTACT_STATES);
    table.counts[contact] = numbers.count('a number of places', 0, MOST_PLACES);
    for (let place = 0; place < table.counts[contact]; place++)
      table.reservePlace(place).set(numbers.row('a place', Place.size), contact * Place.size);
  }
  const { size, kindA, kindB } = TouchChangeNotice;
  for (let i = 0; i < changeCount; i++)
    readReport(numbers, touches.changes, size, [kindA, kindB], settings.kinds.length);
}

function readWorld(numbers: Numbers, simulation: Simulation): void {
  const { parts, settings, heldBack } = simulation;
  const { bodies, attachments, pairs, commands, store, clock } = parts;
  clock.now = clock.stepStart = clock.stepEnd = numbers.number('the time', 0);
  clock.forcedUntil = numbers.number('the time of the last forces', 0);
  commands.nextId = numbers.count('the next id', 1, Number.MAX_SAFE_INTEGER - 1e15);
  const bodyCount = numbers.count('the number of bodies', 0, Math.min(LIMITS.bodies, numbers.left));
  const pairCount = numbers.count('the number of pairs', 0);
  const exitCount = numbers.count('the number of exits', 0);
  simulation.makeRoom(FIRST_SLOT + bodyCount);

  const geometries = readGeometries(numbers, store);
  const carriers = Array.from({ length: bodyCount }, (_, i) =>
    readBody(numbers, simulation, FIRST_SLOT + i, geometries),
  );
  store.forgetAll();
  const slots = new Map(carriers.map((_, i) => [bodies.ids[FIRST_SLOT + i], FIRST_SLOT + i]));
  const slotOf = (id: number): number => slots.get(id) ?? refuse('each id that is referred to', "a body's", id);
  for (const [i, attachment] of carriers.entries()) {
    if (!attachment) continue;
    const [id, pose] = attachment;
    if (carriers[slotOf(id) - FIRST_SLOT]) throw new RangeError(`body ${id} both carries and is carried`);
    checkTurn(pose, POSE - 4);
    attachments.add(FIRST_SLOT + i, slotOf(id), pose);
    bodies.falls[FIRST_SLOT + i] = bodies.falls[slotOf(id)];
  }
  if (settings.bounds) slots.set(0, BOUNDS_SLOT);
  for (let i = 0; i < pairCount; i++) {
    const [a, b] = readPair(numbers, slotOf);
    const state = numbers.count("a pair's state", 0, numbers.version === 1 ? JAMMED : DROPPING);
    pairs.set(a, b, state === UNHOOKED ? OVERLAPPING : state);
  }
  for (let i = 0; i < exitCount; i++) {
    const kindsAt = [ContactRecord.a + Side.kind, ContactRecord.b + Side.kind];
    const exit = readReport(numbers, heldBack, ContactRecord.size, kindsAt, settings.kinds.length);
    checkCount("an exit's type", exit[ContactRecord.type], 0, CONTACT_TYPES.length - 1);
  }
  if (numbers.version > 1) readContacts(numbers, simulation, slotOf);
  if (numbers.left > 0) throw new RangeError('it goes on after its end');
  simulation.isRestored = true;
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
    simulation.configure(readSettings(new Uint8Array(snapshot, Format.HEADER_SIZE, settingsBytes)));
    readWorld(new Numbers(view, Format.HEADER_SIZE + Format.padded(settingsBytes), version), simulation);
  } catch (cause) {
    throw new Error(`this snapshot is damaged: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
