/** Times that differ by this share are one instant: a contact computed just past a step's end still falls in it. */
export const TIME_FUZZ = 64 * Number.EPSILON;

/** Shared, so that times need not be passed along: a number handed to a call that is not inlined is allocated. */
export class Clock {
  now = 0;
  stepStart = 0;
  stepEnd = 0;
  /** Acceleration and drag have been applied up to here, which is ahead of `now` after a step that stopped early. */
  forcedUntil = 0;
}
