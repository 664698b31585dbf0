import type { Packet } from './link.js';

const SMALLEST = 256;
/** Below this size a buffer is not worth shrinking. */
const KEPT = 65_536;

export function createPacket(): Packet {
  return { data: new Float64Array(SMALLEST), length: 0 };
}

/** Appends room for `count` numbers and returns where it starts. `packet.data` may be a new array afterwards. */
export function reserve(packet: Packet, count: number): number {
  const start = packet.length;
  packet.length += count;
  if (packet.length > packet.data.length) {
    packet.data = lengthened(packet.data, Math.max(packet.length, 2 * packet.data.length));
  }
  return start;
}

/** Empties a packet for reuse, and gives back the memory that one burst, such as a mass spawn, left behind. */
export function recycle(packet: Packet): void {
  if (packet.data.length > KEPT && packet.data.length > 16 * packet.length) {
    packet.data = new Float64Array(Math.max(SMALLEST, 4 * packet.length));
  }
  packet.length = 0;
}

/** A longer copy of a typed array, with the new part set to `fill`. */
export function lengthened<T extends Float64Array | Float32Array | Int32Array | Uint8Array>(
  array: T,
  length: number,
  fill = 0,
): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  if (fill !== 0) copy.fill(fill, array.length);
  return copy;
}
