import { readText } from '../support/files.js';

describe('The lock file', () => {
  for (const file of ['package-lock.json', 'bench/package-lock.json']) {
    it(`${file} ties nobody to one registry`, async () => {
      const { packages } = JSON.parse(await readText(file)) as { packages: Record<string, { resolved?: string }> };
      expect(Object.keys(packages).length).toBeGreaterThan(1);
      expect(Object.keys(packages).filter((name) => packages[name].resolved?.includes('://'))).toEqual([]);
    });
  }
});
