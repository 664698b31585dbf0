import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Only there to end a spec that hangs, so it is far above what a busy machine needs. */
export const SPEC_TIMEOUT_MS = 300_000;

const SUITES = {
  node: /(?<!\.browser)\.spec\.ts$/,
  browser: /(?<!\.node)\.spec\.ts$/,
  fuzz: /\.fuzz(\.node)?\.spec\.ts$/,
  e2e: /\.e2e\.ts$/,
};

/** @typedef {keyof typeof SUITES} Suite */

/**
 * The files of a suite among these files and folders, or in the whole project if none is given.
 * @param {Suite} suite
 * @param {readonly string[]} paths
 * @returns {string[]}
 */
export function specFiles(suite, paths = []) {
  const roots = paths.length > 0 ? paths : [join(import.meta.dirname, '../../spec')];
  const files = roots.flatMap((root) => {
    if (!existsSync(root)) throw new Error(`There is no file or folder "${root}".`);
    if (!statSync(root).isDirectory()) return [resolve(root)];
    return readdirSync(root, { recursive: true, encoding: 'utf8' }).map((file) => resolve(root, file));
  });
  return [...new Set(files)].filter((file) => SUITES[suite].test(file)).sort();
}
