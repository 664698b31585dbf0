import { ContactRecord } from '../../../protocol/layout.js';
import { createPacket, reserve } from '../../../protocol/packets.js';
import { STREAK_ROW } from '../response/streaks.js';
import type { Simulation } from '../simulation.js';
import { Extra, FLIGHT, RADIUS } from '../state/bodies.js';
import { ATTACHED, HAS_EXTRAS, IMMOVABLE, IN_DISTURBED, INTANGIBLE, TURNED } from '../state/flags.js';
import { pairsByAge, slotsByAge } from './describe.js';
import * as Format from './format.js';
import * as Trait from './traits.js';

const TRAITS = [
  [IMMOVABLE, Trait.IMMOVABLE],
  [INTANGIBLE, Trait.INTANGIBLE],
  [IN_DISTURBED, Trait.DISTURBED],
  [TURNED, Trait.TURNED],
  [HAS_EXTRAS, Trait.EXTRAS],
  [ATTACHED, Trait.ATTACHED],
] as const;

function listNumbers({ core, responder, heldBack }: Simulation): Float64Array {
  const { bodies, clock, attachments } = core;
  const packet = createPacket();
  const put = (numbers: ArrayLike<number>): void => {
    const at = reserve(packet, numbers.length);
    packet.data.set(numbers, at);
  };
  const putRow = (column: Float64Array, start: number, length: number): void =>
    put(column.subarray(start, start + length));
  const pairs = pairsByAge(core);
  put([clock.now, clock.forcedUntil, core.nextId, bodies.count, pairs.length, heldBack.length / ContactRecord.size]);
  for (const slot of slotsByAge(bodies)) {
    const traits = TRAITS.reduce((all, [flag, trait]) => ((bodies.flags[slot] & flag) === 0 ? all : all | trait), 0);
    const pose = attachments.poseOf(slot);
    put([bodies.ids[slot], bodies.kinds[slot], traits, bodies.masses[slot], bodies.restitutions[slot]]);
    putRow(bodies.flights, slot * FLIGHT, RADIUS);
    putRow(responder.streaks.rows, slot * STREAK_ROW, STREAK_ROW);
    put(bodies.shapeList(slot).filter((_, i) => i === 0 || (i - 1) % 12 < 7));
    if (traits & Trait.TURNED) putRow(bodies.orientations, slot * 4, 4);
    if (traits & Trait.EXTRAS) putRow(bodies.extras, slot * Extra.size, Extra.size);
    if (pose) put([bodies.ids[attachments.rootOf(slot)], ...pose]);
  }
  for (const pair of pairs) put(pair);
  putRow(heldBack.data, 0, heldBack.length);
  return packet.data.subarray(0, packet.length);
}

export function writeSnapshot(simulation: Simulation): ArrayBuffer {
  const settings = new TextEncoder().encode(JSON.stringify(simulation.core.settings));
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
