import { ContactRecord, NONE, TouchChangeNotice } from '../../../../protocol/layout.js';
import { createPacket, reserve } from '../../../../protocol/packets.js';
import { ShapeRecord } from '../../../../protocol/shape-records.js';
import { TRAJECTORY_SIZE } from '../../../../protocol/trajectory.js';
import { Extra, TRAJECTORY } from '../../bodies/bodies.js';
import { ASLEEP, HAS_EXTRAS, IN_CONTACT, TURNED } from '../../bodies/flags.js';
import { SQUEEZE_ROW, STREAK_ROW } from '../../dynamics/collapse-guard.js';
import { Place } from '../../dynamics/lasting/contact-table.js';
import { Rest } from '../../dynamics/lasting/islands.js';
import type { Geometry } from '../../shapes/geometry.js';
import type { WorldParts } from '../parts.js';
import type { Simulation } from '../simulation.js';
import { pairsByAge } from './describe.js';
import * as Format from './format.js';
import { traitsOf } from './traits.js';

type Put = (numbers: ArrayLike<number>) => void;

const row = (column: Float64Array, index: number, size: number): Float64Array =>
  column.subarray(index * size, (index + 1) * size);

function putBody(
  put: Put,
  { bodies, guard, islands, attachments }: WorldParts,
  slot: number,
  geometries: Map<Geometry, number>,
): void {
  const flags = bodies.flags[slot];
  const pose = attachments.poseOf(slot);
  const compound = bodies.shapesOf(slot);
  const list = compound.list.slice();
  for (const [shape, geometry] of compound.geometries.entries())
    if (geometry) list[1 + shape * ShapeRecord.size + ShapeRecord.geometry] = geometries.get(geometry) ?? NONE;
  put([bodies.ids[slot], bodies.kinds[slot], traitsOf(flags), bodies.masses[slot], bodies.restitutions[slot]]);
  put(row(bodies.trajectories, slot, TRAJECTORY).subarray(0, TRAJECTORY_SIZE));
  put(row(guard.rows, slot, STREAK_ROW));
  put(row(guard.squeezes, slot, SQUEEZE_ROW));
  put(list);
  if (flags & TURNED) put(row(bodies.orientations, slot, 4));
  if (flags & HAS_EXTRAS) put(row(bodies.extras, slot, Extra.size));
  if (pose) put([bodies.ids[attachments.rootOf(slot)], ...pose]);
  put(bodies.spinOf(slot) ?? []);
  if (flags & (IN_CONTACT | ASLEEP)) put(row(islands.rests, slot, Rest.size));
}

function putContacts(put: Put, { bodies, table, builder, touches }: WorldParts): void {
  const contacts = table.all();
  put([builder.solvedUntil, builder.solvedSeconds, contacts.length, touches.changes.length / TouchChangeNotice.size]);
  for (const contact of contacts) {
    put([bodies.ids[table.a(contact)], bodies.ids[table.b(contact)], table.states[contact], table.counts[contact]]);
    for (const places of table.places.slice(0, table.counts[contact])) put(row(places, contact, Place.size));
  }
  put(touches.changes.data.subarray(0, touches.changes.length));
}

function listNumbers({ parts, heldBack }: Simulation): Float64Array {
  const { bodies, clock, commands } = parts;
  const packet = createPacket();
  const put: Put = (numbers) => {
    const at = reserve(packet, numbers.length);
    packet.data.set(numbers, at);
  };
  const slots = bodies.slotsByAge();
  const pairs = pairsByAge(parts.pairs, bodies);
  const used = new Set(
    slots.flatMap((slot) => bodies.compoundOf(slot)?.geometries.filter((geometry) => geometry !== undefined) ?? []),
  );
  const geometries = new Map([...used].map((geometry, index) => [geometry, index]));
  put([
    clock.now,
    clock.forcedUntil,
    commands.nextId,
    bodies.count,
    pairs.length,
    heldBack.length / ContactRecord.size,
    used.size,
  ]);
  for (const { record } of used) put(record);
  for (const slot of slots) putBody(put, parts, slot, geometries);
  for (const pair of pairs) put(pair);
  put(heldBack.data.subarray(0, heldBack.length));
  putContacts(put, parts);
  return packet.data.subarray(0, packet.length);
}

export function writeSnapshot(simulation: Simulation): ArrayBuffer {
  const settings = new TextEncoder().encode(JSON.stringify(simulation.settings));
  const numbers = listNumbers(simulation);
  const start = Format.HEADER_SIZE + Format.padded(settings.length);
  const view = new DataView(new ArrayBuffer(start + numbers.byteLength));
  view.setUint32(Format.MAGIC_AT, Format.MAGIC, true);
  view.setUint32(Format.VERSION_AT, Format.VERSION, true);
  view.setUint32(Format.SETTINGS_BYTES_AT, settings.length, true);
  new Uint8Array(view.buffer).set(settings, Format.HEADER_SIZE);
  for (let i = 0; i < numbers.length; i++) view.setFloat64(start + 8 * i, numbers[i], true);
  view.setUint32(Format.CHECKSUM_AT, Format.checksum(view), true);
  return view.buffer;
}
