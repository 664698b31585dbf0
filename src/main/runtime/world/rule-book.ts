import { checkChoice, checkList, checkObject } from '../../../protocol/checks.js';
import { BOUNDS_KIND, RESPONSES, type PairRule } from '../../../protocol/settings.js';
import type { Rule } from '../api/index.js';
import { checkFinite } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import { ANY, type KindRegistry } from './kind-registry.js';

export interface RuleEntry {
  readonly scope: Scope;
  readonly a: string;
  readonly b: string;
  readonly rule: Rule;
  /** Earlier rules that it was left in conflict with when a higher one was taken away. */
  readonly yieldsTo: WeakSet<RuleEntry>;
}

interface Claim {
  readonly entry: RuleEntry;
  readonly outcome: PairRule;
}

// Their sums put two tags above a kind with `any`.
const KIND_RANK = 4;
const TAG_RANK = 3;

export function checkRule(a: string, b: string, rule: Rule): void {
  checkObject('rule', rule);
  checkChoice('response', rule.response, RESPONSES);
  if (rule.minSpeed !== undefined) checkFinite('minSpeed', rule.minSpeed, 0);
  const bodies = [...new Set([a, b])].filter((side) => side !== BOUNDS_KIND);
  for (const key of ['remove', 'hold'] as const) {
    const sides = rule[key] ?? [];
    checkList(key, sides);
    for (const side of sides) checkChoice(`each of ${key}`, side, bodies);
  }
}

function conflict(first: Claim, second: Claim): Error {
  const [a, b] = first.outcome.between;
  const [one, two] = [first, second].map(({ entry }) => `plugin "${entry.scope.name}" (${entry.a}, ${entry.b})`);
  return new Error(
    `Rules of equal rank disagree on "${a}" meeting "${b}": ${one} and ${two}. ` +
      'Give just one of them `override: true`, or add a rule of higher rank.',
  );
}

/** Turns rules on kinds and tags into the engine's one rule for each pair of kinds. */
export class RuleBook {
  readonly entries = new Set<RuleEntry>();
  readonly #kinds: KindRegistry;

  constructor(kinds: KindRegistry) {
    this.#kinds = kinds;
  }

  /** Throws on a conflict if `strict`. If not, the earlier rule stands and the later one's plugin is told, once. */
  compile(strict: boolean): PairRule[] {
    const rules: PairRule[] = [];
    for (const [winner, ...rivals] of this.#highestClaims()) {
      for (const rival of rivals) {
        if (JSON.stringify(rival.outcome) === JSON.stringify(winner.outcome)) continue;
        if (rival.entry.yieldsTo.has(winner.entry)) continue;
        if (strict) throw conflict(winner, rival);
        rival.entry.yieldsTo.add(winner.entry);
        rival.entry.scope.report(conflict(winner, rival));
      }
      if (winner.outcome.response !== 'ignore') rules.push(winner.outcome);
    }
    return rules;
  }

  /** For each pair of kinds, the rules of the highest rank that name it. */
  #highestClaims(): Iterable<Claim[]> {
    const claims = new Map<string, Claim[]>();
    for (const entry of this.entries) {
      const rank = this.#rank(entry);
      const others = this.#kinds.expand(entry.b);
      for (const kindA of this.#kinds.expand(entry.a)) {
        for (const kindB of others) {
          if (kindA === BOUNDS_KIND && kindB === BOUNDS_KIND) continue;
          const between = [kindA, kindB].sort() as [string, string];
          const key = JSON.stringify(between);
          const rivals = claims.get(key) ?? [];
          const lead = rivals.length > 0 ? rank - this.#rank(rivals[0].entry) : 1;
          if (lead < 0) continue;
          claims.set(key, [...(lead > 0 ? [] : rivals), { entry, outcome: this.#outcome(entry, between) }]);
        }
      }
    }
    return claims.values();
  }

  #rank({ a, b, rule }: RuleEntry): number {
    const rankOf = (side: string): number => (side === ANY ? 0 : this.#kinds.isTag(side) ? TAG_RANK : KIND_RANK);
    return rankOf(a) + rankOf(b) + (rule.override ? 0.5 : 0);
  }

  #outcome({ a, b, rule }: RuleEntry, between: [string, string]): PairRule {
    const { response, remove = [], hold = [], minSpeed = 0 } = rule;
    const plays = (kind: string, role: string): boolean => {
      const partner = kind === between[0] ? between[1] : between[0];
      return this.#kinds.matches(kind, role) && this.#kinds.matches(partner, role === a ? b : a);
    };
    const cast = (roles: readonly string[]): string[] =>
      [...new Set(between)].filter((kind) => kind !== BOUNDS_KIND && roles.some((role) => plays(kind, role)));
    const [removed, held] = [cast(remove), cast(hold)];
    return {
      between,
      response,
      ...(removed.length > 0 && { remove: removed }),
      ...(held.length > 0 && { hold: held }),
      ...(minSpeed > 0 && { minSpeed }),
    };
  }
}
