// Browsers disagree on the last bit of Math.sin and its kin. These use only operations that IEEE 754 defines
// exactly, so they give the same bits everywhere.

const HALF_PI = Math.PI / 2;
const TWO_PI = Math.PI * 2;

// π/2 in three parts. The first two are so short that their products with a count of quarter turns are exact.
const HALF_PI_HIGH = 6746518852 / 4294967296;
const HALF_PI_MIDDLE = 4484108710 / 73786976294838206464;
const HALF_PI_LOW = 2.0222662487959506e-21;
const LARGEST_EXACT_ANGLE = 1e6;

/** 1 − x²/(n(n+1)) × (1 − x²/((n+2)(n+3)) × …): the Taylor series of cos x for n = 1, and of sin(x)/x for n = 2. */
function series(x: number, first: 1 | 2): number {
  const square = x * x;
  let sum = 1;
  for (let n = first + 16; n >= first; n -= 2) sum = 1 - (square / (n * (n + 1))) * sum;
  return sum;
}

/** The sine of an angle that is first advanced by whole quarter turns. */
function advancedSine(angle: number, advance: 0 | 1): number {
  // Folding a huge angle costs less than the spacing of doubles at that size.
  const folded = Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % TWO_PI : angle;
  const quarters = Math.round(folded / HALF_PI);
  const rest = folded - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
  const quadrant = (quarters + advance) & 3;
  const value = quadrant & 1 ? series(rest, 1) : rest * series(rest, 2);
  return quadrant & 2 ? -value : value;
}

export function sin(angle: number): number {
  return advancedSine(angle, 0);
}

export function cos(angle: number): number {
  return advancedSine(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** The arctangent of a slope from 0 to 1. */
function atanOfUnitSlope(slope: number): number {
  // Above tan(π/8), measure from the diagonal instead, where the series converges as fast.
  const fromDiagonal = slope > Math.SQRT2 - 1;
  const x = fromDiagonal ? (slope - 1) / (slope + 1) : slope;
  const square = x * x;
  let sum = 0;
  for (let n = 41; n >= 1; n -= 2) sum = 1 / n - square * sum;
  return fromDiagonal ? Math.PI / 4 + x * sum : x * sum;
}

function hasMinusSign(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** The angle of (x, y) from +x, from −π to π. Zeros and infinities are treated as by `Math.atan2`. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  let angle: number;
  if (rise === run) angle = rise === 0 ? 0 : Math.PI / 4;
  else angle = rise < run ? atanOfUnitSlope(rise / run) : HALF_PI - atanOfUnitSlope(run / rise);
  if (hasMinusSign(x)) angle = Math.PI - angle;
  return hasMinusSign(y) ? -angle : angle;
}

export function atan(slope: number): number {
  return atan2(slope, 1);
}

/** NaN outside −1 to 1: clamp a dot product first. */
export function asin(value: number): number {
  return atan2(value, Math.sqrt((1 - value) * (1 + value)));
}

/** NaN outside −1 to 1: clamp a dot product first. */
export function acos(value: number): number {
  return atan2(Math.sqrt((1 - value) * (1 + value)), value);
}

/** The same direction as an angle from −π to π. */
export function wrap(angle: number): number {
  const rest = angle % TWO_PI;
  return rest > Math.PI ? rest - TWO_PI : rest < -Math.PI ? rest + TWO_PI : rest;
}
