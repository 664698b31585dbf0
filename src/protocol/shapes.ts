/** A point or a direction. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rotation. The engine normalises the ones it is given. */
export interface Quat {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

export interface SphereShape {
  readonly type: 'sphere';
  readonly radius: number;
  readonly offset?: Vec3;
}

export interface BoxShape {
  readonly type: 'box';
  /** Whole edge lengths, along the body's own axes. */
  readonly size: Vec3;
  readonly offset?: Vec3;
}

export interface PointShape {
  readonly type: 'point';
  readonly offset?: Vec3;
}

/** A hit object. Its `offset` is in the body's frame, and it turns with the body. */
export type Shape = SphereShape | BoxShape | PointShape;

export const ORIGIN: Vec3 = Object.freeze({ x: 0, y: 0, z: 0 });
export const UNTURNED: Quat = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });
