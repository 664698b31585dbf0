import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const COMMAND = ['--import', 'tsx', 'src/cli/main.ts'];

/** Runs the command with a cap on its heap and on its time. A process that passes either has no status. */
export function kollision(args: readonly string[], input?: string | Uint8Array) {
  const options = { encoding: 'utf8', input, timeout: 120_000, maxBuffer: 2 ** 28 } as const;
  const run = spawnSync(process.execPath, ['--max-old-space-size=768', ...COMMAND, ...args], options);
  const { status, stdout, stderr } = run;
  const results = () =>
    stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, results };
}

/** Call inside `describe`. Gives a function that saves a file for one spec, and returns its path. */
export function useFiles(): (name: string, content: string | Uint8Array) => string {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'kollision-cli-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
