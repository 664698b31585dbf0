import { join } from 'node:path';
import { OURS } from './engines.js';
import { bundleEngine, measureSizes } from './measure/bundle.js';
import type { Order } from './measure/child.js';
import { isolated } from './measure/isolated.js';
import type { Trial } from './measure/timing.js';
import type { Options } from './options.js';
import type { Figures } from './report/figures.js';
import { figure } from './report/format.js';
import { WORKLOADS } from './workloads/index.js';

export interface Job {
  readonly label: string;
  /** Adds to the figures, and may return a few words on the result. */
  run(figures: Figures): Promise<string> | Promise<void>;
}

/** The measurements that the options ask for. `scratch` is a folder for their bundles. */
export function jobsFor({ names, engines, scale, rounds, profiles }: Options, scratch: string): Job[] {
  let bundling: Promise<string> | undefined;
  const order = async (engine: string, workload?: string): Promise<Order> => {
    const bundle = engine === OURS ? await (bundling ??= bundleEngine(join(scratch, 'engine'))) : '';
    return { engine, bundle, workload, scale };
  };

  const jobs: Job[] = [];
  const add = (name: string, engine: string, run: Job['run']): void => {
    if (names.includes(name) && engines.includes(engine)) jobs.push({ label: `${name}, ${engine}`, run });
  };
  for (const { name: workload, peers } of WORKLOADS) {
    // A busy machine only ever adds time, so each engine counts with its best round.
    const best = new Map<string, Trial>();
    for (let round = 1; round <= rounds; round++) {
      for (const engine of [OURS, ...peers]) {
        add(workload, engine, async ({ trials }) => {
          const trial = await isolated('time', await order(engine, workload), profiles);
          const earlier = best.get(engine) ?? trial;
          const better = earlier.medianMs < trial.medianMs ? earlier : trial;
          best.set(engine, better);
          if (round === rounds) trials.push({ workload, engine, ...better });
          return `${figure(trial.medianMs)} ms`;
        });
      }
    }
  }
  for (const engine of engines) {
    add('tunnelling', engine, async ({ tunnelling }) => {
      tunnelling.push({ engine, shares: await isolated('tunnelling', await order(engine)) });
    });
  }
  add('memory', OURS, async (figures) => {
    figures.bytesPerBody = await isolated('bytesPerBody', await order(OURS, 'gas-100k'));
    figures.allocation = await isolated('allocation', await order(OURS, 'gas-10k'));
  });
  add('size', OURS, async (figures) => {
    figures.sizes = await measureSizes(join(scratch, 'size'));
  });
  // These two are loaded late, since they bring a browser's driver with them.
  add('main-thread', OURS, async (figures) => {
    const { measureThreads } = await import('./measure/main-thread.js');
    figures.threads = await measureThreads(join(scratch, 'threads'), scale);
  });
  add('drawing', OURS, async (figures) => {
    const { DRAWING_METHOD, measureDrawing } = await import('./drawing.js');
    figures.drawing = { method: DRAWING_METHOD, rows: await measureDrawing(profiles) };
  });
  return jobs;
}
