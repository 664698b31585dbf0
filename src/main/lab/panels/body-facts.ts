import { vec } from 'kollision';
import type { SceneBody } from '../../../scene/index.js';
import type { Prediction } from '../bench/prediction.js';
import type { Run } from '../bench/run.js';
import { precise, short } from '../format.js';

/** What the run knows of a body, beyond what the scene says. */
export function factsOf(run: Run, { id }: SceneBody, prediction: Prediction | undefined): Record<string, string> {
  if (!run.place(id)) return { State: 'removed' };
  const meetings = prediction?.hits.map(({ time, other }) => `${other ?? 'the bounds'} at ${precise(time)} s`);
  return {
    Speed: `${short(vec.length(run.velocity(id)))} m/s`,
    'Will meet': meetings ? meetings.join('\n') || 'nothing' : '…',
  };
}
