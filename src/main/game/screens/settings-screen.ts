import type { Settings } from '../storage/settings.js';
import type { StoredValue } from '../storage/stored-value.js';
import { byId } from './dom.js';

/** Every setting but the keys. A change is stored at once. */
export class SettingsScreen {
  private readonly volume = byId<HTMLInputElement>('volume');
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
    store(this.motion, () => ({ motion: this.motion.value as Settings['motion'] }));
    store(this.invertPitch, () => ({ invertPitch: this.invertPitch.checked }));
    store(this.showControls, () => ({ showControls: this.showControls.checked }));
    this.volume.addEventListener('input', volumeChanged);
  }

  fill(): void {
    const { volume, motion, invertPitch, showControls } = this.settings.value;
    this.volume.valueAsNumber = volume * 100;
    this.motion.value = motion;
    this.invertPitch.checked = invertPitch;
    this.showControls.checked = showControls;
  }
}
