import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { sceneText } from '../scene/fixtures.js';
import { COMMAND, kollision, useFiles } from './command.js';

const scene = (name: string) => `spec/acceptance/scenes/${name}.json`;

describe('kollision simulate', () => {
  const save = useFiles();

  it('prints what the docs say for their example', () => {
    const blocks = [...readFileSync('docs/scene-format.md', 'utf8').matchAll(/```json\n([^`]*)```/g)];
    const file = save('ä can.json', blocks[0][1]);
    const { status, stderr, results } = kollision(['simulate', file]);
    const rounded = JSON.stringify(results(), (_, v) => (typeof v === 'number' ? Number(v.toFixed(12)) : v));
    expect(JSON.parse(rounded)).toEqual([{ ...JSON.parse(blocks[1][1]), file }]);
    expect([status, stderr]).toEqual([0, '']);
  });

  it('gives each file a line, goes on after those it cannot use, and then ends with status 1', () => {
    const files = ['spec/acceptance/bad/negative-radius.json', 'no-such.json', 'spec', '-', scene('rattle')];
    const { status, stderr, results } = kollision(['simulate', ...files], Buffer.from(sceneText(), 'utf16le'));
    const [bad, missing, folder, piped, long] = results();
    expect(results().map(({ file }) => file)).toEqual(files);
    expect(bad).toEqual({ file: files[0], error: 'body "second": shapes[0].radius must be above 0, got -1' });
    expect(missing.error).toContain('not found');
    expect(folder.error).toContain('folder');
    expect(piped.bodies).toEqual([{ id: 'one', position: [0, 0, 0], velocity: [0, 0, 0] }]);
    expect(long.events.length).toBe(20_000);
    expect([status, stderr]).toEqual([1, '']);
  });

  it('lets its flags outrank the file [slow]', () => {
    const file = scene('central-fast-discrete');
    const hits = (...flags: string[]) => kollision(['simulate', ...flags, file]).results()[0].events.length;
    expect(hits()).toBe(0);
    expect(hits('--mode', 'prognosis')).toBe(1);
    expect(hits('--step-rate', '1000')).toBeGreaterThan(0);
  });

  it('answers a mistake in the command with status 2 and no stack trace', () => {
    const { status, stdout, stderr } = kollision(['simulate', '--mode']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^kollision: .*--mode.*missing\nRun "kollision --help" for the usage.\n$/);
  });

  it('tells its version', () => {
    expect(kollision(['--version']).stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  });

  it('stops quietly when its reader has had enough [slow]', async () => {
    const child = spawn(process.execPath, [...COMMAND, 'simulate', scene('rattle'), scene('rattle')]);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect([status, stderr]).toEqual([0, '']);
  });
});
