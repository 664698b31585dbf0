import { vec } from '../../../math/index.js';
import type { Body, ContactEvent, Game, Undo } from '../../runtime/api/index.js';
import type { Touch } from './sides.js';

type HitHandler = (hit: ContactEvent) => void;

/** Listens to the hits of one sprite, whichever body it has. */
export class Hearing {
  readonly #game: Game;
  /** Each with the end of its listening to the present body. */
  readonly #handlers = new Map<HitHandler, Undo>();
  #body!: Body;
  #bounces: Touch[] | undefined;

  constructor(game: Game) {
    this.#game = game;
  }

  /** Those since the last frame. Most sprites are never asked, so they are collected only from the first time on. */
  get bounces(): readonly Touch[] {
    if (this.#bounces) return this.#bounces;
    this.add(({ impulse, other, normal }) => {
      if (impulse > 0) this.#bounces?.push({ body: other, normal: vec.negate(normal) });
    });
    return (this.#bounces = []);
  }

  follow(body: Body): void {
    this.#body = body;
    for (const handler of this.#handlers.keys()) this.add(handler);
  }

  add(handler: HitHandler): Undo {
    this.#handlers.set(handler, this.#game.on(this.#body, 'any', handler));
    return () => {
      this.#handlers.get(handler)?.();
      this.#handlers.delete(handler);
    };
  }

  endFrame(): void {
    if (this.#bounces?.length) this.#bounces = [];
  }
}
