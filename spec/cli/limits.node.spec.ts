import { truncateSync } from 'node:fs';
import { run } from '../../src/cli/simulate.js';
import { LIMITS } from '../../src/protocol/limits.js';
import { readScene, SCENE_LIMITS } from '../../src/scene/index.js';
import { ball, sceneText } from '../scene/fixtures.js';
import { readText } from '../support/files.js';
import { kollision, useFiles } from './command.js';

const PATIENCE_MS = 180_000;

const listOf = (count: number, item: (i: number) => string) => Array.from({ length: count }, (_, i) => item(i)).join();
const withBodies = (bodies: string) => `{"version":1,"duration":1,"bodies":[${bodies}]}`;

describe('kollision simulate, under a cap on memory and time, [slow]', () => {
  const save = useFiles();

  /** A good file comes last, to show that the process is still fit for work. */
  function expectRefusal(file: string, message: RegExp, input?: Uint8Array): void {
    const { status, stderr, results } = kollision(['simulate', file, save('good.json', sceneText())], input);
    expect([status, stderr]).toEqual([1, '']);
    expect(results().map(({ error }) => error)).toEqual([jasmine.stringMatching(message), undefined]);
  }

  const TOO_MUCH: Record<string, [() => string, RegExp]> = {
    nesting: [() => '{"title":'.repeat(1e6), /limit is 32 levels/],
    bodies: [
      () =>
        withBodies(listOf(LIMITS.bodies + 1, (i) => `{"id":"${i}","position":[${i},0],"shapes":[{"type":"point"}]}`)),
      /limit is 5,000,000 values/,
    ],
    keys: [() => `{${listOf(20_000, (i) => `"${i}":0`)}}`, /too many keys/],
    escapes: [() => sceneText({ title: '\n'.repeat(SCENE_LIMITS.values + 1) }), /limit is 5,000,000 escapes/],
    steps: [() => sceneText({ duration: 1e9 }), /limit is 10,000,000 steps/],
  };
  for (const [what, [content, message]] of Object.entries(TOO_MUCH)) {
    it(`refuses too many: ${what}`, () => expectRefusal(save('big.json', content()), message), PATIENCE_MS);
  }

  it('refuses a huge file unread, and a pipe that goes on too long', () => {
    const file = save('huge.json', '');
    truncateSync(file, SCENE_LIMITS.fileBytes + 1);
    expectRefusal(file, /limit on size is 128 MiB/);
    expectRefusal('-', /limit on size is 128 MiB/, new Uint8Array(SCENE_LIMITS.fileBytes + 1));
  });

  it('reads a file that is nearly all spaces', () => {
    const padding = ' '.repeat(30e6) + '\n' + '\u00a0 '.repeat(15e6);
    const { status, stderr } = kollision(['simulate', save('padded.json', padding + sceneText())]);
    expect([status, stderr]).toEqual([0, '']);
  });

  it(
    'refuses 5,000 bodies at one point',
    () => expectRefusal(save('heap.json', withBodies(listOf(5000, (i) => JSON.stringify(ball(`${i}`))))), /overlap/),
    PATIENCE_MS,
  );

  it('stops when the events pass their limit', async () => {
    const scene = readScene(await readText('spec/acceptance/scenes/rattle.json'));
    expect(() => run(scene, 0x100000)).toThrowError(/too many events: the limit is 1 MiB/);
  });
});
