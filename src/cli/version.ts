import { createRequire } from 'node:module';

/** A package can name itself, wherever this file ends up in it. */
export function packageVersion(): string {
  return (createRequire(import.meta.url)('kollision/package.json') as { version: string }).version;
}
