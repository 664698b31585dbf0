import type { ChildProcessWithoutNullStreams } from 'node:child_process';

/** The first text that a process prints and the pattern matches. Rejects with all it printed if it ends first. */
export function firstMatch(child: ChildProcessWithoutNullStreams, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let printed = '';
    const read = (chunk: Buffer) => {
      const match = pattern.exec((printed += chunk.toString()));
      if (match) resolve(match[0]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('exit', () => reject(new Error(`${child.spawnfile} ended early:\n${printed}`)));
  });
}
