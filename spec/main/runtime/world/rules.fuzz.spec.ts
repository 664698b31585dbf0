import fc from 'fast-check';
import { definePlugin, type Game, type PairRule, type Plugin } from 'kollision';
import { TestGame } from 'kollision/testing';
import { fuzzParameters } from '../../../support/fuzz.js';

const KINDS = ['k0', 'k1', 'k2', 'k3'];
const TAGS = ['t0', 't1'];
const selector = fc.constantFrom(...KINDS, ...TAGS, 'any', 'bounds');

const kindSetup = fc
  .tuple(fc.constantFrom(...KINDS), fc.subarray(TAGS))
  .map(([kind, tags]) => ({ kind, tags, setup: (game: Game) => game.kind(kind as never, { tags } as never) }));
// `minSpeed` follows from the rank, so that rules of one rank never conflict.
const weightOf = (name: string) => (name === 'any' ? 0 : TAGS.includes(name) ? 3 : 4);
const ruleSetup = fc.tuple(selector, selector).map(([a, b]) => {
  const minSpeed = 1 + weightOf(a) + weightOf(b);
  return { a, b, minSpeed, setup: (game: Game) => game.rule(a as never, b as never, { response: 'bounce', minSpeed }) };
});
const change = fc.oneof(kindSetup, ruleSetup, fc.nat());
type Part = Exclude<typeof change extends fc.Arbitrary<infer T> ? T : never, number>;

function expectedRules(parts: Part[]): PairRule[] {
  const kinds = [{ kind: 'bounds', tags: [] as string[] }, ...parts.filter((part) => 'kind' in part)];
  const names = ({ kind, tags }: (typeof kinds)[0], name: string) => [kind, 'any', ...tags].includes(name);
  return kinds.flatMap((one) =>
    kinds.flatMap((other): PairRule[] => {
      const speeds = parts
        .filter((part) => 'a' in part)
        .filter(({ a, b }) => (names(one, a) && names(other, b)) || (names(one, b) && names(other, a)))
        .map(({ minSpeed }) => minSpeed);
      if (one.kind > other.kind || other.kind === 'bounds' || speeds.length === 0) return [];
      return [{ between: [one.kind, other.kind], response: 'bounce', minSpeed: Math.max(...speeds) }];
    }),
  );
}

describe('The rules of a game', () => {
  it('depend on the kinds and rules that are there, and not on how those came and went', () => {
    const sorted = (rules: readonly PairRule[]) => String(rules.map((rule) => JSON.stringify(rule)).sort());
    const names = definePlugin('names', (game) => {
      game.tags(...(TAGS as never[]));
      for (const kind of KINDS) game.kind(kind as never);
    });
    const property = fc.property(fc.array(change, { maxLength: 25, size: 'max' }), (changes) => {
      const test = new TestGame({ plugins: [names] });
      test.remove('names');
      const parts = new Map<Plugin, Part>();
      return changes.every((next, index) => {
        if (typeof next === 'number') {
          const plugin = test.plugins.at(next % test.plugins.length);
          if (plugin && parts.delete(plugin)) test.remove(plugin.name);
        } else if (![...parts.values()].some((part) => 'kind' in part && 'kind' in next && part.kind === next.kind)) {
          const plugin = definePlugin(`p${index}`, next.setup);
          parts.set(plugin, next);
          test.install(plugin);
        }
        return sorted(test.describe().settings.rules) === sorted(expectedRules([...parts.values()]));
      });
    });
    expect(() => fc.assert(property, fuzzParameters(40))).not.toThrow();
  });
});
