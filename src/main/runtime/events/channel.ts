import type { Undo } from '../api/index.js';
import { checkFunction } from '../checks.js';
import type { Scope } from '../plugins/scope.js';

interface Listener<T> {
  readonly scope: Scope;
  readonly handler: (value: T) => unknown;
}

/** Handlers of one sort of event, called in the order of adding. One added during a delivery misses that one. */
export class Channel<T> {
  readonly #listeners = new Set<Listener<T>>();
  #snapshot: readonly Listener<T>[] | undefined;

  get heard(): boolean {
    return this.#listeners.size > 0;
  }

  listen(scope: Scope, handler: (value: T) => unknown): Undo {
    checkFunction('handler', handler);
    const listener = { scope, handler };
    this.#listeners.add(listener);
    this.#snapshot = undefined;
    return scope.own(() => {
      this.#listeners.delete(listener);
      this.#snapshot = undefined;
    });
  }

  send(value: T): void {
    for (const listener of (this.#snapshot ??= [...this.#listeners])) {
      if (this.#listeners.has(listener)) listener.scope.call(listener.handler, value);
    }
  }
}
