// Installs the dependencies of a folder (the project's own by default) unless they match its package.json.
// It needs nothing but Node, and keeps stdout clean for the command that follows.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = join(import.meta.dirname, '..', process.argv[2] ?? '.');

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(folder, path), 'utf8'));

/** @param {string} name */
function isInstalled(name) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(join(folder, manifest)) && readJson(manifest).version === locked[`node_modules/${name}`]?.version;
}

const { dependencies, devDependencies } = readJson('package.json');
const locked = readJson('package-lock.json').packages;

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error(`Installing the dependencies in ${folder}`);
  // Without scripts, because `prepare` would build the package, which nothing in a checkout needs.
  const install = spawnSync('npm ci --include=dev --ignore-scripts --loglevel=error', {
    cwd: folder,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  process.exitCode = install.status ?? 1;
}
