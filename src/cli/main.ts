#!/usr/bin/env node
import { HELP, UsageError, parseCommand } from './arguments.js';
import { Output } from './output.js';
import { packageVersion } from './version.js';

const EXIT = { done: 0, failed: 1, badUsage: 2 } as const;

async function main(args: string[]): Promise<number> {
  const command = parseCommand(args);
  const output = new Output(process.stdout);
  if (command.name !== 'simulate') {
    await output.write([command.name === 'help' ? HELP : `${packageVersion()}\n`]);
    return EXIT.done;
  }
  // Loaded late, so that help and mistakes in the flags do not wait for the engine.
  const { simulateFile } = await import('./simulate.js');
  let status: number = EXIT.done;
  for (const file of command.files) {
    const { failed, line } = await simulateFile(file, command.overrides);
    if (failed) status = EXIT.failed;
    await output.write(line);
    if (output.closed) break;
  }
  return status;
}

// Setting the code, and not calling `process.exit`, lets a pipe take all that was written.
try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const misused = error instanceof UsageError;
  console.error(`kollision: ${error instanceof Error ? error.message : String(error)}`);
  if (misused) console.error('Run "kollision --help" for the usage.');
  process.exitCode = misused ? EXIT.badUsage : EXIT.failed;
}
