import type { SoundEvent } from 'kollision';
import type { Settings } from '../storage/settings.js';
import { Mixer, type Ears } from './mixer.js';
import type { Mood } from './music.js';

/** The page's sound. It is silent until the first gesture, before which browsers allow no audio. */
export class Speaker {
  private audio: { readonly context: AudioContext; readonly mixer: Mixer } | undefined;

  constructor(private readonly settings: () => Pick<Settings, 'volume' | 'music' | 'muted'>) {
    for (const type of ['keydown', 'mousedown', 'touchend']) window.addEventListener(type, () => this.wake(), true);
  }

  play(event: SoundEvent, ears?: Ears): void {
    this.tunedMixer()?.play(event, ears);
  }

  /** Once a frame. Without a mood, the music stops at the end of its bar. */
  update(mood: Mood | undefined): void {
    const mixer = this.tunedMixer();
    if (mood) mixer?.keepPlaying(mood);
  }

  private tunedMixer(): Mixer | undefined {
    if (this.audio?.context.state !== 'running') return undefined;
    const { volume, music, muted } = this.settings();
    const level = muted ? 0 : volume;
    this.audio.mixer.setVolumes(level, level * music);
    return this.audio.mixer;
  }

  private wake(): void {
    if (typeof AudioContext === 'undefined') return;
    if (!this.audio) {
      const context = new AudioContext();
      this.audio = { context, mixer: new Mixer(context) };
    }
    // Phones suspend audio for a call, and only a gesture brings it back. If this one does not, the next is tried.
    const { context } = this.audio;
    if (context.state !== 'running') context.resume().catch(() => undefined);
  }
}
