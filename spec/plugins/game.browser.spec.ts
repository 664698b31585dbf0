import { Runtime } from 'kollision';
import { engageAutopilot, GAME_MODES, gameOptions, RULES_VERSION } from 'kollision/plugins';
import { PATIENT } from '../main/runtime/support/workers.js';
import { GOLDEN, GOLDEN_SEED, GOLDEN_STEPS } from './golden.js';

describe('a minute of the whole game, through the real worker [slow]', () => {
  for (const mode of GAME_MODES) {
    it(`ends in the golden state in ${mode}, and is flat only in the Arena`, async () => {
      const runtime = await Runtime.create({ ...PATIENT, ...gameOptions(mode), seed: GOLDEN_SEED });
      try {
        engageAutopilot(runtime);
        await runtime.step(GOLDEN_STEPS);
        expect(runtime.stateHash()).toBe(GOLDEN[RULES_VERSION][mode]);
        expect(runtime.game.bodies().every(({ position }) => position.z === 0)).toBe(mode === 'arena');
      } finally {
        runtime.dispose();
      }
    }, 180_000);
  }
});
