import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export interface Compiled {
  readonly engine: typeof import('../../src/engine.js');
  readonly testing: typeof import('../../src/testing/index.js');
  readonly scene: typeof import('../../src/scene/index.js');
}

export type Part = keyof Compiled;

export const PARTS: Readonly<Record<Part, string>> = {
  engine: 'src/engine.ts',
  testing: 'src/testing/index.ts',
  scene: 'src/scene/index.ts',
};

/** From a folder that `compile` has filled. */
export async function loadCompiled<P extends Part>(folder: string, part: P): Promise<Compiled[P]> {
  return (await import(pathToFileURL(join(folder, `${part}.mjs`)).href)) as Compiled[P];
}
