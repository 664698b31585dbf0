import { hashDoubles, hashText } from '../../src/math/index.js';

describe('hashDoubles', () => {
  it('notices any one flipped bit', () => {
    const hashes = new Set([hashDoubles([1.25, 3])]);
    for (let bit = 0; bit < 128; bit++) {
      const values = new Float64Array([1.25, 3]);
      new Uint8Array(values.buffer)[bit >> 3] ^= 1 << (bit & 7);
      hashes.add(hashDoubles(values));
    }
    expect(hashes.size).toBe(129);
  });

  it('notices order, length and the sign of zero', () => {
    const lists = [[], [0], [-0], [0, 0], [1, 2], [2, 1]];
    expect(new Set(lists.map(hashDoubles)).size).toBe(lists.length);
  });

  it('treats every NaN alike', () => {
    const odd = new Float64Array(new BigUint64Array([0xfff8000000000001n]).buffer);
    expect(hashDoubles(odd)).toBe(hashDoubles([NaN]));
  });
});

describe('hashText', () => {
  it('gives sixteen hex digits that depend on the text', () => {
    expect(hashText('ab')).toMatch(/^[0-9a-f]{16}$/);
    expect(hashText('ab')).not.toBe(hashText('ba'));
  });
});
