// A 64-bit hash in two 32-bit lanes, for telling states apart. It is no defence against forgery.

const bits = new DataView(new ArrayBuffer(8));

/** Spreads every bit of a 32-bit word over all the others, one to one. */
export function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

function hex(word: number): string {
  return word.toString(16).padStart(8, '0');
}

/** Sixteen hex digits that depend on every bit of every value, and on their order. 0 and −0 differ; NaNs do not. */
export function hashDoubles(values: Iterable<number>): string {
  let high = 0x6a09e667;
  let low = 0x3c6ef372;
  for (const value of values) {
    // Processors disagree on the bits of a NaN.
    if (Number.isNaN(value)) bits.setBigUint64(0, 0x7ff8000000000000n);
    else bits.setFloat64(0, value);
    high = scramble((high ^ bits.getUint32(0)) + low);
    low = scramble((low ^ bits.getUint32(4)) + high);
  }
  return hex(scramble(high + low)) + hex(low);
}

/** Sixteen hex digits that depend on every character. */
export function hashText(text: string): string {
  return hashDoubles(Array.from(text, (character) => character.codePointAt(0) ?? 0));
}
