import type Phaser from 'phaser';
import { quat, vec3 } from '../../math/index.js';
import type { Body, ContactEvent, Path, RealTimeHost, Undo } from '../runtime/api/index.js';
import { checkFunction } from '../runtime/checks.js';
import type { Pixel } from '../pixels.js';
import { inPlane, type Outline } from './plane.js';

/** A game object with a place, a rotation and a size: an image, a sprite, a shape, a text or a container. */
export type Bindable = Phaser.GameObjects.GameObject & Outline & { x: number; y: number; rotation: number };

export interface PathOptions {
  /** How far to look ahead. */
  readonly seconds: number;
  /** Asks what would happen at this velocity instead of its own. */
  readonly velocity?: Pixel;
  /** The path ends at this many hits. Default 8. */
  readonly maxHits?: number;
}

/** A sprite and its body. Moving, rotating or destroying either does the same to the other. */
export interface Binding<S extends Bindable = Bindable> {
  readonly sprite: S;
  readonly body: Body;
  /** In pixels a second. */
  setVelocity(x: number, y: number): void;
  /** Adds an impulse: the velocity changes by it, divided by the mass. */
  push(x: number, y: number): void;
  /** Calls the handler for each hit, with the other's sprite unless that is a wall or has none. */
  onHit(handler: (other: Bindable | undefined, hit: ContactEvent) => void): Undo;
  /** Answers with its path through the bounces to come, if everything flies straight on. Also while paused. */
  predictPath(options: PathOptions, answer: (path: Path) => void): void;
  /** Removes the body, and leaves the sprite where it is. */
  unbind(): void;
}

/** Keeps one sprite and one body together. */
export class Tether<S extends Bindable = Bindable> implements Binding<S> {
  readonly sprite: S;
  readonly body: Body;
  readonly #host: RealTimeHost;
  readonly #spriteOf: (body: Body) => Bindable | undefined;
  readonly #stopWatching: Undo;
  /** The pose that the sprite was left in. Any other is the scene's doing. */
  #left: { x: number; y: number; rotation: number };
  /** Until this step, drawing could still show the body on its way before it was moved by hand. */
  #settledIn = 0;

  constructor(host: RealTimeHost, sprite: S, body: Body, spriteOf: (body: Body) => Bindable | undefined) {
    this.sprite = sprite;
    this.body = body;
    this.#host = host;
    this.#spriteOf = spriteOf;
    this.#left = { x: sprite.x, y: sprite.y, rotation: sprite.rotation };
    this.#stopWatching = host.game.onRemoval(body, () => sprite.destroy());
    sprite.once('destroy', this.unbind, this);
  }

  setVelocity(x: number, y: number): void {
    this.body.setVelocity(vec3(x, y));
  }

  push(x: number, y: number): void {
    this.body.push(vec3(x, y));
  }

  onHit(handler: (other: Bindable | undefined, hit: ContactEvent) => void): Undo {
    checkFunction('handler', handler);
    return this.#host.game.on(this.body, 'any', (hit) => handler(this.#spriteOf(hit.other), hit));
  }

  predictPath({ seconds, velocity, maxHits }: PathOptions, answer: (path: Path) => void): void {
    const host = this.#host;
    this.readSprite();
    host.game.query.path(
      this.body,
      { horizon: seconds, velocity: velocity && inPlane('velocity', velocity), maxHits },
      answer,
    );
    // A failure of the worker is told by `failure$`.
    if (host.paused) host.flush().catch(() => undefined);
  }

  unbind(): void {
    this.release();
    this.body.destroy();
  }

  /** Lets each go its own way. */
  release(): void {
    this.#stopWatching();
    this.sprite.off('destroy', this.unbind, this);
  }

  /** Hands what the scene has done to the sprite on to the body. */
  readSprite(): void {
    const { body } = this;
    const { x, y, rotation } = this.sprite;
    const left = this.#left;
    if (x !== left.x || y !== left.y) {
      // An axis that was not touched keeps the body's own value, which is up to a step ahead of the sprite's.
      body.place(vec3(x === left.x ? body.position.x : x, y === left.y ? body.position.y : y));
      this.#settledIn = this.#host.game.step + 2;
    }
    if (rotation !== left.rotation) body.turn(quat.aboutZ(rotation));
    Object.assign(left, { x, y, rotation });
  }

  writeSprite(): void {
    const { body, sprite } = this;
    const host = this.#host;
    const { x, y } = host.game.step < this.#settledIn ? body.position : body.positionAt(host.drawTime);
    sprite.x = x;
    sprite.y = y;
    sprite.rotation = quat.heading(body.orientation);
    Object.assign(this.#left, { x, y, rotation: sprite.rotation });
  }
}
