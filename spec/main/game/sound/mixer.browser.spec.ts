import type { SoundEvent } from 'kollision';
import { engageAutopilot, gameOptions } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { Mixer } from '../../../../src/main/game/sound/mixer.js';

const RATE = 22_050;

async function render(volume: number, play: (mixer: Mixer) => void) {
  const context = new OfflineAudioContext(2, RATE, RATE);
  const mixer = new Mixer(context);
  mixer.setVolumes(volume, volume);
  play(mixer);
  const samples = (await context.startRendering()).getChannelData(0);
  return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}

describe('the mix, rendered offline [slow],', () => {
  let sounds: SoundEvent[];
  const everything = (mixer: Mixer) => {
    mixer.keepPlaying('danger');
    for (const event of sounds) mixer.play(event);
  };

  beforeAll(() => {
    const test = new TestGame(gameOptions('arena'));
    engageAutopilot(test);
    test.run(25);
    const loudness = ({ sound }: SoundEvent) => sound.reduce((sum, { volume = 1 }) => sum + volume, 0);
    sounds = [...new Set(test.sounds.map(({ sound }) => sound))].map((tones) => ({
      // A limiter starts out turned down, and needs a moment to open.
      sound: tones.map((tone) => ({ ...tone, delay: 0.3 + (tone.delay ?? 0) })),
    }));
    sounds.sort((a, b) => loudness(b) - loudness(a));
  });

  it('makes each of a game’s sounds heard', async () => {
    expect(sounds.length).toBeGreaterThan(8);
    for (const event of sounds) {
      const peak = await render(0.7, (mixer) => mixer.play(event));
      expect(peak).withContext(JSON.stringify(event.sound)).toBeGreaterThan(0.02);
    }
  });

  it('has music in every mood', async () => {
    for (const mood of ['calm', 'fight', 'danger'] as const) {
      expect(await render(0.42, (mixer) => mixer.keepPlaying(mood))).toBeGreaterThan(0.01);
    }
  });

  it('does not clip with the loudest sounds and the music all at once, at full volume', async () => {
    const peak = await render(1, everything);
    expect(peak).toBeGreaterThan(0.1);
    expect(peak).toBeLessThan(1);
  });

  it('is silent at no volume', async () => {
    expect(await render(0, everything)).toBe(0);
  });
});
