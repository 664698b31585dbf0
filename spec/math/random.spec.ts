import { Random, vec } from '../../src/math/index.js';

const draw = (random: Random, count = 4) => Array.from({ length: count }, () => random.next());

function expectEven(values: number[], bins: number) {
  const counts = new Array(bins).fill(0);
  for (const value of values) counts[Math.floor(value * bins)]++;
  const mean = values.length / bins;
  expect(counts.length).toBe(bins);
  for (const count of counts) expect(Math.abs(count - mean)).toBeLessThan(4 * Math.sqrt(mean));
}

describe('Random', () => {
  it('gives the same numbers everywhere', () => {
    expect([new Random(1).next(), new Random(1).stream('bots').next()]).toEqual([
      0.03562523418455854, 0.6111918482036168,
    ]);
  });

  it('gives other numbers for another seed, however near', () => {
    const firsts = [0, 1, 1.5, -1, 2 ** 32, 2 ** 32 + 1, '1', ''].map((seed) => new Random(seed).next());
    expect(new Set(firsts).size).toBe(firsts.length);
  });

  it('has named streams that drawing does not disturb', () => {
    const used = new Random(7);
    draw(used);
    expect(draw(used.stream('a'))).toEqual(draw(new Random(7).stream('a')));
    expect(draw(used.stream('a'))).not.toEqual(draw(used.stream('b')));
    expect(draw(used.stream('a'))).not.toEqual(draw(new Random(8).stream('a')));
  });

  it('is even, along one sequence and across seeds', () => {
    expectEven(draw(new Random(1), 10_000), 20);
    expectEven(
      Array.from({ length: 10_000 }, (_, seed) => new Random(seed).next()),
      20,
    );
  });

  it('includes both ends in int, and every item in pick', () => {
    const random = new Random(2);
    expect(new Set(Array.from({ length: 100 }, () => random.int(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]));
    expect(new Set(Array.from({ length: 100 }, () => random.pick(['a', 'b'])))).toEqual(new Set(['a', 'b']));
  });

  it('comes true as often as the chance says', () => {
    const random = new Random(3);
    expect(draw(random, 10_000).filter(() => random.chance(0.25)).length / 10_000).toBeCloseTo(0.25, 1);
  });

  it('points evenly in all directions, in space or in the plane', () => {
    const random = new Random(4);
    const directions = Array.from({ length: 5000 }, () => random.direction());
    // On a sphere, each coordinate is uniform.
    for (const axis of ['x', 'y', 'z'] as const)
      expectEven(
        directions.map((v) => (v[axis] + 1) / 2),
        10,
      );
    expect(vec.length(directions[0])).toBeCloseTo(1, 14);
    expect(random.direction(true).z).toBe(0);
  });

  it('refuses bad arguments by name', () => {
    expect(() => new Random(NaN)).toThrowError(TypeError, /seed/);
    expect(() => new Random(1).int(2, 1)).toThrowError(RangeError, /min and max/);
    expect(() => new Random(1).range(0, Infinity)).toThrowError(RangeError, /min and max/);
    expect(() => new Random(1).pick([])).toThrowError(RangeError, /items/);
  });
});
