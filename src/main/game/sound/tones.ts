import { Random, type Tone } from 'kollision';

/** A tone that started at full volume would click. */
const ATTACK_SECONDS = 0.004;
const SILENT = 0.001;

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

function noise(context: BaseAudioContext): AudioBuffer {
  let buffer = noises.get(context);
  if (!buffer) {
    // Seeded, since a short burst of one noise can be far quieter than that of another.
    const random = new Random(1);
    buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = random.next() * 2 - 1));
    noises.set(context, buffer);
  }
  return buffer;
}

/** Schedules one tone, and returns the node whose `ended` event tells when it is over. */
export function playTone(tone: Tone, output: AudioNode): AudioScheduledSourceNode {
  const { context } = output;
  const { wave, frequency, endFrequency = frequency, seconds, volume = 1, delay = 0 } = tone;
  const start = context.currentTime + delay;
  const end = start + ATTACK_SECONDS + seconds;

  let source: AudioScheduledSourceNode;
  let pitched: OscillatorNode | BiquadFilterNode;
  if (wave === 'noise') {
    source = new AudioBufferSourceNode(context, { buffer: noise(context), loop: true });
    pitched = new BiquadFilterNode(context, { type: 'lowpass' });
    source.connect(pitched);
  } else {
    source = pitched = new OscillatorNode(context, { type: wave });
  }
  const playable = (hertz: number): number => Math.min(Math.max(hertz, 1), context.sampleRate / 2);
  pitched.frequency.setValueAtTime(playable(frequency), start);
  pitched.frequency.exponentialRampToValueAtTime(playable(endFrequency), end);

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(SILENT, end);
  pitched.connect(envelope).connect(output);
  source.start(start);
  source.stop(end);
  return source;
}
