import type { Undo } from '../api/index.js';
import { checkName } from '../checks.js';
import type { Scope } from '../plugins/scope.js';
import { Channel } from './channel.js';
import type { Dispatcher } from './dispatcher.js';

const MAX_NESTING = 100;

/** Channels by name, for game events and for choices. */
export class Topics {
  /** Hears all of them first. */
  spy: ((name: string, value: unknown) => void) | undefined;
  readonly #channels = new Map<string, Channel<never>>();
  readonly #dispatcher: Dispatcher;
  #nesting = 0;
  /** Stays set until the outermost event is done, since a loop that forks would otherwise take for ever to unwind. */
  #looping = false;

  constructor(dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher;
  }

  listen(scope: Scope, name: string, handler: (value: never) => unknown): Undo {
    checkName('name', name);
    const channel = this.#channels.get(name) ?? new Channel();
    this.#channels.set(name, channel);
    return channel.listen(scope, handler);
  }

  send(name: string, value: unknown): void {
    checkName('name', name);
    this.#looping = this.#nesting >= MAX_NESTING || (this.#looping && this.#nesting > 0);
    if (this.#looping) {
      throw new RangeError(`event "${name}" was emitted from within ${MAX_NESTING} others: do handlers form a loop?`);
    }
    this.spy?.(name, value);
    this.#dispatcher.enter();
    this.#nesting++;
    this.#channels.get(name)?.send(value as never);
    this.#nesting--;
    this.#dispatcher.leave();
  }
}
