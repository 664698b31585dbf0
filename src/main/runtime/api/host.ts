import type { Observable } from 'rxjs';
import type { WorldState } from '../../../protocol/link.js';
import type { Body, Pose } from './body.js';
import type { Game, Plugin, WorldOptions } from './game.js';
import type { DeclaredAction, InputRecord, InputSource } from './input.js';
import type { Choices } from './names.js';
import type { Effect, HudEntry, Marker, SoundEvent } from './presentation.js';

export interface HostOptions extends WorldOptions {
  /** In any order: each is installed after those that it needs. */
  readonly plugins?: readonly Plugin[];
  /** Default 1. */
  readonly seed?: number | string;
  readonly input?: InputSource;
}

/** Something that a plugin's code threw. The game goes on. */
export interface PluginFault {
  readonly plugin: string;
  /** With the plugin's name, fit to show. */
  readonly message: string;
  readonly error: unknown;
  readonly step: number;
}

export interface StepEvent {
  readonly step: number;
  /** Quantised, with the choices: what a replay has to keep. */
  readonly input: InputRecord;
}

/** What runs plugins: a `Runtime` on a page, or a `TestGame` in a spec. Its streams complete on `dispose`. */
export interface Host {
  /** The host's own view of the game, with all that a plugin has. */
  readonly game: Game;
  /** In the order of installing. */
  readonly plugins: readonly Plugin[];
  /** Installs all of them, or throws and installs none. */
  install(...plugins: Plugin[]): void;
  /** Swaps plugins for those of the same names, and restarts their dependants. On failure the old ones are put back. */
  replace(...plugins: Plugin[]): void;
  /** Undoes all that they did. Throws if a plugin that stays needs one of them. */
  remove(...names: string[]): void;

  input: InputSource | undefined;
  /** Adds a one-off decision to the next step's input. */
  choose<C extends keyof Choices>(name: C, value: Choices[C]): void;
  /** A new list whenever it changes. */
  readonly actions: readonly DeclaredAction[];

  /** By `plugin/key`. */
  readonly hud: ReadonlyMap<string, HudEntry>;
  readonly markers: ReadonlyMap<string, Marker>;
  /** The body that the camera should follow. It may be dead. */
  readonly followed: Body | undefined;
  readonly effects$: Observable<Effect>;
  readonly sounds$: Observable<SoundEvent>;
  /** While nobody subscribes, faults go to the console. */
  readonly errors$: Observable<PluginFault>;
  /** After each step has been dispatched in full. */
  readonly steps$: Observable<StepEvent>;

  /** 16 hex digits over the step, and each body's kind, pose, velocity and the numbers, strings and flags in its data. */
  stateHash(): string;
  dispose(): void;
}

export interface WorkerOptions {
  /** A worker that runs Kollision's worker script, or a function that starts one. It is ended on `dispose`. */
  readonly worker?: Worker | (() => Worker);
  /** Milliseconds that the worker may take to start or to answer before it counts as dead. */
  readonly timeout?: number;
}

export interface RuntimeOptions extends HostOptions, WorkerOptions {
  /** Whether a hidden tab or a stall of over 2 s pauses the game (default). If not, that time is skipped. */
  readonly autoPause?: boolean;
}

export type PauseCause = 'request' | 'hidden' | 'stall';

/** A host whose world is in a worker, and keeps real time. */
export interface RealTimeHost extends Host {
  /** Resolves when the worker has started, or rejects with the reason. Calls made before then wait their turn. */
  readonly ready: Promise<void>;
  /** Emits once if the worker cannot start, throws or stops answering, also to late subscribers. Reads still work. */
  readonly failure$: Observable<Error>;

  /** Calls `advance` on every animation frame from now on. */
  start(): void;
  /** Lets this many seconds of real time pass, for a caller with a frame loop of its own. Does nothing while paused. */
  advance(seconds: number): void;
  /** Makes steps as fast as the worker can, paused or not. A call of `pause` ends them early. */
  step(count?: number): Promise<void>;
  /** Called from a handler or from `steps$`, it makes the current step the last. */
  pause(): void;
  resume(): void;
  readonly paused: boolean;
  /** The cause when the game pauses, and `undefined` when it resumes. */
  readonly pauses$: Observable<PauseCause | undefined>;
  /** Game seconds for each real second. Default 1. */
  speed: number;

  /** The game time to draw, within the last step. */
  readonly drawTime: number;
  /** Where to draw a body: its pose at `drawTime`, following the step's bounces. */
  poseOf(body: Body): Pose;
  /** The milliseconds that the last step took in the worker. */
  readonly workerMs: number;

  /** Delivers pending commands without letting time pass, and answers the queries asked through `game`. */
  flush(): Promise<void>;
  /** This moment as plain data, pending commands included. The game goes on as if nobody had asked. */
  describe(): Promise<WorldState>;
}
