import { join } from 'node:path';

export const ROOT: string = join(import.meta.dirname, '../..');

/** Runs a script's body, which tells whether it succeeded. An error is shown as its message, without a stack. */
export async function command(body: () => boolean | Promise<boolean>): Promise<void> {
  try {
    process.exitCode = (await body()) ? 0 : 1;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
