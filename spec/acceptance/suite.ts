import { readScene, type Scene } from '../../src/scene/index.js';
import { refusal } from '../scene/fixtures.js';
import { readText } from '../support/files.js';
import { BAD_FILES, HEAVY, SCENES } from './cases.js';
import { faultsOf } from './judge.js';
import type { Played } from './play.js';

const STEP_RATES = [1, 60, 144];

const expectedOf = async (name: string) => JSON.parse(await readText(`spec/acceptance/expected/${name}.json`));

/** Call inside `describe`. */
export function acceptanceSpecs(run: (scene: Scene) => Promise<Played>): void {
  for (const name of SCENES) {
    it(`get ${name} right${HEAVY.includes(name) ? ' [slow]' : ''}`, async () => {
      const scene = readScene(await readText(`spec/acceptance/scenes/${name}.json`));
      const expected = await expectedOf(name);
      // A scene with a rate of its own is about that rate.
      for (const stepRate of scene.stepRate === undefined ? (expected.rates ?? STEP_RATES) : [scene.stepRate]) {
        const faults = faultsOf(scene, await run({ ...scene, stepRate }), expected);
        expect(faults.slice(0, 3)).withContext(`at ${stepRate} steps a second`).toEqual([]);
      }
    });
  }
  for (const name of BAD_FILES) {
    it(`refuse ${name}`, async () => {
      const message = refusal(await readText(`spec/acceptance/bad/${name}.json`));
      for (const word of (await expectedOf(name)).mentions) expect(message).toContain(word);
    });
  }
}
