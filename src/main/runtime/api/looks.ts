import type { Vec3 } from '../../../protocol/shapes.js';

/** 0xRRGGBB. */
export type Color = number;

export interface Face {
  /** Three or more indices into `vertices`: a flat convex polygon, anticlockwise when seen from outside. */
  readonly corners: readonly number[];
  /** Default: the look's `color`. */
  readonly color?: Color;
  /** Shines by itself instead of being lit. */
  readonly glow?: boolean;
}

/** A flat-shaded model in the body's frame: nose +x, left +y, top +z. Share one object among bodies. */
export interface Model {
  readonly vertices: readonly (readonly [x: number, y: number, z: number])[];
  readonly faces: readonly Face[];
}

export interface Trail {
  readonly color: Color;
  /** Where it starts, in the body's frame. Default: the body's centre. */
  readonly from?: readonly Vec3[];
  /** In world units. */
  readonly width?: number;
  readonly seconds?: number;
}

/** How the radar shows a body. */
export interface Blip {
  readonly shape: 'dot' | 'triangle' | 'square' | 'diamond' | 'cross' | 'ring';
  /** Default: the look's `color`. */
  readonly color?: Color;
  /** Relative to the usual size. */
  readonly size?: number;
  /** Gets an arrow at the screen's edge while it is out of sight. */
  readonly threat?: boolean;
}

/** How a body is drawn. With neither `model` nor `texture`, its hit objects are drawn, in the given `style`. */
export interface Look {
  readonly model?: Model;
  /** The key of a Phaser texture, drawn facing the camera at the size of the hit objects. */
  readonly texture?: string;
  /** `solid` (default) is lit; `orb` shines; `bubble` is a see-through shell; `beam` is a line through its points. */
  readonly style?: 'solid' | 'orb' | 'bubble' | 'beam';
  readonly color?: Color;
  /** Mixed into every face, for a flash or a state. `null` clears it. */
  readonly tint?: Color | null;
  /** Of the model or texture; hit objects are not changed. Default 1. */
  readonly scale?: number;
  /** The strength of a halo, 0 (default) to 1. */
  readonly glow?: number;
  /** 0 to 1 (default). */
  readonly opacity?: number;
  /** Pulses, as a ship does while it cannot be hurt. */
  readonly blink?: boolean;
  /** Radians a second about its own x, y and z, for show only. */
  readonly spin?: Vec3;
  readonly trail?: Trail | null;
  /** 0 to 1 (default), such as the throttle. */
  readonly trailStrength?: number;
  /** 0 to 1, shown as a bar over the body, such as what is left of its hull. `null` clears it. */
  readonly gauge?: number | null;
  /** Without one it is not on the radar. */
  readonly blip?: Blip | null;
  /** Default true. */
  readonly visible?: boolean;
}
