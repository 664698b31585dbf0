import type { Match } from '../play/match.js';
import { byId, setAttribute, setHidden, setText } from './dom.js';

const FASTEST = 8;

/** Stands in for the controls while a replay or the autopilot flies. */
export class PlaybackBar {
  private match: Match | undefined;

  constructor() {
    byId('playback-speed').addEventListener('click', () => {
      const runtime = this.match?.runtime;
      if (runtime) runtime.speed = runtime.speed < FASTEST ? runtime.speed * 2 : 1;
    });
  }

  update(match: Match): void {
    this.match = match;
    const { pilot, runtime } = match;
    setHidden(byId('playback'), pilot.role === 'player');
    setHidden(byId('playback-progress'), pilot.role !== 'replay');
    setText(byId('playback-title'), pilot.role === 'replay' ? 'Replay' : 'Autopilot');
    setText(byId('playback-speed'), `Speed ${runtime.speed}×`);
    if (pilot.role !== 'replay') return;
    setAttribute(byId('playback-progress'), 'value', (runtime.game.step / pilot.replay.steps).toFixed(3));
  }
}
