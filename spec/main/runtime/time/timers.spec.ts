import { toyGame } from '../support/toys.js';

describe('A timer', () => {
  it('rings in the first step that ends at least that long from now', () => {
    const test = toyGame();
    const { game } = test;
    const steps: number[] = [];
    test.step(10);
    for (const seconds of [0.5, 0, 0.11, 0.1]) game.after(seconds, () => steps.push(game.step - 10));
    test.run(1);
    expect(steps).toEqual([1, 6, 7, 30]);
  });

  it('rings after those that were set earlier for the same time, unless it is cancelled', () => {
    const test = toyGame();
    const rung: string[] = [];
    const cancels = ['a', 'b', 'c', 'd'].map((name) => test.game.after(0.2, () => rung.push(name)));
    cancels[1]();
    cancels[1]();
    test.run(1);
    expect(rung).toEqual(['a', 'c', 'd']);
  });

  it('repeats without drifting, also several times a step, and can stop itself', () => {
    const test = toyGame();
    const counts = { slow: 0, quick: 0, brief: 0 };
    test.game.every(0.025, () => counts.slow++);
    test.game.every(0.005, () => counts.quick++);
    const stop = test.game.every(1, () => ++counts.brief === 3 && stop());
    test.run(60);
    expect(counts).toEqual({ slow: 2400, quick: 12_000, brief: 3 });
  });

  it('that sets itself again at once rings once a step', () => {
    const test = toyGame();
    let count = 0;
    const again = () => {
      count++;
      test.game.after(0, again);
    };
    test.game.after(0, again);
    test.step(10);
    expect(count).toBe(10);
  });
});
