import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type, arch } from 'node:os';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { chart } from './chart.js';
import type { Figures } from './figures.js';
import { tables } from './tables.js';

const BEGIN = '<!-- begin: written by `npm run bench -- --write-docs` -->';
const END = '<!-- end -->';
const CHART = 'images/performance.svg';

function circumstances(): string {
  const manifest = (path: string): Record<string, Record<string, string>> =>
    JSON.parse(readFileSync(join(import.meta.dirname, path), 'utf8')) as Record<string, Record<string, string>>;
  const { phaser } = manifest('../../package.json').devDependencies;
  const peers = Object.entries({ ...manifest('../package.json').dependencies, phaser }).map((entry) => entry.join(' '));
  const machine = `${cpus()[0].model.trim()} (${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB)`;
  return `From one run on ${machine}, ${type()} ${arch()}, Node ${process.versions.node}, with ${peers.join(', ')}.`;
}

/** Replaces the marked part of performance.md in that folder, and its chart. The rest of the page stays. */
export async function writeDocs(figures: Figures, folder: string): Promise<void> {
  const path = join(folder, 'performance.md');
  const page = readFileSync(path, 'utf8');
  const from = page.indexOf(BEGIN);
  const to = page.indexOf(END, from);
  if (from < 0 || to < 0) throw new Error(`${path} must have the lines ${BEGIN} and ${END}`);
  const picture = `![The median step of each engine in each workload](${CHART})`;
  const text = [page.slice(0, from) + BEGIN, circumstances(), picture, tables(figures) + page.slice(to)].join('\n\n');
  mkdirSync(dirname(join(folder, CHART)), { recursive: true });
  writeFileSync(join(folder, CHART), chart(figures.trials));
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), parser: 'markdown' }));
}
