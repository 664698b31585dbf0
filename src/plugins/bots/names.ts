import type { Body, Look, Shape, Vec3 } from 'kollision';
import type { Damageable } from '../combat/index.js';

export interface Gun {
  /** A key of the table `weapons`. */
  readonly weapon: string;
  /** Seconds between bursts. */
  readonly every: number;
  /** Shots in a burst (default 1), and the seconds between them. */
  readonly burst?: number;
  readonly gap?: number;
  /** Each shot leaves at each of these angles from the lead point. Default `[0]`. */
  readonly fan?: readonly number[];
  /** Multiply the weapon's damage and speed. */
  readonly power: number;
  readonly pace: number;
}

/** A dash at the player, during which the bot does not look where it is going. */
export interface Charge {
  /** Seconds between dashes, and how long one lasts. */
  readonly every: number;
  readonly seconds: number;
  readonly speed: number;
  /** It aims to pass at this distance. Default 0. */
  readonly miss?: number;
}

/** A row of the table `bots`. Speeds and distances are for the Arena, and are scaled for Deep Space. */
export interface BotType {
  readonly label: string;
  readonly shapes: readonly Shape[];
  readonly look: Look;
  readonly mass: number;
  readonly hull: number;
  readonly speed: number;
  readonly acceleration: number;
  /** Radians a second. */
  readonly turnRate: number;
  /** It circles the player at this distance. */
  readonly distance: number;
  /** Multiplies the damage that it deals by ramming. Default 1. */
  readonly ramming?: number;
  readonly guns?: readonly Gun[];
  readonly charge?: Charge;
  /** It launches a bot of this type every so often, up to `max` at a time. */
  readonly brood?: { readonly type: string; readonly every: number; readonly max: number };
  readonly points: number;
  /** What it takes of a wave's budget. A rammer has 1. */
  readonly threat: number;
  readonly firstWave: number;
  /** Bosses take turns in every fifth wave. */
  readonly boss?: boolean;
}

export interface BotOrder {
  readonly type: string;
  /** Default: a clear place, far from the player. */
  readonly position?: Vec3;
  /** Multiplies its hull and the damage that it deals. Default 1. */
  readonly strength?: number;
}

export interface BotData extends Damageable {
  type: string;
  boss: boolean;
  strength: number;
  /** `aiming` is the moment's warning before a charge. */
  state: 'stalking' | 'aiming' | 'charging';
}

declare module 'kollision' {
  interface Kinds {
    bot: BotData;
  }
  interface Tables {
    bots: BotType;
  }
  interface Services {
    /** `spawn` gives undefined if there is no room. */
    bots: { spawn(order: BotOrder): Body<'bot'> | undefined };
  }
}
