import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../scripts/lib/command.js';
import type { Stage } from '../../scripts/lib/stages.js';

const url = (path: string) => JSON.stringify(pathToFileURL(join(ROOT, path)).href);
const TSX = `node --import ${url('node_modules/tsx/dist/loader.mjs')}`;

const PROJECT = {
  'package.json': JSON.stringify({
    type: 'module',
    scripts: {
      all: `${TSX} all.js`,
      spec: `${TSX} ${JSON.stringify(join(ROOT, 'scripts/spec.ts'))}`,
      exit: 'exit',
      node: 'node',
    },
  }),
  'all.js': `import { runStages } from ${url('scripts/lib/stages.ts')};
    process.exitCode = (await runStages(JSON.parse(process.env.STAGES), 2)) ? 0 : 1;`,
  'wait.js': `import { existsSync } from 'node:fs';
    while (!existsSync('sign')) await new Promise((resolve) => setTimeout(resolve, 20));
    console.log('first');`,
  'sign.js': `import { writeFileSync } from 'node:fs';
    console.log('second');
    writeFileSync('sign', '');`,
  'good.spec.ts': `for (const n of [1, 2]) it('good ' + n, () => expect(n).toBe(n));`,
  'bad.spec.ts': `for (const n of [1, 2]) it('bad ' + n, () => expect(n).toBe(0));`,
  'broken.spec.ts': `throw new Error('does not load');`,
};

describe('A run of stages [slow]', () => {
  let folder: string;

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'kollision-stages-'));
    for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(folder, name), text);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function start(...stages: Omit<Stage, 'title'>[]) {
    const STAGES = JSON.stringify(stages.map((stage) => ({ title: 'Stage', ...stage })));
    const env = { ...process.env, STAGES, TALLY_FILE: '' };
    return spawnSync('npm run --silent all', { cwd: folder, env, shell: true, encoding: 'utf8' });
  }

  function run(...stages: Omit<Stage, 'title'>[]) {
    const { status, stdout } = start(...stages);
    return [status, stdout.trim().split('\n').at(-1)];
  }

  it('counts each spec, and a stage without specs as one', () => {
    expect(run({ script: ['spec', 'good.spec.ts'] }, { script: ['exit', '0'] })).toEqual([0, '3 passed, 0 failed']);
  });

  it('fails, but goes on, when specs fail', () => {
    expect(run({ script: ['spec', 'bad.spec.ts'] }, { script: ['exit', '0'] })).toEqual([1, '1 passed, 2 failed']);
  });

  it('fails when a file does not load, and when no spec runs', () => {
    const stages = [{ script: ['spec', 'broken.spec.ts'] }, { script: ['spec', 'good.spec.ts', '--name', 'nothing'] }];
    expect(run(...stages)).toEqual([1, '0 passed, 2 failed']);
  });

  it('runs two at a time, and prints them in order', () => {
    const { stdout } = start({ script: ['node', 'wait.js'] }, { script: ['node', 'sign.js'] });
    expect(stdout).toContain('=== Stage\nfirst\n\n=== Stage\nsecond\n');
  });

  it('stops at a gate that fails', () => {
    expect(run({ script: ['exit', '3'], gate: true, alone: true }, { script: ['exit', '0'] })).toEqual([
      1,
      '0 passed, 1 failed',
    ]);
  });
});
