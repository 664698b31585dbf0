import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Tally {
  readonly passed: number;
  readonly failed: number;
}

export interface Stage {
  readonly title: string;
  /** An npm script, then its arguments. */
  readonly script: readonly string[];
  /** Whether its failure makes the later stages pointless. */
  readonly gate?: boolean;
}

/** Hands this process's counts to the `runStages` that started it, if one did. */
export function reportTally(tally: Tally): void {
  if (process.env.TALLY_FILE) writeFileSync(process.env.TALLY_FILE, JSON.stringify(tally));
}

/** A stage that reports no counts is one check. One that exits with an error has at least one failure. */
function runStage({ script: [name, ...args] }: Stage): Tally {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Start this through its npm script.');
  const folder = mkdtempSync(join(tmpdir(), 'kollision-tally-'));
  const file = join(folder, 'tally.json');
  const { status } = spawnSync(process.execPath, [npm, 'run', '--silent', name, '--', ...args], {
    env: { ...process.env, TALLY_FILE: file },
    stdio: 'inherit',
  });
  const succeeded = status === 0;
  const { passed, failed }: Tally = existsSync(file)
    ? JSON.parse(readFileSync(file, 'utf8'))
    : { passed: succeeded ? 1 : 0, failed: 0 };
  rmSync(folder, { recursive: true });
  return { passed, failed: succeeded ? failed : Math.max(failed, 1) };
}

/** Runs the stages in order and ends with a summary whose last line is `N passed, N failed`. */
export function runStages(stages: readonly Stage[]): boolean {
  const summary: string[] = [];
  const total = { passed: 0, failed: 0 };
  for (const stage of stages) {
    console.log(`\n=== ${stage.title}`);
    const start = performance.now();
    const { passed, failed } = runStage(stage);
    const seconds = Math.round((performance.now() - start) / 1000);
    total.passed += passed;
    total.failed += failed;
    summary.push(`${failed > 0 ? 'FAIL' : 'ok  '} ${stage.title} (${passed} of ${passed + failed}, ${seconds} s)`);
    if (failed > 0 && stage.gate) break;
  }
  console.log(`\n${summary.join('\n')}\n${total.passed} passed, ${total.failed} failed`);
  reportTally(total);
  return total.failed === 0;
}
