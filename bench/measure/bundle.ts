// Our code is measured as a user's webpack build has it. Under tsx every import would be a getter.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import webpack, { type Configuration, type Stats } from 'webpack';
import { compilation } from '../../webpack.config.js';
import { PARTS, type Part } from './compiled.js';

export interface Sizes {
  readonly kollision: number;
  readonly rapier: number;
}

const RAPIER = join(import.meta.dirname, '../node_modules/@dimforge/rapier3d-simd-compat/dist/rapier.mjs');

export async function bundle(configuration: Configuration): Promise<void> {
  const build = promisify<Configuration, Stats | undefined>(webpack);
  const stats = await build({
    ...compilation({ development: false, readablePhaser: true }),
    mode: 'production',
    ...configuration,
  });
  if (stats?.hasErrors()) throw new Error(stats.toString('errors-only'));
}

function library(entry: Configuration['entry'], path: string): Configuration {
  return { entry, output: { path, module: true, library: { type: 'module' } } };
}

/** Compiles entry points of a checkout for `loadCompiled`. They are not minified, so that profiles show names. */
export async function compile(checkout: string, parts: readonly Part[], folder: string): Promise<string> {
  const entry = Object.fromEntries(parts.map((part) => [part, join(checkout, PARTS[part])]));
  await bundle({ ...library(entry, folder), optimization: { minimize: false } });
  return folder;
}

function gzipped(path: string): number {
  return gzipSync(readFileSync(path), { level: 9 }).length;
}

/** Gzipped bytes of each script: all of `kollision` with its worker, Comlink and the parts of RxJS that it uses. */
export async function measureScripts(folder: string): Promise<number[]> {
  await bundle(library('./src/index.ts', folder));
  const scripts = readdirSync(folder).filter((name) => /\.m?js$/.test(name));
  return scripts.map((name) => gzipped(join(folder, name)));
}

export async function measureSizes(folder: string): Promise<Sizes> {
  return { kollision: (await measureScripts(folder)).reduce((sum, size) => sum + size), rapier: gzipped(RAPIER) };
}
