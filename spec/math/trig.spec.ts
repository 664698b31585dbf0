import { hashDoubles, Random, trig } from '../../src/math/index.js';

function samples(min: number, max: number) {
  const random = new Random('trig');
  return Array.from({ length: 5000 }, () => random.range(min, max));
}

/** The largest relative error, in units of the spacing of doubles at 1. */
function worstError(values: number[], ours: (x: number) => number, theirs: (x: number) => number) {
  return Math.max(...values.map((value) => Math.abs(ours(value) / theirs(value) - 1) / Number.EPSILON));
}

describe('trig', () => {
  for (const size of [1e-9, 1, 10, 1e6]) {
    for (const name of ['sin', 'cos', 'tan', 'atan'] as const) {
      it(`${name} agrees with Math to the last few bits up to ${size}`, () => {
        expect(worstError(samples(-size, size), trig[name], Math[name])).toBeLessThanOrEqual(4);
      });
    }
  }

  for (const name of ['asin', 'acos'] as const) {
    it(`${name} agrees with Math to the last few bits, also near its ends`, () => {
      const values = [...samples(-1, 1), ...samples(1 - 1e-9, 1), ...samples(-1, -1 + 1e-9)];
      expect(worstError(values, trig[name], Math[name])).toBeLessThanOrEqual(4);
      expect(trig[name](1.0000001)).toBeNaN();
    });
  }

  it('atan2 treats every quadrant, zero and infinity as Math does', () => {
    const edges = [0, -0, 1, -1, Infinity, -Infinity, NaN];
    for (const y of edges) {
      for (const x of edges) expect(trig.atan2(y, x)).withContext(`${y}, ${x}`).toEqual(Math.atan2(y, x));
    }
  });

  it('is exact at the quarter turns', () => {
    expect([trig.sin(0), trig.cos(0), trig.sin(Math.PI / 2), trig.cos(Math.PI)]).toEqual([0, 1, 1, -1]);
  });

  it('stays on the unit circle for huge angles, and gives NaN for infinite ones', () => {
    for (const angle of [1e7, -1e15, 1e300]) expect(Math.hypot(trig.sin(angle), trig.cos(angle))).toBeCloseTo(1, 14);
    expect(trig.sin(1e7)).toBeCloseTo(Math.sin(1e7), 8);
    expect(trig.sin(Infinity)).toBeNaN();
  });

  it('wraps an angle into half a turn either way', () => {
    expect(trig.wrap(1)).toBe(1);
    expect(trig.wrap(1.5 * Math.PI)).toBeCloseTo(-Math.PI / 2, 14);
    expect(trig.wrap(-5.5 * Math.PI)).toBeCloseTo(Math.PI / 2, 14);
  });

  it('gives the same bits everywhere', () => {
    const results = samples(-50, 50).flatMap((x) => [trig.sin(x), trig.cos(x), trig.atan2(x, 3), trig.acos(x / 50)]);
    expect(hashDoubles(results)).toBe('ba97ab5c83c24d99');
  });
});
