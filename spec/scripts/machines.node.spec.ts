import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import karma from 'karma';
import { subset } from 'semver';
import { ROOT } from '../../scripts/lib/command.js';
import { firstMatch } from '../e2e/runtime/first-match.js';
import { readText } from '../support/files.js';
import { ScratchProject } from './scratch-project.js';

interface Locked {
  readonly engines?: { readonly node?: string };
  readonly optional?: boolean;
}

describe("On a contributor's machine,", () => {
  it('every version of Node that the project admits suits all its tools', async () => {
    const { engines } = JSON.parse(await readText('package.json'));
    const packages: Record<string, Locked> = JSON.parse(await readText('package-lock.json')).packages;
    const refusing = Object.entries(packages).filter(
      ([, tool]) => !tool.optional && !subset(engines.node, tool.engines?.node ?? '*'),
    );
    expect(refusing.map(([name, tool]) => `${name} needs ${tool.engines?.node}`)).toEqual([]);
  });

  it('a clone with core.autocrlf keeps the line ends of sources and samples', () => {
    const folder = mkdtempSync(join(tmpdir(), 'kollision-crlf-'));
    const git = (...args: string[]) =>
      execFileSync('git', ['-C', folder, '-c', 'core.autocrlf=true', ...args], { stdio: 'pipe' });
    try {
      git('init');
      copyFileSync('.gitattributes', join(folder, '.gitattributes'));
      writeFileSync(join(folder, 'a.ts'), 'one\ntwo\n');
      git('add', '.');
      git('checkout-index', '--all', '--prefix=clone/');
      expect(readFileSync(join(folder, 'clone/a.ts'), 'utf8')).toBe('one\ntwo\n');
      expect(String(git('check-attr', 'text', 'spec/samples/snapshot-v1.bin'))).toContain('text: unset');
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });

  it("Firefox's profile is where a snap can read it: in the home folder, and not hidden [slow]", async () => {
    const { env } = process;
    process.env = { ...env, FIREFOX_BIN: process.execPath };
    try {
      const options = { promiseConfig: true, throwErrors: true } as const;
      const config = await karma.config.parseConfig(join(ROOT, 'karma.conf.js'), { browsers: ['firefox'] }, options);
      const { profile } = Reflect.get(config, 'customLaunchers').firefox;
      expect(relative(homedir(), profile)).toMatch(/^\w[\w-]*$/);
    } finally {
      process.env = env;
    }
  });

  describe('Karma [slow]', () => {
    let project: ScratchProject;
    let watcher: ChildProcessWithoutNullStreams;

    afterEach(async () => {
      if (watcher.kill('SIGINT')) await once(watcher, 'exit');
      project.remove();
    });

    it('finds the specs in a path with brackets, and in watch mode reruns just the saved one', async () => {
      project = new ScratchProject('[games] (old)');
      const specs = (count: number) =>
        `for (let n = 0; n < ${count}; n++) it('${count} ' + n, () => expect(n).toBe(n));`;
      for (const [path, count] of [
        ['spec/a.spec.ts', 1],
        ['spec/b.spec.ts', 10],
      ] as const) {
        project.write(path, specs(count));
        // Webpack takes a file that is about as new as its build for a saved one.
        utimesSync(join(project.root, path), 1e9, 1e9);
      }
      watcher = spawn(process.execPath, ['--import', 'tsx', 'scripts/karma.ts', '--watch'], {
        cwd: project.root,
        env: { ...process.env, TALLY_FILE: '' },
      });
      expect(await firstMatch(watcher, /Executed \d+ of \d+/)).toBe('Executed 11 of 11');
      const rerun = firstMatch(watcher, /Executed (2|12) of \d+/);
      project.write('spec/a.spec.ts', specs(2));
      expect(await rerun).toBe('Executed 2 of 2');
    });
  });
});
