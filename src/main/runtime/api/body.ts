import type { BodyId, BodyProperties } from '../../../protocol/bodies.js';
import type { Quat, Shape, Vec3 } from '../../../protocol/shapes.js';
import type { Look } from './looks.js';
import type { DataOf, Kind, KindOf, Kinds, NoData, Selector, TagFor } from './names.js';

declare const structural: unique symbol;

/** Mass, restitution, acceleration, drag, lifetime, and the exceptions to rules: intangible, pierce, ignores. */
export interface Physics extends Omit<BodyProperties, 'kind' | 'ignores'> {
  /** A body that it never meets, such as its shooter, with all that is attached to that body. `null` clears it. */
  readonly ignores?: Body | null;
}

/**
 * A handle on a body: the same object for as long as the body lives. Reads see earlier writes at once. Once the body
 * is gone its data and last pose stay readable, and commands do nothing.
 */
export interface Body<S extends Selector = 'any'> {
  /** Never there. A mapped type makes the compiler compare bodies field by field, so a kind passes for its tags. */
  readonly [structural]?: { [Name in S as never]?: never };
  /** Counts up in the order of spawning, and is never given out twice. The bounds have 0. */
  readonly id: BodyId;
  readonly kind: KindOf<S>;
  /** Yours to read and change. It never leaves the main thread. */
  readonly data: DataOf<S>;
  readonly alive: boolean;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly orientation: Quat;
  readonly shapes: readonly Shape[];
  readonly mass: number;
  /** What it is attached to. */
  readonly parent: Body | undefined;
  /** Its kind's look with its own changes. A new object after each `restyle`. */
  readonly look: Look;

  /** Whether it is of this kind or wears this tag. Narrows `data`. */
  is<T extends Selector>(selector: T): this is Body<T> & { is(selector: T): true };
  /** Where it was at a time within the last step, such as a contact's. */
  positionAt(time: number): Vec3;

  place(position: Vec3): void;
  turn(orientation: Quat): void;
  setVelocity(velocity: Vec3): void;
  /** Adds an impulse: the velocity changes by it, divided by the mass. */
  push(impulse: Vec3): void;
  reshape(shapes: readonly Shape[]): void;
  /** Changes the properties that are given. */
  set(physics: Physics): void;
  /** Fixes it to a body in its present pose, through bounces, until that body goes and takes it along. */
  attachTo(parent: Body | null): void;
  /** The two ignore each other until they have separated. */
  passThrough(other: Body): void;
  /** Changes the parts of its look that are given. */
  restyle(look: Look): void;
  /** Removes it. True the first time only, so a reward hung on the result is given once. */
  destroy(): boolean;
}

/** What all bodies of a kind start with. `spawn` can override all of it but the tags. */
export interface KindDefinition<K extends Kind> extends Omit<Physics, 'ignores'> {
  readonly tags?: readonly TagFor<K>[];
  readonly shapes?: readonly Shape[];
  readonly look?: Look;
}

export interface Placement extends Physics {
  /** In world space, even if attached. */
  readonly position: Vec3;
  readonly velocity?: Vec3;
  readonly orientation?: Quat;
  /** Needed if the kind has none. */
  readonly shapes?: readonly Shape[];
  /** Laid over the kind's look. */
  readonly look?: Look;
  readonly attachedTo?: Body | null;
  /** If it would overlap anything that it bounces off, the next step removes it, with the cause `blocked`. */
  readonly onlyIfClear?: boolean;
}

/** `data` may be left out only if the kind's data has no required field. */
export type SpawnOptions<K extends Kind> = Placement &
  (NoData extends Kinds[K] ? { readonly data?: Kinds[K] } : { readonly data: Kinds[K] });

export interface Pose {
  readonly position: Vec3;
  readonly orientation: Quat;
}
