import { spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../lib/command.js';

export type Source = 'npm pack' | 'a git URL';

// Under `npm run`, these variables would point npm, git and the tools on PATH back at the checkout.
const NEUTRAL_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|GIT_|INIT_CWD)/.test(name),
  ),
);

/** Gives the command's output, or throws with it. */
function run(folder: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    env: NEUTRAL_ENV,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed:\n${error ?? stdout + stderr}`);
  return stdout;
}

function npm(folder: string, ...args: string[]): string {
  if (!process.env.npm_execpath) throw new Error('Start this through its npm script.');
  return run(folder, process.execPath, process.env.npm_execpath, ...args);
}

function packInto(folder: string): string {
  npm(ROOT, 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the working tree, so that what is not yet committed is checked too. */
function commitInto(folder: string): string {
  cpSync(ROOT, folder, {
    recursive: true,
    filter: (path) => !['.git', 'node_modules', 'dist'].includes(basename(path)),
  });
  const settings = ['user.name=check', 'user.email=check@example.invalid', 'commit.gpgsign=false'];
  const git = (...args: string[]): string => run(folder, 'git', ...settings.flatMap((pair) => ['-c', pair]), ...args);
  git('init');
  git('add', '--all');
  git('commit', '--no-verify', '--message', 'The working tree');
  return `git+${pathToFileURL(folder).href}`;
}

/** Somebody's own project, in a temporary folder. It borrows only tools from the checkout, and no module. */
export class ConsumerProject {
  readonly #scratch = realpathSync(mkdtempSync(join(tmpdir(), 'kollision-consumer-')));
  readonly folder: string = join(this.#scratch, 'project');

  /** With RxJS, but without the optional Phaser. */
  installFrom(source: Source): void {
    const origin = join(this.#scratch, 'origin');
    mkdirSync(origin);
    cpSync(join(import.meta.dirname, 'consumer'), this.folder, { recursive: true });
    writeFileSync(join(this.folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    this.#install(
      source === 'npm pack' ? packInto(origin) : commitInto(origin),
      `rxjs@${manifest.devDependencies.rxjs}`,
    );
  }

  installPhaser(version: string = manifest.devDependencies.phaser): void {
    this.#install(`phaser@${version}`);
  }

  /** Copies the platformer in, as a Vite project's page, and gives its folder. */
  addPlatformer(): string {
    for (const part of ['page', 'platformer'])
      cpSync(join(ROOT, 'examples', part), join(this.folder, part), { recursive: true });
    const folder = join(this.folder, 'platformer');
    const page = readFileSync(join(folder, 'platformer.html'), 'utf8');
    writeFileSync(
      join(folder, 'index.html'),
      page.replace('</body>', '<script type="module" src="./main.ts"></script>$&'),
    );
    return folder;
  }

  /** Writes the first example of a page of the manual to a file. */
  addExample(page: string, file: string): void {
    const [, code] = readFileSync(join(ROOT, 'docs', page), 'utf8').split(/^```.*$/m);
    writeFileSync(join(this.folder, file), code);
  }

  node(...args: string[]): string {
    return run(this.folder, process.execPath, ...args);
  }

  kollision(...args: string[]): string {
    return npm(this.folder, 'exec', '--no', '--', 'kollision', ...args);
  }

  tsc(...args: string[]): string {
    return this.node(join(ROOT, 'node_modules/typescript/bin/tsc'), ...args);
  }

  remove(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  #install(...packages: string[]): void {
    npm(this.folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
  }
}
