import type { Growth } from '../growth/timing.js';
import type { Sizes } from '../measure/bundle.js';
import type { ThreadTimes } from '../measure/main-thread.js';
import type { Allocation } from '../measure/memory.js';
import type { Timing } from '../measure/statistics.js';
import type { Trial } from '../measure/timing.js';
import type { Tunnelling } from '../measure/tunnelling.js';

/** A case of growth that takes longer has no result. */
export const GROWTH_PATIENCE_S = 40;

export interface TrialRow extends Trial {
  readonly workload: string;
  readonly engine: string;
}

/** What one run measured. */
export interface Figures {
  readonly trials: TrialRow[];
  readonly tunnelling: (Tunnelling & { readonly engine: string })[];
  readonly growth: { readonly name: string; readonly engine: string; readonly growth: Growth | undefined }[];
  bytesPerBody?: number;
  allocation?: Allocation;
  threads?: ThreadTimes;
  sizes?: Sizes;
  drawing?: { readonly method: string; readonly rows: readonly (Timing & { readonly label: string })[] };
}
