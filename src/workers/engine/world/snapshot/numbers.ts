import { checkCount, checkNumber } from '../../../../protocol/check-values.js';

/** Far beyond what a world can reach, and small enough that products of four stay finite. */
const HUGE = 1e60;

/** Reads a snapshot's doubles in turn, and checks each. */
export class Numbers {
  constructor(
    private readonly view: DataView,
    private at: number,
    readonly version: number,
  ) {}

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
    if (this.left < length) throw new RangeError(`it ends before ${name}`);
    return new Float64Array(length).map(() => this.number(name));
  }
}

export function checkTurn(data: Float64Array, at: number): void {
  const square = data.subarray(at, at + 4).reduce((sum, value) => sum + value * value, 0);
  checkNumber("an orientation's length", square, 1 - 1e-6, 1 + 1e-6);
}
