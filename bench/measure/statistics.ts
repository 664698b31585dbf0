export interface Timing {
  readonly medianMs: number;
  readonly p99Ms: number;
}

/** By nearest rank, so each is a time that was measured. */
export function summarise(milliseconds: ArrayLike<number>): Timing {
  const sorted = Float64Array.from(milliseconds).sort();
  const percentile = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1];
  return { medianMs: percentile(50), p99Ms: percentile(99) };
}
