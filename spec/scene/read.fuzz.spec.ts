import fc from 'fast-check';
import { World } from '../../src/engine.js';
import { FileError, loadScene, readScene, survivors, writeScene, type Scene } from '../../src/scene/index.js';
import { readText } from '../support/files.js';
import { fuzzParameters } from '../support/fuzz.js';
import { readContent, SAMPLE, SAMPLE_2 } from './fixtures.js';

type Node = Record<string, unknown>;

function places(node: unknown): [Node, string][] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, value]): [Node, string][] => [[node as Node, key], ...places(value)]);
}

/** Any content is refused in words, or is a scene that can be written, read again, loaded and stepped. */
function expectResultOrRefusal(content: string | Uint8Array): void {
  let scene: Scene;
  try {
    scene = readContent(content);
  } catch (error) {
    if (error instanceof FileError && /^[^\n]{10,1500}$/.test(error.message)) return;
    throw error;
  }
  const written = writeScene(scene);
  if (writeScene(readScene(written)) !== written) throw new Error(`It reads back differently:\n${written}`);
  const world = new World();
  const loaded = loadScene(world, scene);
  try {
    // Short, so that the fastest bodies cross the box some thousand times and not millions.
    world.step(1e-7);
  } catch (error) {
    if (error instanceof RangeError && /limit|at most/.test(error.message)) return;
    throw error;
  }
  const broken = survivors(loaded, world).find((body) => ![...body.position, ...body.velocity].every(Number.isFinite));
  if (broken) throw new Error(`Body ${broken.id} is not finite.`);
}

for (const path of [SAMPLE, SAMPLE_2])
  describe(`the scene reader, fuzzed from ${path},`, () => {
    const survives = <T>(cases: fc.Arbitrary<T>, content: (given: T) => string | Uint8Array, runs: number) => {
      const property = fc.property(cases, (given) => expectResultOrRefusal(content(given)));
      expect(() => fc.assert(property, fuzzParameters(runs))).not.toThrow();
    };
    const few = <T>(item: fc.Arbitrary<T>) => fc.array(fc.tuple(fc.nat(), item), { minLength: 1, maxLength: 3 });
    let sample: string;
    beforeAll(async () => (sample = await readText(path)));

    it('copes with any bytes, and any JSON', () => {
      survives(fc.oneof(fc.uint8Array(), fc.json()), (content) => content, 150);
    });

    it('copes with damaged text', () => {
      const scraps = fc.constantFrom(
        '',
        '"',
        '\\',
        ',',
        ':',
        '{',
        '}',
        '[',
        ']',
        '/*',
        '//',
        '-',
        'e9',
        '\0',
        '\u2028',
      );
      const edits = few(fc.tuple(fc.nat(8), fc.oneof(scraps, fc.string({ unit: 'binary', maxLength: 3 }))));
      const damage = (text: string, [place, [cut, scrap]]: [number, [number, string]]) => {
        const at = place % text.length;
        return text.slice(0, at) + scrap + text.slice(at + cut);
      };
      survives(edits, (given) => new TextEncoder().encode(given.reduce(damage, sample)), 150);
    });

    it('copes with other values in its places', () => {
      const extremes = fc.constantFrom(0, -1, 5e-324, 1e-200, 1e-30, 1e12, -1e12, 1e30, 1e308);
      const words = fc.constantFrom('ship', 'shield', 'rock', 'bounds', '__proto__', 'discrete', 'correction', '1', '');
      const values = fc.oneof(extremes, extremes, words, fc.constant(undefined), fc.jsonValue({ maxDepth: 2 }));
      const replace = (given: [number, unknown][]) => {
        const root = JSON.parse(sample);
        const all = places(root);
        for (const [place, value] of given) all[place % all.length][0][all[place % all.length][1]] = value;
        return JSON.stringify(root);
      };
      survives(few(values), replace, 300);
    });
  });
