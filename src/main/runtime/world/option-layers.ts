import type { WorldOptions } from '../api/index.js';

/** The options that plugins have given. Later ones lie over earlier ones, and any can be taken out again. */
export class OptionLayers {
  /** For each option, the layers that give it, oldest first. */
  readonly #stacks = new Map<string, WorldOptions[]>();

  /** Returns a function that takes the layer out, and gives what its options then are. */
  add(layer: WorldOptions): () => WorldOptions {
    const stacks = (Object.keys(layer) as (keyof WorldOptions)[]).map((name) => {
      const stack = this.#stacks.get(name) ?? [];
      this.#stacks.set(name, stack);
      stack.push(layer);
      return { name, stack };
    });
    return () => {
      for (const { stack } of stacks) stack.splice(stack.lastIndexOf(layer), 1);
      return Object.fromEntries(stacks.map(({ name, stack }) => [name, stack.at(-1)?.[name]]));
    };
  }
}
