import type { Table, Undo } from '../api/index.js';
import { checkName } from '../checks.js';
import type { Scope } from './scope.js';

/** Things with unique names, each of which goes with the plugin that added it. */
export class Registry<T> {
  readonly #noun: string;
  readonly #changed: (() => void) | undefined;
  readonly #entries = new Map<string, { readonly scope: Scope; readonly value: T }>();

  constructor(noun: string, changed?: () => void) {
    this.#noun = noun;
    this.#changed = changed;
  }

  add(scope: Scope, name: string, value: T): Undo {
    scope.checkOpen();
    checkName(`the name of the ${this.#noun}`, name);
    const owner = this.#entries.get(name)?.scope;
    if (owner) throw new Error(`Plugins "${owner.name}" and "${scope.name}" both define the ${this.#noun} "${name}".`);
    this.#entries.set(name, { scope, value });
    this.#changed?.();
    return scope.own(() => {
      this.#entries.delete(name);
      this.#changed?.();
    });
  }

  get(name: string): T | undefined {
    return this.#entries.get(name)?.value;
  }

  keys(): string[] {
    return [...this.#entries.keys()];
  }

  values(): T[] {
    return Array.from(this.#entries.values(), ({ value }) => value);
  }

  /** The registry as one plugin sees it. */
  tableFor(scope: Scope): Table<T> {
    return {
      add: (key, row) => this.add(scope, key, row),
      get: (key) => this.get(key),
      keys: () => this.keys(),
      values: () => this.values(),
      entries: () => Array.from(this.#entries, ([key, { value }]) => [key, value]),
    };
  }
}
