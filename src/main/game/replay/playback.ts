import type { Host, InputRecord, InputSource } from 'kollision';
import { quoted } from '../../../scene/text/wording.js';
import { findPlugin } from '../play/setup.js';
import { pluginSources } from '../plugin-sources.js';
import { UnplayableReplay } from './refusal.js';
import { STEPS_PER_HASH, type Replay } from './replay.js';

/** Throws an `UnplayableReplay` if this release would play the replay out wrongly. */
export function checkPlayable({ rules, plugins }: Replay): void {
  const ours = pluginSources().builtIn.RULES_VERSION;
  if (rules < 1 || rules > ours) {
    throw new UnplayableReplay(
      `it was played under other game rules (version ${rules}; this release has 1 to ${ours}), so it would play out wrongly`,
    );
  }
  const missing = plugins.find((name) => !findPlugin(name));
  if (missing !== undefined)
    throw new UnplayableReplay(`it needs the plugin ${quoted(missing)}, which this site lacks`);
}

function recordedInput({ input }: Replay): InputSource {
  let next = 0;
  let held: InputRecord = {};
  return (step) => {
    if (input[next]?.step !== step) return held;
    const { actions = held.actions, aim, choices } = input[next++];
    held = { actions, aim: aim === undefined ? held.aim : aim ? { x: aim[0], y: aim[1], z: aim[2] } : undefined };
    return { ...held, choices };
  };
}

function agrees(host: Host, { hashes, steps, score }: Replay, step: number): boolean {
  if (step % STEPS_PER_HASH === 0 && host.stateHash() !== hashes[step / STEPS_PER_HASH - 1]) return false;
  return step < steps || pluginSources().builtIn.standing(host.game).score === score;
}

/** Feeds a replay to a fresh host. `ended` is called once: after the last step, or as soon as the game differs. */
export function playBack(host: Host, replay: Replay, ended: (failure: string | undefined) => void): void {
  host.input = recordedInput(replay);
  const watching = host.steps$.subscribe(({ step }) => {
    const same = agrees(host, replay, step);
    if (same && step < replay.steps) return;
    watching.unsubscribe();
    ended(
      same
        ? undefined
        : `By step ${step} this game differs from the recorded one, which was played with other rules or plugin code.`,
    );
  });
}
