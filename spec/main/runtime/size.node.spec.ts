import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import webpack, { type Configuration, type Stats } from 'webpack';
import { compilation } from '../../../webpack.config.js';

describe('The engine, the worker and the runtime', () => {
  it('are at most 60 KB gzipped together, with Comlink and what they use of RxJS', async () => {
    const path = mkdtempSync(join(tmpdir(), 'kollision-size-'));
    try {
      const stats = await promisify<Configuration, Stats | undefined>(webpack)({
        ...compilation({ development: false }),
        mode: 'production',
        entry: './src/index.ts',
        output: { path, library: 'kollision' },
      });
      expect(stats?.toJson().errors).toEqual([]);
      const scripts = readdirSync(path).filter((file) => file.endsWith('.js'));
      const sizes = scripts.map((file) => gzipSync(readFileSync(join(path, file))).length);
      expect(sizes.length).withContext('the page’s script and the worker’s').toBeGreaterThanOrEqual(2);
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(60_000);
    } finally {
      rmSync(path, { recursive: true });
    }
  }, 180_000);
});
