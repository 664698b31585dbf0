import { hashDoubles, hashText, scramble } from './hash.js';
import type { Vec3 } from './types.js';
import { fromAngle } from './vec.js';

const WARM_UP_ROUNDS = 12;
const TWO_TO_26 = 0x4000000;
const TWO_TO_53 = 0x20000000000000;

/** Seeded random numbers (the sfc32 generator). One seed gives one sequence, on every machine. */
export class Random {
  readonly #key: string;
  #a: number;
  #b: number;
  #c: number;
  #counter = 1;

  constructor(seed: number | string) {
    if (typeof seed !== 'string' && !Number.isFinite(seed)) {
      throw new TypeError(`seed must be a finite number or a string, but is ${String(seed)}`);
    }
    // Adding zero makes −0 the same seed as 0.
    this.#key = typeof seed === 'string' ? hashText(seed) : hashDoubles([seed + 0]);
    this.#a = Number.parseInt(this.#key.slice(0, 8), 16);
    this.#b = Number.parseInt(this.#key.slice(8), 16);
    this.#c = scramble(this.#a ^ this.#b);
    for (let round = 0; round < WARM_UP_ROUNDS; round++) this.#word();
  }

  /** A separate sequence that depends only on this one's seed and the name, not on what has been drawn. */
  stream(name: string): Random {
    return new Random(`${this.#key}/${name}`);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return ((this.#word() >>> 5) * TWO_TO_26 + (this.#word() >>> 6)) / TWO_TO_53;
  }

  /** A number between `min` and `max`. */
  range(min: number, max: number): number {
    if (!Number.isFinite(max - min)) throw new RangeError(`min and max must be finite, but are ${min} and ${max}`);
    return min + (max - min) * this.next();
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw new RangeError(`min and max must be whole numbers with min <= max, but are ${min} and ${max}`);
    }
    return min + Math.floor(this.next() * (max - min + 1));
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError('items must hold something to pick, but is empty');
    return items[this.int(0, items.length - 1)];
  }

  /** A unit vector, with every direction equally likely: in space, or in the plane z = 0 if `planar`. */
  direction(planar: boolean = false): Vec3 {
    const angle = this.range(-Math.PI, Math.PI);
    if (planar) return fromAngle(angle);
    const z = this.range(-1, 1);
    return { ...fromAngle(angle, Math.sqrt(1 - z * z)), z };
  }

  #word(): number {
    const word = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + word) | 0;
    return word;
  }
}
