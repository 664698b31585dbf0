/** Overlaps of up to this share of the coordinates are round-off. */
export const ROUND_OFF = 64 * Number.EPSILON;
/** An approach of up to this share of the speeds is round-off. */
export const DRIFT = 16 * Number.EPSILON;
