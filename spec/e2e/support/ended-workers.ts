// An ended worker keeps one listener for its late errors, so listeners can be counted only once it has been collected.
import type { CDPSession, Page } from 'playwright-core';

declare global {
  interface Window {
    endedWorkers: WeakRef<Worker>[];
  }
}

const MOST_COLLECTIONS = 50;

/** Runs in the page, before any worker is ended. */
export function noteEndedWorkers(): void {
  window.endedWorkers = [];
  const { terminate } = Worker.prototype;
  Worker.prototype.terminate = function () {
    window.endedWorkers.push(new WeakRef(this));
    terminate.call(this);
  };
}

/** Collects garbage until no ended worker is left. Returns how many are, if that does not happen. */
export async function collectEndedWorkers(page: Page, devtools: CDPSession): Promise<number> {
  let left = Infinity;
  for (let pass = 0; pass < MOST_COLLECTIONS && left > 0; pass++) {
    await devtools.send('HeapProfiler.collectGarbage');
    left = await page.evaluate(() => window.endedWorkers.filter((worker) => worker.deref()).length);
  }
  return left;
}
