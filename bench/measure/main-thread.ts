import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSite } from '../../spec/e2e/support/index.js';
import { bundle } from './bundle.js';
import type { GasPage, Totals } from './main-thread-page.js';

export const BROWSER_STEPS = 600;

/** Means for one step. */
export interface ThreadTimes {
  readonly mainMs: number;
  readonly workerMs: number;
  /** Calls of the subscriber: two for each hit. */
  readonly events: number;
  readonly browser: string;
}

/** Chromium's own count of the main thread's task time takes in what a script cannot see, such as unpacking a reply. */
export async function measureThreads(folder: string, scale: number): Promise<ThreadTimes> {
  await bundle({ entry: './bench/measure/main-thread-page.ts', output: { path: folder } });
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Gas</title><script src="main.js"></script>');
  const site = await startSite(folder);
  try {
    const { page, errors } = await site.open('', { everyFrame: true });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable');
    const busyMs = async (): Promise<number> => {
      const { metrics } = await devtools.send('Performance.getMetrics');
      return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
    };
    const run = (): Promise<Totals> =>
      page.evaluate((steps) => (window as unknown as GasPage).runGas(steps), BROWSER_STEPS);

    await page.evaluate((size) => (window as unknown as GasPage).startGas(size), scale);
    await run();
    const before = await busyMs();
    const { workerMs, events } = await run();
    const mainMs = (await busyMs()) - before;
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return {
      mainMs: mainMs / BROWSER_STEPS,
      workerMs: workerMs / BROWSER_STEPS,
      events: events / BROWSER_STEPS,
      browser: `Chromium ${page.context().browser()?.version()}`,
    };
  } finally {
    await site.close();
  }
}
