import { checkObject } from '../../../protocol/checks.js';
import type { WorldProxy } from '../../../client/world-proxy.js';
import type { Kind, KindDefinition, Rule, Undo, WorldOptions } from '../api/index.js';
import type { Scope } from '../plugins/scope.js';
import { KindRegistry } from './kind-registry.js';
import { checkRule, RuleBook, type RuleEntry } from './rule-book.js';

/** Just the world's own options, and just those that are given. */
export function worldOptions(options: WorldOptions): WorldOptions {
  checkObject('options', options);
  const { bounds, planar, mode } = options;
  return Object.fromEntries(Object.entries({ bounds, planar, mode }).filter(([, value]) => value !== undefined));
}

/** Keeps the world's settings in step with the kinds, rules and options that plugins add and take away. */
export class WorldSetup {
  readonly kinds = new KindRegistry();
  readonly #rules = new RuleBook(this.kinds);
  readonly #world: WorldProxy;
  /** Later ones lie over earlier ones. */
  readonly #layers = new Set<WorldOptions>();
  #batching = false;

  constructor(world: WorldProxy) {
    this.#world = world;
    world.configure({ defaultResponse: 'ignore' });
    this.#layers.add(this.options);
  }

  get options(): Required<WorldOptions> {
    const { bounds, planar, mode } = this.#world.settings;
    return { bounds, planar, mode };
  }

  configure(scope: Scope, options: WorldOptions): Undo {
    scope.checkOpen();
    const layer = worldOptions(options);
    this.#world.configure(layer);
    this.#layers.add(layer);
    return scope.own(() => {
      this.#layers.delete(layer);
      this.#world.configure(Object.assign({}, ...this.#layers) as WorldOptions);
    });
  }

  addKind(scope: Scope, name: string, definition: KindDefinition<Kind>): void {
    this.#applyOr(this.kinds.define(scope, name, definition));
  }

  addRule(scope: Scope, a: string, b: string, rule: Rule): Undo {
    scope.checkOpen();
    this.kinds.check(scope, "a rule's first name", a);
    this.kinds.check(scope, "a rule's second name", b);
    checkRule(a, b, rule);
    const entry: RuleEntry = { scope, a, b, rule: { ...rule }, yieldsTo: new WeakSet() };
    this.#rules.entries.add(entry);
    const undo = scope.own(() => {
      this.#rules.entries.delete(entry);
      if (!this.#batching) this.apply(false);
    });
    this.#applyOr(undo);
    return undo;
  }

  /** Lets plugins come and go, and looks at the rules only afterwards. */
  batch(change: () => void): void {
    this.#batching = true;
    try {
      change();
    } finally {
      this.#batching = false;
    }
  }

  /** Hands the rules to the world. If `strict`, a conflict throws instead. */
  apply(strict: boolean): void {
    this.#world.configure({ rules: this.#rules.compile(strict) });
  }

  #applyOr(undo: Undo): void {
    if (this.#batching) return;
    try {
      this.apply(true);
    } catch (error) {
      undo();
      throw error;
    }
  }
}
