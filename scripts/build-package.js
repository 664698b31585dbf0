// npm run build:package -- [TSC FLAG...]: compiles the package into dist/package.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

rmSync(join(root, 'dist/package'), { recursive: true, force: true });
const { status } = spawnSync(process.execPath, [tsc, '--project', 'tsconfig.package.json', ...process.argv.slice(2)], {
  cwd: root,
  // `npm pack --json` prints its answer on stdout.
  stdio: ['ignore', process.stderr, process.stderr],
});
process.exitCode = status ?? 1;
