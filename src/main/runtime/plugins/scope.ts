import type { Undo } from '../api/index.js';
import type { Dispatcher } from '../events/dispatcher.js';

/** Owns all that one plugin has set up, so that it can be undone, and answers for what that plugin's code throws. */
export class Scope {
  readonly name: string;
  /** The plugin's `onDispose` handlers. */
  readonly farewells: (() => void)[] = [];
  /** Each completes one of the plugin's open streams. */
  readonly completions = new Set<() => void>();
  readonly #dispatcher: Dispatcher;
  readonly #undos = new Set<Undo>();
  #open = true;

  constructor(name: string, dispatcher: Dispatcher) {
    this.name = name;
    this.#dispatcher = dispatcher;
  }

  get open(): boolean {
    return this.#open;
  }

  /** Whether a handler of any plugin is running. */
  get dispatching(): boolean {
    return this.#dispatcher.busy;
  }

  checkOpen(): void {
    if (!this.#open) throw new Error(`Plugin "${this.name}" has been removed, or its game disposed.`);
  }

  /** Runs `undo` once: when the result is called, or else when the scope closes. */
  own(undo: Undo): Undo {
    const once = (): void => {
      if (this.#undos.delete(once)) undo();
    };
    this.#undos.add(once);
    if (!this.#open) once();
    return once;
  }

  /** Calls the plugin's code, unless the plugin has gone. What it throws is reported and goes no further. */
  call<T>(handler: (value: T) => unknown, value: T): void {
    if (this.#open) this.#attempt(handler, value);
  }

  report(error: unknown): void {
    this.#dispatcher.report(this.name, error);
  }

  close(): void {
    for (const farewell of this.farewells.splice(0).reverse()) this.call(farewell, undefined);
    this.#open = false;
    for (const undo of [...this.#undos].reverse()) this.#attempt(undo, undefined);
  }

  #attempt<T>(handler: (value: T) => unknown, value: T): void {
    this.#dispatcher.enter();
    try {
      const result = handler(value);
      if (result instanceof Promise) result.catch((error: unknown) => this.report(error));
    } catch (error) {
      this.report(error);
    } finally {
      this.#dispatcher.leave();
    }
  }
}
