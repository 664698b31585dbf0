import type { Pen } from '../pen/pen.js';

const Item = { polygon: 0, disc: 1, ball: 2, glow: 3, streak: 4, ring: 5, image: 6 } as const;
/** Before an item's own numbers: its type, colour and alpha. */
const HEADER = 3;
/** A sort key is a depth's 31 bits above the item's index, which fills a double's 53 bits. */
const INDICES = 2 ** 22;

const depthAsFloat = new Float32Array(1);
const depthAsBits = new Uint32Array(depthAsFloat.buffer);

function doubled(array: Float64Array): Float64Array<ArrayBuffer> {
  const larger = new Float64Array(2 * array.length);
  larger.set(array);
  return larger;
}

/** Flat things with a depth each, which it draws farthest first. At equal depths, the first added is drawn first. */
export class DepthQueue {
  private numbers = new Float64Array(1 << 14);
  private used = 0;
  private keys = new Float64Array(1 << 10);
  /** Where each item starts in `numbers`. */
  private places = new Float64Array(1 << 10);
  private count = 0;
  private readonly textures: string[] = [];

  get length(): number {
    return this.count;
  }

  clear(): void {
    this.used = this.count = this.textures.length = 0;
  }

  polygon(depth: number, points: ArrayLike<number>, corners: number, color: number, alpha: number): void {
    const at = this.add(depth, Item.polygon, color, alpha, 1 + 2 * corners);
    this.numbers[at] = corners;
    for (let index = 0; index < 2 * corners; index++) this.numbers[at + 1 + index] = points[index];
  }

  round(
    type: 'disc' | 'ball' | 'glow',
    depth: number,
    x: number,
    y: number,
    radius: number,
    color: number,
    alpha: number,
  ): void {
    this.write(this.add(depth, Item[type], color, alpha, 5), x, y, radius, 0, 0);
  }

  streak(
    depth: number,
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    radius: number,
    color: number,
    alpha: number,
  ): void {
    this.write(this.add(depth, Item.streak, color, alpha, 5), x0, y0, radius, x1, y1);
  }

  ring(depth: number, x: number, y: number, radius: number, width: number, color: number, alpha: number): void {
    this.write(this.add(depth, Item.ring, color, alpha, 5), x, y, radius, width, 0);
  }

  image(depth: number, key: string, x: number, y: number, width: number, angle: number, alpha: number): void {
    this.write(this.add(depth, Item.image, 0, alpha, 5), x, y, width, angle, this.textures.push(key) - 1);
  }

  draw(pen: Pen): void {
    const { numbers } = this;
    const keys = this.keys.subarray(0, this.count).sort();
    for (let rank = 0; rank < keys.length; rank++) {
      const start = this.places[keys[rank] - Math.floor(keys[rank] / INDICES) * INDICES];
      const type = numbers[start];
      const color = numbers[start + 1] | 0;
      const alpha = numbers[start + 2];
      const at = start + HEADER;
      if (type === Item.polygon) {
        pen.polygon(numbers, at + 1, numbers[at] | 0, color, alpha);
        continue;
      }
      const x = numbers[at];
      const y = numbers[at + 1];
      const size = numbers[at + 2];
      if (type === Item.glow) pen.glow(x, y, size, color, alpha);
      else if (type === Item.streak) pen.streak(x, y, numbers[at + 3], numbers[at + 4], size, color, alpha);
      else if (type === Item.disc) pen.disc(x, y, size, color, alpha);
      else if (type === Item.ball) pen.ball(x, y, size, color, alpha);
      else if (type === Item.ring) pen.arc(x, y, size, numbers[at + 3], color, alpha);
      else pen.image(this.textures[numbers[at + 4]], x, y, size, numbers[at + 3], alpha);
    }
  }

  /** Returns where the item's own numbers go. */
  private add(depth: number, type: number, color: number, alpha: number, size: number): number {
    while (this.used + HEADER + size > this.numbers.length) this.numbers = doubled(this.numbers);
    if (this.count === this.keys.length) {
      this.keys = doubled(this.keys);
      this.places = doubled(this.places);
    }
    const start = this.used;
    // The bits of positive floats sort as the floats do.
    depthAsFloat[0] = depth > 0 ? depth : 0;
    this.places[this.count] = start;
    this.keys[this.count] = (0x7fffffff - depthAsBits[0]) * INDICES + this.count++;
    this.numbers[start] = type;
    this.numbers[start + 1] = color;
    this.numbers[start + 2] = alpha;
    this.used += HEADER + size;
    return start + HEADER;
  }

  private write(at: number, a: number, b: number, c: number, d: number, e: number): void {
    const { numbers } = this;
    numbers[at] = a;
    numbers[at + 1] = b;
    numbers[at + 2] = c;
    numbers[at + 3] = d;
    numbers[at + 4] = e;
  }
}
