import type { Settings } from '../storage/settings.js';
import type { StoredValue } from '../storage/stored-value.js';
import { byId } from './dom.js';

/** Every setting but the keys. A change is stored at once. */
export class SettingsScreen {
  private readonly volume = byId<HTMLInputElement>('volume');
  private readonly music = byId<HTMLInputElement>('music');
  private readonly muted = byId<HTMLInputElement>('muted');
  private readonly motion = byId<HTMLSelectElement>('motion');
  private readonly invertPitch = byId<HTMLInputElement>('invert-pitch');
  private readonly showControls = byId<HTMLInputElement>('show-controls');

  constructor(
    private readonly settings: StoredValue<Settings>,
    volumeChanged: () => void,
  ) {
    const store = (control: HTMLElement, read: () => Partial<Settings>): void =>
      control.addEventListener('input', () => {
        const change = read();
        settings.update((before) => ({ ...before, ...change }));
      });
    store(this.volume, () => ({ volume: this.volume.valueAsNumber / 100 }));
    store(this.music, () => ({ music: this.music.valueAsNumber / 100 }));
    store(this.muted, () => ({ muted: this.muted.checked }));
    store(this.motion, () => ({ motion: this.motion.value as Settings['motion'] }));
    store(this.invertPitch, () => ({ invertPitch: this.invertPitch.checked }));
    // Whoever turns the hints on again wants to see them again.
    store(this.showControls, () => ({ showControls: this.showControls.checked, learned: [] }));
    this.volume.addEventListener('input', volumeChanged);
  }

  fill(): void {
    const { volume, music, muted, motion, invertPitch, showControls } = this.settings.value;
    this.volume.valueAsNumber = volume * 100;
    this.music.valueAsNumber = music * 100;
    this.muted.checked = muted;
    this.motion.value = motion;
    this.invertPitch.checked = invertPitch;
    this.showControls.checked = showControls;
  }
}
