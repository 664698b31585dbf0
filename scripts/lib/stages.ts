import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, type Writable } from 'node:stream';

export interface Tally {
  readonly passed: number;
  readonly failed: number;
}

export interface Stage {
  readonly title: string;
  /** An npm script, then its arguments. */
  readonly script: readonly string[];
  /** Whether its failure makes it pointless to start more stages. */
  readonly gate?: boolean;
  /** Whether it waits for the earlier stages to end, and the later ones wait for it. */
  readonly alone?: boolean;
}

interface Outcome extends Tally {
  readonly seconds: number;
}

/** A stage whose turn to print has not come must not be held up by a full pipe. */
const HELD_OUTPUT_BYTES = 2 ** 28;

/** Hands this process's counts to the `runStages` that started it, if one did. */
export function reportTally(tally: Tally): void {
  if (process.env.TALLY_FILE) writeFileSync(process.env.TALLY_FILE, JSON.stringify(tally));
}

/** A stage that reports no counts is one check. One that exits with an error has at least one failure. */
async function runStage({ script: [name, ...args] }: Stage, output: Writable): Promise<Outcome> {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Start this through its npm script.');
  const folder = mkdtempSync(join(tmpdir(), 'kollision-tally-'));
  const file = join(folder, 'tally.json');
  const start = performance.now();
  const child = spawn(process.execPath, [npm, 'run', '--silent', name, '--', ...args], {
    env: { ...process.env, TALLY_FILE: file },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  for (const stream of [child.stdout, child.stderr]) stream.pipe(output, { end: false });
  const [status] = await once(child, 'close');
  output.end();
  const succeeded = status === 0;
  const { passed, failed }: Tally = existsSync(file)
    ? JSON.parse(readFileSync(file, 'utf8'))
    : { passed: succeeded ? 1 : 0, failed: 0 };
  rmSync(folder, { recursive: true });
  const seconds = Math.round((performance.now() - start) / 1000);
  return { passed, failed: succeeded ? failed : Math.max(failed, 1), seconds };
}

async function print({ title }: Stage, output: PassThrough): Promise<void> {
  console.log(`\n=== ${title}`);
  for await (const chunk of output) process.stdout.write(chunk);
}

function summarise(outcomes: ReadonlyMap<Stage, Outcome>, stages: readonly Stage[]): boolean {
  const total = { passed: 0, failed: 0 };
  console.log();
  for (const stage of stages) {
    const outcome = outcomes.get(stage);
    if (!outcome) continue;
    const { passed, failed, seconds } = outcome;
    total.passed += passed;
    total.failed += failed;
    console.log(`${failed > 0 ? 'FAIL' : 'ok  '} ${stage.title} (${passed} of ${passed + failed}, ${seconds} s)`);
  }
  console.log(`In all, ${Math.round(process.uptime())} s`);
  console.log(`${total.passed} passed, ${total.failed} failed`);
  reportTally(total);
  return total.failed === 0;
}

/**
 * Starts the stages in order, up to `lanes` at a time, and prints their output one stage after another.
 * It ends with a summary whose last line is `N passed, N failed`.
 */
export async function runStages(stages: readonly Stage[], lanes: number = availableParallelism()): Promise<boolean> {
  const outcomes = new Map<Stage, Outcome>();
  const running = new Set<Promise<unknown>>();
  let printed = Promise.resolve();
  for (const [index, stage] of stages.entries()) {
    const room = stage.alone || stages[index - 1]?.alone ? 1 : lanes;
    while (running.size >= room) await Promise.race(running);
    if ([...outcomes].some(([{ gate }, { failed }]) => gate && failed > 0)) break;
    const output = new PassThrough({ highWaterMark: HELD_OUTPUT_BYTES });
    printed = printed.then(() => print(stage, output));
    const run: Promise<unknown> = runStage(stage, output).then((outcome) => {
      outcomes.set(stage, outcome);
      running.delete(run);
    });
    running.add(run);
  }
  await Promise.all([...running, printed]);
  return summarise(outcomes, stages);
}
