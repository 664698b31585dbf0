import { Runtime, type InputSource } from 'kollision';
import { Subscription } from 'rxjs';
import { pluginSources, swapOnSave } from '../plugin-sources.js';
import { playBack } from '../replay/playback.js';
import { Recorder } from '../replay/recorder.js';
import type { Replay } from '../replay/replay.js';
import { hostOptions, withCustomPlugins, type Setup } from './setup.js';

/** Who flies, and for whom: `backdrop` is the autopilot behind the title screen, `demo` the autopilot in full view. */
export type Pilot =
  | { readonly role: 'player'; readonly input: InputSource }
  | { readonly role: 'backdrop' | 'demo' }
  | { readonly role: 'replay'; readonly replay: Replay };

export interface Outcome {
  readonly score: number;
  readonly wave: number;
  /** Why it ended before its time. */
  readonly failure: string | undefined;
  /** Missing if no step was made, or the autopilot flew. */
  readonly replay: Replay | undefined;
}

export interface MatchListener {
  readonly ended: (outcome: Outcome) => void;
  readonly swapRefused: (error: unknown) => void;
}

/** One game, from the start of its worker to its outcome. */
export class Match {
  readonly runtime: Runtime;
  outcome: Outcome | undefined;
  /** Undone with the match. */
  readonly attachments = new Subscription();
  private readonly recorder: Recorder | undefined;

  /** Throws if the plugins cannot be installed. */
  constructor(
    readonly setup: Setup,
    readonly pilot: Pilot,
    private readonly listener: MatchListener,
  ) {
    const autoPause = pilot.role === 'player' || pilot.role === 'replay';
    const runtime = (this.runtime = new Runtime({ ...hostOptions(setup), autoPause }));
    runtime.failure$.subscribe((error) => this.end(error.message));
    if (pilot.role === 'replay') {
      playBack(runtime, pilot.replay, (failure) => {
        this.end(failure);
        runtime.pause();
      });
      return;
    }
    if (pilot.role === 'player') {
      runtime.input = pilot.input;
      this.recorder = new Recorder(runtime, setup);
    } else {
      pluginSources().builtIn.engageAutopilot(runtime);
    }
    // The replay must hold the whole of the last step, so the end waits for that.
    let over = false;
    runtime.game.onEvent('gameOver', () => (over = true));
    runtime.steps$.subscribe(() => over && this.end());
    this.attachments.add(
      swapOnSave(runtime, () => hostOptions(withCustomPlugins(setup)).plugins, listener.swapRefused),
    );
  }

  get standing(): Pick<Outcome, 'score' | 'wave'> {
    const { score, wave } = this.outcome ?? pluginSources().builtIn.standing(this.runtime.game);
    return { score, wave };
  }

  dispose(): void {
    this.attachments.unsubscribe();
    this.runtime.dispose();
  }

  private end(failure?: string): void {
    if (this.outcome) return;
    const replay = this.pilot.role === 'replay' ? this.pilot.replay : this.recorder?.finish(failure);
    this.outcome = { ...this.standing, failure, replay };
    this.listener.ended(this.outcome);
  }
}
