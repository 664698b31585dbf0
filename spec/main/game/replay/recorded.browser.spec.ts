import { Runtime } from 'kollision';
import { standing } from 'kollision/plugins';
import { hostOptions } from '../../../../src/main/game/play/setup.js';
import { checkPlayable, playBack } from '../../../../src/main/game/replay/playback.js';
import { readReplay } from '../../../../src/main/game/replay/read-replay.js';
import { readText } from '../../../support/files.js';
import { RECORDED_SAMPLES } from './games.js';

const ADVICE = 'Saved replays would play out wrongly: make the change a new row of src/plugins/kit/rules.ts';

describe('a game recorded in Node [slow]', () => {
  for (const { mode, rules, path } of RECORDED_SAMPLES) {
    it(`has the same state hashes and score in this browser, through the worker (${mode}, rules ${rules})`, async () => {
      const replay = readReplay(await readText(path));
      checkPlayable(replay);
      const runtime = await Runtime.create({ ...hostOptions(replay), timeout: 60_000 });
      const ended = jasmine.createSpy('ended').and.callFake(() => runtime.pause());
      playBack(runtime, replay, ended);
      try {
        await runtime.step(replay.steps);
        expect(ended).withContext(ADVICE).toHaveBeenCalledOnceWith(undefined);
        expect(runtime.stateHash()).toBe(replay.hashes.at(-1)!);
        expect(standing(runtime.game).score).toBe(replay.score);
        expect(replay.score).toBeGreaterThan(0);
      } finally {
        runtime.dispose();
      }
    }, 180_000);
  }
});
