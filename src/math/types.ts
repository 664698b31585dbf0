/** A point or a direction. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rotation, as a unit quaternion. */
export interface Quat {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

/** A vector; leave `z` out for one in the plane. */
export function vec3(x: number, y: number, z: number = 0): Vec3 {
  return { x, y, z };
}
