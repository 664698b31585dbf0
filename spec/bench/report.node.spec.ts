import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseOptions } from '../../bench/options.js';
import { writeDocs } from '../../bench/report/docs.js';
import type { Figures } from '../../bench/report/figures.js';
import { tables } from '../../bench/report/tables.js';

function figures(workload: string, medians: Record<string, number>): Figures {
  const rest = { steps: 100, energyDrift: 0, deepestOverlap: 0, escaped: 0, spentPerStep: 0 };
  const trials = Object.entries(medians).map(([engine, ms]) => ({
    workload,
    engine,
    medianMs: ms,
    p99Ms: ms,
    ...rest,
  }));
  return { trials, tunnelling: [] };
}

describe("the benchmarks' report", () => {
  it('compares with the fastest peer, and says when that wins', () => {
    const standing = (medians: Record<string, number>) => tables(figures('gas-10k', medians)).replace(/ +/g, ' ');
    expect(standing({ kollision: 2, rapier: 40, jolt: 24 })).toContain('| gas-10k | 2 | jolt | 24 | 12 | 10: met |');
    expect(standing({ kollision: 2, rapier: 18, jolt: 24 })).toContain('| rapier | 18 | 9 | 10: **missed** |');
    expect(standing({ kollision: 2, rapier: 1 })).toContain('rapier wins');
  });

  it('replaces the figures and the chart in the docs, and keeps the rest of the page', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'kollision-docs-'));
    const read = (name: string) => readFileSync(join(folder, name), 'utf8');
    const method = () => read('performance.md').slice(read('performance.md').indexOf('<!-- end -->'));
    try {
      copyFileSync('docs/performance.md', join(folder, 'performance.md'));
      const before = method();
      await writeDocs(figures('battle', { kollision: 1.23, jolt: 7.89 }), folder);
      await writeDocs(figures('battle', { kollision: 4.56, jolt: 7.89 }), folder);
      for (const name of ['performance.md', 'images/performance.svg']) {
        expect(read(name)).toContain('4.56');
        expect(read(name)).not.toContain('1.23 ');
      }
      expect(method()).toBe(before);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it('refuses unknown names, and docs from part of a run', () => {
    expect(parseOptions(['--engine', 'kollision,jolt', 'battle']).engines).toEqual(['kollision', 'jolt']);
    expect(() => parseOptions(['batle'])).toThrowError(/did you mean "battle"/);
    expect(() => parseOptions(['--json', 'size'])).toThrowError(/no workload "size"/);
    expect(() => parseOptions(['--write-docs', 'battle'])).toThrowError(/one whole run/);
  });
});
