import { MODE_NAMES } from '../modes.js';
import type { Match, Outcome } from '../play/match.js';
import type { ScoreKeeper } from '../play/score-keeper.js';
import { writeReplay, type Replay } from '../replay/replay.js';
import { NAME_LENGTH } from '../storage/high-scores.js';
import { byId, download, formatNumber } from './dom.js';

function wording({ pilot }: Match, { failure, replay }: Outcome): { heading: string; message: string } {
  if (pilot.role === 'replay') {
    if (failure) return { heading: 'Replay stopped', message: failure };
    return { heading: 'End of the replay', message: replay?.failure ? `Here the game stopped. ${replay.failure}` : '' };
  }
  if (!failure) return { heading: 'Game over', message: '' };
  if (!replay) return { heading: 'The game could not run', message: failure };
  const advice = 'Your score is kept. For a bug report, save the replay.';
  return { heading: 'The game stopped', message: `${failure.replace(/\.?$/, '.')} ${advice}` };
}

/** The end of a game or a replay, on time or by a fault. */
export class OverScreen {
  private replay: Replay | undefined;
  private keeper: ScoreKeeper | undefined;
  private readonly name = byId<HTMLInputElement>('name');

  constructor(watch: (replay: Replay) => void) {
    this.name.maxLength = NAME_LENGTH;
    this.name.addEventListener('input', () => this.keeper?.rename(this.name.value));
    byId('name-form').addEventListener('submit', (event) => {
      event.preventDefault();
      byId('play-again').focus();
    });
    byId('watch-replay').addEventListener('click', () => this.replay && watch(this.replay));
    byId('save-replay').addEventListener('click', () => {
      const { replay } = this;
      if (replay) download(`kollision-${replay.mode}-${replay.score}.replay.json`, writeReplay(replay));
    });
  }

  fill(match: Match, outcome: Outcome, keeper: ScoreKeeper | undefined, name: string): void {
    const { score, wave, failure, replay } = outcome;
    const { heading, message } = wording(match, outcome);
    const { mode, seed } = match.setup;
    const rank = keeper?.rank;
    this.replay = replay;
    this.keeper = keeper;
    this.name.value = name;
    byId('over').dataset.fault = String(failure !== undefined);
    byId('over-heading').textContent = heading;
    byId('over-message').textContent = message;
    byId('over-score').textContent = replay ? formatNumber(score) : '';
    byId('over-detail').textContent = replay ? `${MODE_NAMES[mode]} · wave ${wave} · seed ${seed}` : '';
    byId('over-rank').textContent = rank === 1 ? 'A new high score!' : `Number ${rank} in the records`;
    byId('name-form').hidden = rank === undefined;
    byId('replay-buttons').hidden = !replay;
    byId('play-again').textContent = keeper && !failure ? 'Play again' : 'New game';
  }
}
