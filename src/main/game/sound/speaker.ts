import { clamp, vec, type Sound, type SoundEvent, type Vec3 } from 'kollision';
import { playTone } from './tones.js';

const MOST_TONES = 32;
/** The distance at which a sound is half as loud. */
const HALF_VOLUME_DISTANCE = 60;
/** The same sound twice within this many seconds would only be louder. */
const REPEAT_SECONDS = 0.025;
const HEADROOM = 0.6;

export interface Ears {
  readonly position: Vec3;
  /** A unit vector towards the right ear. */
  readonly right: Vec3;
}

/** How loud a sound is (0 to 1) and where it is heard (−1 left to 1 right). */
export function placement(source: Vec3 | undefined, ears: Ears | undefined): { gain: number; pan: number } {
  if (!source || !ears) return { gain: 1, pan: 0 };
  const offset = vec.sub(source, ears.position);
  const distance = vec.length(offset) / HALF_VOLUME_DISTANCE;
  const pan = clamp(vec.dot(offset, ears.right) / HALF_VOLUME_DISTANCE, -0.8, 0.8);
  return { gain: 1 / (1 + distance * distance), pan };
}

/** Plays the plugins' sounds. It is silent until the first gesture, before which browsers allow no audio. */
export class Speaker {
  private output: AudioNode | undefined;
  private tones = 0;
  private readonly lastPlayed = new WeakMap<Sound, number>();

  /** `volume` is 0 to 1. */
  constructor(private readonly volume: () => number) {
    for (const type of ['keydown', 'mousedown', 'touchend']) window.addEventListener(type, () => this.wake(), true);
  }

  play({ sound, position, volume = 1 }: SoundEvent, ears?: Ears): void {
    if (this.output?.context.state !== 'running' || this.volume() === 0 || this.tones >= MOST_TONES) return;
    const { context } = this.output;
    if (context.currentTime - (this.lastPlayed.get(sound) ?? -Infinity) < REPEAT_SECONDS) return;
    this.lastPlayed.set(sound, context.currentTime);

    const { gain, pan } = placement(position, ears);
    // Squared, as the ear hears ratios.
    const voice = new GainNode(context, { gain: gain * volume * this.volume() ** 2 * HEADROOM });
    voice.connect(new StereoPannerNode(context, { pan })).connect(this.output);
    for (const tone of sound) {
      playTone(tone, voice).addEventListener('ended', () => this.tones--);
      this.tones++;
    }
  }

  private wake(): void {
    if (typeof AudioContext === 'undefined') return;
    if (!this.output) {
      const context = new AudioContext();
      this.output = new DynamicsCompressorNode(context);
      this.output.connect(context.destination);
    }
    // Phones suspend audio for a call, and only a gesture brings it back. If this one does not, the next is tried.
    const context = this.output.context as AudioContext;
    if (context.state !== 'running') context.resume().catch(() => undefined);
  }
}
