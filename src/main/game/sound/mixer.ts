import { clamp, vec, type Sound, type SoundEvent, type Vec3 } from 'kollision';
import { BAR_SECONDS, barOf, type Mood } from './music.js';
import { playTone } from './tones.js';

const MOST_TONES = 32;
/** The distance at which a sound is half as loud. */
const HALF_VOLUME_DISTANCE = 60;
/** The same sound twice within this many seconds would only be louder. */
const REPEAT_SECONDS = 0.025;
const HEADROOM = 0.6;
/** A bar of music is scheduled this long before it is due, which outlasts a slow frame. */
const LEAD_SECONDS = 0.3;
/** Always in stereo: Firefox starts a limiter afresh whenever its number of channels changes. */
const LIMITER = { threshold: -12, knee: 6, ratio: 20, attack: 0.001, channelCountMode: 'explicit' } as const;
const OUTPUT_GAIN = 0.7;
const INAUDIBLE = 1e-6;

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

/** Mixes sounds and music into one audio context. */
export class Mixer {
  private readonly effects: GainNode;
  private readonly music: GainNode;
  private readonly lastPlayed = new WeakMap<Sound, number>();
  private tones = 0;
  private bars = 0;
  private nextBarAt = 0;

  constructor(private readonly context: BaseAudioContext) {
    const limiter = new DynamicsCompressorNode(context, LIMITER);
    limiter.connect(new GainNode(context, { gain: OUTPUT_GAIN })).connect(context.destination);
    [this.effects, this.music] = [0, 0].map((gain) => new GainNode(context, { gain }));
    for (const channel of [this.effects, this.music]) channel.connect(limiter);
    // A limiter starts out turned down, and in Firefox it opens only while it gets a signal.
    const keepOpen = new ConstantSourceNode(context, { offset: INAUDIBLE });
    keepOpen.connect(this.effects);
    keepOpen.start();
  }

  /** Each is 0 to 1, and also changes what is already playing. */
  setVolumes(effects: number, music: number): void {
    // Squared, as the ear hears ratios.
    this.effects.gain.value = effects ** 2 * HEADROOM;
    this.music.gain.value = music ** 2 * HEADROOM;
  }

  play({ sound, position, volume = 1 }: SoundEvent, ears?: Ears): void {
    const { context } = this;
    if (this.effects.gain.value === 0 || this.tones >= MOST_TONES) return;
    if (context.currentTime - (this.lastPlayed.get(sound) ?? -Infinity) < REPEAT_SECONDS) return;
    this.lastPlayed.set(sound, context.currentTime);

    const { gain, pan } = placement(position, ears);
    const voice = new GainNode(context, { gain: gain * volume });
    voice.connect(new StereoPannerNode(context, { pan })).connect(this.effects);
    for (const tone of sound) {
      playTone(tone, voice).addEventListener('ended', () => this.tones--);
      this.tones++;
    }
  }

  /** The music goes on for as long as this is called several times a second. */
  keepPlaying(mood: Mood): void {
    const now = this.context.currentTime;
    if (this.music.gain.value === 0 || this.nextBarAt - now > LEAD_SECONDS) return;
    const wait = Math.max(0, this.nextBarAt - now);
    for (const tone of barOf(this.bars++, mood)) playTone({ ...tone, delay: wait + (tone.delay ?? 0) }, this.music);
    this.nextBarAt = now + wait + BAR_SECONDS;
  }
}
