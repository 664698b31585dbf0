import type { Quat, Shape, Vec3 } from './shapes.js';

/** Counts up from 1 in the order of spawning, and is never given out twice. */
export type BodyId = number;

/** Stands for the world's walls wherever a body's id can. */
export const BOUNDS: BodyId = 0;

/** What can be changed on a living body with `update`. */
export interface BodyProperties {
  /** What rules and query filters refer to. Default `body`. */
  readonly kind?: string;
  /** Default 1. */
  readonly mass?: number;
  /** Keeps its velocity whatever strikes it. */
  readonly immovable?: boolean;
  /** 0 to 1, default 1. A pair uses the smaller; the bounds have 1. */
  readonly restitution?: number;
  /** Applied once a step, at its start. */
  readonly acceleration?: Vec3;
  /** k in v / (1 + k·dt), applied once a step after the acceleration. */
  readonly drag?: number;
  /** Seconds from now until it is removed. Default `Infinity`. */
  readonly lifetime?: number;
  /** Seconds from now during which it meets nothing but the bounds, rounded up to whole steps. May be `Infinity`. */
  readonly intangible?: number;
  /** How many bodies it passes through, each with a hit, before a rule may remove it. */
  readonly pierce?: number;
  /** A body that it never meets, such as its shooter, with all that is attached to that body. `null` clears it. */
  readonly ignores?: BodyId | null;
  /** Its share of the world's gravity, which may be negative. Default 1. */
  readonly gravityScale?: number;
  /** Coulomb's μ, default 0. A pair uses the larger; the bounds have 0. */
  readonly friction?: number;
  /** No hit leaves it faster. Default `Infinity`. */
  readonly maxSpeed?: number;
  /** A direction in its frame. It blocks only where its outward normal has a share of that. `null` clears it. */
  readonly oneWay?: Vec3 | null;
  /** Radians a second about its position, in world axes. Contacts do not change it. */
  readonly angularVelocity?: Vec3;
}

export interface BodyInit extends BodyProperties {
  readonly position: Vec3;
  readonly velocity?: Vec3;
  readonly orientation?: Quat;
  readonly shapes: readonly Shape[];
  /** Fixes it to that body, in the pose given here in world space. */
  readonly attachedTo?: BodyId | null;
  /** If it would overlap anything that it bounces off, it is not added, and is reported as removed (`blocked`). */
  readonly onlyIfClear?: boolean;
}

/** The properties that a `BodyState` leaves out while they have their defaults. */
export type SparseProperty = 'gravityScale' | 'friction' | 'maxSpeed' | 'oneWay' | 'angularVelocity';

/** A body as it is now, with the defaults filled in. */
export interface BodyState
  extends Required<Omit<BodyInit, 'onlyIfClear' | SparseProperty>>, Pick<BodyInit, SparseProperty> {
  readonly id: BodyId;
  /** A `turnTo` that is under way, with the seconds that are left. */
  readonly turningTo?: { readonly orientation: Quat; readonly seconds: number };
  readonly asleep?: boolean;
}

/** `parent`: the body that it was attached to went. */
export type RemovalCause = 'rule' | 'lifetime' | 'blocked' | 'parent';

/** A body that the engine removed by itself, as it was at that instant. */
export interface Removal {
  readonly id: BodyId;
  readonly cause: RemovalCause;
  readonly time: number;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly orientation: Quat;
}
