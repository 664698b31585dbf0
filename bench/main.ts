// npm run bench: see HELP in options.ts, and docs/performance.md for the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { command } from '../scripts/lib/command.js';
import { jobsFor } from './jobs.js';
import { HELP, parseOptions, type Options } from './options.js';
import { writeDocs } from './report/docs.js';
import type { Figures } from './report/figures.js';
import { tables } from './report/tables.js';

/** One at a time, so that none disturbs another. A failure is reported, and the rest still run. */
async function bench(options: Options, scratch: string): Promise<boolean> {
  const jobs = jobsFor(options, scratch);
  if (jobs.length === 0) throw new Error('None of those engines takes part in those measurements.');
  const figures: Figures = { trials: [], tunnelling: [] };
  let whole = true;
  for (const [index, job] of jobs.entries()) {
    const printed = figures.trials.length;
    if (!options.json) process.stderr.write(`[${index + 1}/${jobs.length}] ${job.label} … `);
    try {
      const outcome = (await job.run(figures)) ?? 'done';
      if (!options.json) console.error(outcome);
    } catch (error) {
      console.error(`${job.label} failed: ${error instanceof Error ? error.message : String(error)}`);
      whole = false;
    }
    for (const { workload, engine, medianMs, p99Ms } of options.json ? figures.trials.slice(printed) : []) {
      console.log(JSON.stringify({ workload, engine, medianMs, p99Ms }));
    }
  }
  if (!options.json) process.stdout.write(`\n${tables(figures)}`);
  if (options.writeDocs && !whole) throw new Error('The run was not whole, so docs/performance.md stays as it was.');
  if (options.writeDocs) await writeDocs(figures, join(import.meta.dirname, '../docs'));
  return whole;
}

await command(async () => {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) return process.stdout.write(HELP) || true;
  const scratch = mkdtempSync(join(tmpdir(), 'kollision-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  process.on('SIGINT', () => process.exit(130));
  return bench(options, scratch);
});
