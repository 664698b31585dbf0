import { NONE } from '../../../protocol/layout.js';
import { shapeListSize } from '../../../protocol/shape-records.js';
import { createPacket, reserve } from '../../../protocol/packets.js';

/** The shape lists of all bodies, in the protocol's layout. A freed list is reused for one of the same length. */
export class ShapePool {
  readonly packet = createPacket();
  /** By length: the first free list. Each holds the next one's start in place of its first shape. */
  private readonly free = new Map<number, number>();

  store(source: Float64Array, from: number): number {
    const count = source[from] | 0;
    const size = shapeListSize(count);
    let start = this.free.get(count) ?? NONE;
    if (start === NONE) start = reserve(this.packet, size);
    else this.free.set(count, this.packet.data[start + 1] | 0);
    const { data } = this.packet;
    for (let i = 0; i < size; i++) data[start + i] = source[from + i];
    return start;
  }

  release(start: number): void {
    const { data } = this.packet;
    const count = data[start] | 0;
    data[start + 1] = this.free.get(count) ?? NONE;
    this.free.set(count, start);
  }
}
