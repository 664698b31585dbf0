import { definePlugin, type Plugin, type Rule, type Selector } from 'kollision';
import { along, bouncy, crash, dart, toyGame } from '../support/toys.js';

const ruling = (name: string, a: Selector, b: Selector, rule: Rule) =>
  definePlugin(name, (game) => game.rule(a, b, rule));

/** What becomes of a marble that flies into a slab. */
function outcome(test: ReturnType<typeof toyGame>) {
  const { marble } = crash(test.game);
  test.step();
  return test.hits(marble).length > 0 ? 'bounce' : test.enters(marble).length > 0 ? 'pass' : 'ignore';
}

describe('Rules', () => {
  const RANKS: [Selector, Selector][] = [
    ['marble', 'slab'],
    ['marble', 'hard'],
    ['hard', 'hard'],
    ['marble', 'any'],
    ['hard', 'any'],
    ['any', 'any'],
  ];
  for (const [rank, lower] of RANKS.slice(1).entries()) {
    it(`for ${RANKS[rank].join(' with ')} outrank those for ${lower.join(' with ')}, in any order`, () => {
      const plugins: Plugin[] = [
        ruling('high', ...RANKS[rank], { response: 'pass' }),
        ruling('low', ...lower, { response: 'bounce', override: true }),
      ];
      expect([outcome(toyGame(plugins)), outcome(toyGame(plugins.toReversed()))]).toEqual(['pass', 'pass']);
    });
  }

  const one = ruling('one', 'marble', 'slab', { response: 'bounce' });

  it('of one rank that differ fail the install, naming both plugins', () => {
    const test = toyGame([one]);
    expect(() => test.install(ruling('two', 'slab', 'marble', { response: 'pass' }))).toThrowError(
      /"marble" meeting "slab": plugin "one" .* and plugin "two" .*override/,
    );
    expect(outcome(test)).toBe('bounce');
  });

  it('that come to conflict through a new kind fail its install', () => {
    const test = toyGame([
      ruling('one', 'hard', 'zone', { response: 'bounce' }),
      ruling('two', 'stinging', 'zone', { response: 'pass' }),
    ]);
    const both = definePlugin('both', (game) => game.kind('novelty', { tags: ['hard', 'stinging' as never] }));
    expect(() => test.install(both)).toThrowError(/"novelty" meeting "zone": plugin "one" .* and plugin "two"/);
  });

  it('that agree do not conflict', () => {
    expect(outcome(toyGame([one, ruling('two', 'slab', 'marble', { response: 'bounce' })]))).toBe('bounce');
  });

  it('can be overridden on purpose, by one plugin, until that is removed', () => {
    const test = toyGame([ruling('two', 'marble', 'slab', { response: 'ignore', override: true }), one]);
    expect(outcome(test)).toBe('ignore');
    const third = ruling('three', 'marble', 'slab', { response: 'pass', override: true });
    expect(() => test.install(third)).toThrowError(/plugin "two" .* and plugin "three"/);
    test.remove('two');
    expect(outcome(test)).toBe('bounce');
  });

  it('that a removal leaves in conflict are reported, and the earlier stands', () => {
    const two = ruling('two', 'marble', 'slab', { response: 'pass' });
    const judge = ruling('judge', 'marble', 'slab', { response: 'ignore', override: true });
    const test = toyGame([one, two, judge], { tolerateFaults: true });
    test.remove('judge');
    expect(test.faults.map(({ plugin }) => plugin)).toEqual(['two']);
    expect(outcome(test)).toBe('bounce');
  });

  it('can come and go in mid-game', () => {
    const test = toyGame([bouncy]);
    const undo = test.game.rule('marble', 'slab', { response: 'pass' });
    expect(() => test.game.rule('marble', 'slab', { response: 'ignore' })).toThrowError(/disagree/);
    expect(outcome(test)).toBe('pass');
    undo();
    expect(outcome(test)).toBe('bounce');
  });

  it('remove the side that they name by tag, at its first contact', () => {
    const test = toyGame([ruling('darts', 'stinging', 'hard', { response: 'pass', remove: ['stinging'] })]);
    const near = test.game.spawn('slab', along(5));
    test.game.spawn('marble', along(8));
    const shot = dart(test.game, along(0, 1000));
    test.step();
    expect(test.hits(shot).map(({ other }) => other.id)).toEqual([near.id]);
    expect(test.removals().map(({ body, cause }) => [body.id, cause])).toEqual([[shot.id, 'rule']]);
    expect(shot.position.x).toBeCloseTo(4.9, 9);
  });

  it('leave a slow bounce unreported', () => {
    const test = toyGame([ruling('quiet', 'marble', 'slab', { response: 'bounce', minSpeed: 61 })]);
    const { marble } = crash(test.game);
    test.step();
    expect(test.hits('any')).toEqual([]);
    expect(marble.velocity.x).toBeCloseTo(-60, 9);
  });
});
