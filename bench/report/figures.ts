import type { Sizes } from '../measure/bundle.js';
import type { ThreadTimes } from '../measure/main-thread.js';
import type { Timing } from '../measure/statistics.js';
import type { Allocation } from '../measure/memory.js';
import type { Trial } from '../measure/timing.js';

export interface TrialRow extends Trial {
  readonly workload: string;
  readonly engine: string;
}

/** What one run measured. */
export interface Figures {
  readonly trials: TrialRow[];
  /** A share for each of `CLOSING_SPEEDS`. */
  readonly tunnelling: { readonly engine: string; readonly shares: readonly number[] }[];
  bytesPerBody?: number;
  allocation?: Allocation;
  threads?: ThreadTimes;
  sizes?: Sizes;
  drawing?: { readonly method: string; readonly rows: readonly (Timing & { readonly label: string })[] };
}
