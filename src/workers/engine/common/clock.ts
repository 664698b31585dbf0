/** Times that differ by this share are one instant: a contact computed just past a step's end still falls in it. */
export const TIME_FUZZ = 64 * Number.EPSILON;
/** For hot code: in a branch that has never run, the global `Infinity` makes the other branch allocate its number. */
export const NEVER = Infinity;
/** A span that stands for an endless one, and still gives 0 when a speed of 0 is multiplied by it. */
export const FOR_EVER = 1e200;

/** Times are passed in records: a number handed to a call that is not inlined is allocated. */
export class Clock {
  // A field that starts as a whole number changes its layout later, which throws away all code compiled by then.
  now = NaN;
  stepStart = NaN;
  stepEnd = NaN;
  /** Acceleration and drag have been applied up to here, which is ahead of `now` after a step that stopped early. */
  forcedUntil = NaN;

  constructor() {
    this.now = this.stepStart = this.stepEnd = this.forcedUntil = 0;
  }
}

/** A stretch of world time. It is a record for the same reason. */
export class Span {
  from = NaN;
  until = NaN;
}
