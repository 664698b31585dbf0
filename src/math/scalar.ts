/** The number from `min` to `max` that is nearest to `value`. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Exactly `from` at t = 0, exactly `to` at t = 1, and on the line through them elsewhere. */
export function lerp(from: number, to: number, t: number): number {
  return t === 1 ? to : from + (to - from) * t;
}
