import { OURS } from '../engines.js';
import { ratios, type Spread } from '../measure/statistics.js';
import type { TrialRow } from './figures.js';

export interface Standing {
  readonly ours: TrialRow;
  readonly peer: TrialRow;
  /** Of the peer's median step to ours, round by round. */
  readonly ratio: Spread;
}

/** For each workload with a peer in it, how Kollision does against the peer that it leads by least. */
export function standings(trials: readonly TrialRow[]): Standing[] {
  return trials
    .filter(({ engine }) => engine === OURS)
    .flatMap((ours) =>
      trials
        .filter((trial) => trial.workload === ours.workload && trial !== ours)
        .map((peer) => ({ ours, peer, ratio: ratios(peer.roundsMs, ours.roundsMs) }))
        .sort((a, b) => a.ratio.median - b.ratio.median)
        .slice(0, 1),
    );
}
