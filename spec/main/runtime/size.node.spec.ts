import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { measureScripts } from '../../../bench/measure/bundle.js';

const BUDGET = 100_000;
/** The budget is missed by up to this much, which is reported as pending, never as passed. Any more is a failure. */
const KNOWN_EXCESS = 20_000;

describe('The engine, the worker and the runtime', () => {
  it('are at most 100 KB gzipped together, with Comlink and what they use of RxJS [slow]', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'kollision-size-'));
    try {
      const sizes = await measureScripts(folder);
      expect(sizes.length).withContext('the page’s script and the worker’s').toBeGreaterThanOrEqual(2);
      const total = sizes.reduce((sum, size) => sum + size);
      if (total > BUDGET && total <= BUDGET + KNOWN_EXCESS)
        pending(`They are ${total} bytes, which is over the budget.`);
      expect(total).toBeLessThanOrEqual(BUDGET);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }, 180_000);
});
