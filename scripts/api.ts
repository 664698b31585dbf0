// npm run check:api compares the package's public API with the reports in api/. npm run update:api rewrites them.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import manifest from '../package.json' with { type: 'json' };
import { apiReports } from './lib/api-report.js';
import { command, ROOT } from './lib/command.js';

const COMMITTED = join(ROOT, 'api');
const CURRENT = join(ROOT, 'dist/api');

function writeReports(folder: string): void {
  const entries = Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === 'string' ? [] : [{ name: posix.join(manifest.name, path), types: join(ROOT, target.types) }],
  );
  const reports = apiReports(entries);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  entries.forEach(({ name }, index) => writeFileSync(join(folder, `${posix.basename(name)}.md`), reports[index]));
}

function contents(folder: string): string {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  return files.map((file) => file + readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n')).join('');
}

await command(() => {
  const { values } = parseArgs({ options: { update: { type: 'boolean', default: false } } });
  if (spawnSync('npm run --silent build:package', { shell: true, stdio: 'inherit' }).status !== 0) return false;
  writeReports(values.update ? COMMITTED : CURRENT);
  if (values.update || contents(COMMITTED) === contents(CURRENT)) return true;
  spawnSync('git', ['--no-pager', 'diff', '--no-index', COMMITTED, CURRENT], { stdio: 'inherit' });
  throw new Error('The public API differs from the reports in api/. If that is meant, run `npm run update:api`.');
});
