export interface Timing {
  readonly medianMs: number;
  readonly p99Ms: number;
}

export interface Spread {
  readonly median: number;
  readonly least: number;
  readonly most: number;
}

/** The ratio in each round, then the median and the range of those. */
export function ratios(numerators: readonly number[], denominators: readonly number[]): Spread {
  const each = numerators.map((value, round) => value / denominators[round]);
  return { median: median(each), least: Math.min(...each), most: Math.max(...each) };
}

/** By nearest rank, so it is a value that was measured. */
function percentile(values: ArrayLike<number>, percent: number): number {
  return Float64Array.from(values).sort()[Math.ceil((percent * values.length) / 100) - 1];
}

export const median = (values: ArrayLike<number>): number => percentile(values, 50);

export function summarise(milliseconds: ArrayLike<number>): Timing {
  return { medianMs: median(milliseconds), p99Ms: percentile(milliseconds, 99) };
}
