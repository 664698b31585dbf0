import { engageAutopilot, GAME_MODES, RULES_VERSION, standing } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { hostOptions, type Setup } from '../../../../src/main/game/play/setup.js';
import { playBack } from '../../../../src/main/game/replay/playback.js';
import { Recorder } from '../../../../src/main/game/replay/recorder.js';
import type { Replay } from '../../../../src/main/game/replay/replay.js';

/** One recorded game for each mode under each version of the rules. None is ever rewritten. */
export const RECORDED_SAMPLES = Array.from({ length: RULES_VERSION }, (_, index) => index + 1).flatMap((rules) =>
  GAME_MODES.map((mode) => ({
    mode,
    rules,
    path: `spec/samples/recorded/${mode}${rules === 1 ? '' : `.rules-${rules}`}.replay.json`,
  })),
);

/** Records the autopilot for so many steps. */
export function record(setup: Setup, steps: number, maxSteps?: number) {
  const host = new TestGame({ ...hostOptions(setup), record: false });
  const recorder = new Recorder(host, setup, maxSteps);
  engageAutopilot(host);
  host.step(steps);
  return { replay: recorder.finish()!, hash: host.stateHash() };
}

export function watch(replay: Replay) {
  const host = new TestGame({ ...hostOptions(replay), record: false });
  const endings: (string | undefined)[] = [];
  playBack(host, replay, (failure) => endings.push(failure));
  while (endings.length === 0) host.step();
  return { failure: endings[0], step: host.game.step, score: standing(host.game).score, hash: host.stateHash() };
}
