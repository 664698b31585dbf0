import Phaser from 'phaser';
import { quat } from '../../math/index.js';
import { checkChoice, checkObject } from '../../protocol/checks.js';
import type { Shape } from '../../protocol/shapes.js';
import type { Body, Game, Kind, Kinds, Physics, Placement, RuntimeOptions } from '../runtime/api/index.js';
import { Runtime } from '../runtime/runtime.js';
import type { Pixel, Rectangle } from '../pixels.js';
import { Tether, type Bindable, type Binding } from './binding.js';
import { boundsOf, fittedShape, inPlane, wallPieces } from './plane.js';

export interface SceneWorldOptions extends Pick<RuntimeOptions, 'plugins' | 'seed' | 'input' | 'worker' | 'timeout'> {
  /** Walls round this area, in pixels. Default none. */
  readonly bounds?: Rectangle;
}

/** Lengths are in pixels, and times in seconds. */
export interface BindOptions<K extends Kind = Kind> extends Omit<Physics, 'acceleration'> {
  /** One that was defined with `world.kind`, for rules and streams to name. */
  readonly kind?: K;
  readonly data?: Kinds[K];
  /** Fitted to the sprite's present size. Default `box`. */
  readonly shape?: 'box' | 'circle';
  /** Hit objects in the sprite's frame, instead of `shape`. */
  readonly shapes?: readonly Shape[];
  readonly velocity?: Pixel;
  /** Such as gravity. */
  readonly acceleration?: Pixel;
}

export interface WallOptions {
  /** The polyline runs along the wall's middle. Default 8. */
  readonly thickness?: number;
  /** Joins the last point to the first. */
  readonly closed?: boolean;
  readonly restitution?: number;
  readonly kind?: Kind;
}

// Not in `Kinds`, and named so that they take no name that a game may want.
const SPRITE = 'phaser-sprite' as Kind;
const WALL = 'phaser-wall' as Kind;

/** A Phaser scene plugin: a planar world in the scene's pixels, which runs, pauses and ends with the scene. */
export class KollisionPlugin extends Phaser.Plugins.ScenePlugin {
  #runtime: Runtime | undefined;
  readonly #tethers = new Map<Bindable, Tether>();
  readonly #sprites = new WeakMap<Body, Bindable>();

  /** The scene's world, started with no options if this is its first use. */
  get runtime(): Runtime {
    return this.#runtime ?? this.open();
  }

  /** Kinds, rules, streams, queries and timers: all that a plugin has. Phaser's own game is `game`. */
  get world(): Game {
    return this.runtime.game;
  }

  /** @internal Phaser calls it. */
  override boot(): void {
    const { Events } = Phaser.Scenes;
    const pause = (): void => this.#runtime?.pause();
    const resume = (): void => this.#runtime?.resume();
    this.systems?.events
      .on(Events.UPDATE, (_time: number, milliseconds: number) => this.#update(milliseconds / 1000))
      .on(Events.PAUSE, pause)
      .on(Events.SLEEP, pause)
      .on(Events.RESUME, resume)
      .on(Events.WAKE, resume)
      .on(Events.SHUTDOWN, () => this.#close())
      .once(Events.DESTROY, () => this.destroy());
  }

  /** Starts the scene's world with options, before any other use. Calls wait their turn until its worker is ready. */
  open(options: SceneWorldOptions = {}): Runtime {
    checkObject('options', options);
    if (this.#runtime) throw new Error("This scene's world is open already: call open() before any other use of it.");
    const { systems } = this;
    const { status } = systems?.settings ?? { status: Phaser.Scenes.DESTROYED };
    if (!systems || status >= Phaser.Scenes.SHUTDOWN)
      throw new Error('This scene has shut down, and its world with it.');
    const { bounds, plugins = [], ...rest } = options;
    // Phaser's clock already leaves out the time that the tab is hidden.
    const runtime = new Runtime({ ...rest, bounds: bounds && boundsOf(bounds), planar: true, autoPause: false });
    try {
      runtime.game.kind(SPRITE);
      runtime.game.kind(WALL);
      runtime.game.rule('any', 'any', { response: 'bounce' });
      runtime.install(...plugins);
    } catch (error) {
      runtime.dispose();
      throw error;
    }
    runtime.failure$.subscribe((failure) => console.error(failure));
    if (systems.isPaused() || systems.isSleeping()) runtime.pause();
    return (this.#runtime = runtime);
  }

  /** Gives a sprite a body where it stands. Unless a rule says otherwise, it bounces off everything. */
  bind<S extends Bindable, K extends Kind = Kind>(sprite: S, options: BindOptions<K> = {}): Binding<S> {
    checkObject('sprite', sprite, 'a game object');
    checkObject('options', options);
    if (!sprite.scene) throw new Error('The sprite has been destroyed, or is no game object.');
    if (this.#tethers.get(sprite)?.body.alive) throw new Error('The sprite has a body already: unbind it first.');
    const { kind = SPRITE, shape = 'box', shapes, velocity, acceleration, ...physics } = options;
    checkChoice('shape', shape, ['box', 'circle']);
    const body = this.#spawn(kind, {
      ...physics,
      position: inPlane('sprite', sprite),
      orientation: quat.aboutZ(sprite.rotation),
      shapes: shapes ?? [fittedShape(sprite, shape)],
      velocity: velocity && inPlane('velocity', velocity),
      acceleration: acceleration && inPlane('acceleration', acceleration),
    });
    const tether = new Tether(this.runtime, sprite, body, (other) => this.spriteOf(other));
    this.#tethers.set(sprite, tether);
    this.#sprites.set(body, sprite);
    return tether;
  }

  /** The sprite that a body was bound to, also after it has gone. */
  spriteOf(body: Body): Bindable | undefined {
    return this.#sprites.get(body);
  }

  /** Makes immovable walls along a polyline, with round corners and ends. Returns a body for each stretch. */
  walls(points: readonly Pixel[], options: WallOptions = {}): Body[] {
    checkObject('options', options);
    const { thickness = 8, closed = false, restitution, kind = WALL } = options;
    return wallPieces(points, thickness, closed).map((piece) =>
      this.#spawn(kind, { ...piece, restitution, immovable: true }),
    );
  }

  /** @internal Called when the scene is destroyed. */
  override destroy(): void {
    this.#close();
    super.destroy();
  }

  #spawn(kind: Kind, placement: Placement): Body {
    return this.world.spawn(kind, placement as never);
  }

  #update(seconds: number): void {
    if (!this.#runtime) return;
    for (const [sprite, tether] of this.#tethers) {
      if (tether.body.alive) tether.readSprite();
      else this.#tethers.delete(sprite);
    }
    this.#runtime.advance(seconds);
    for (const tether of this.#tethers.values()) tether.writeSprite();
  }

  #close(): void {
    for (const tether of this.#tethers.values()) tether.release();
    this.#tethers.clear();
    this.#runtime?.dispose();
    this.#runtime = undefined;
  }
}
