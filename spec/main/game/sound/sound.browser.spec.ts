import type { Tone } from 'kollision';
import { placement } from '../../../../src/main/game/sound/mixer.js';
import { playTone } from '../../../../src/main/game/sound/tones.js';

const RATE = 44_100;

/** Returns how to read the samples between two times. */
async function render(tone: Tone) {
  const context = new OfflineAudioContext(1, RATE, RATE);
  playTone(tone, context.destination);
  const samples = (await context.startRendering()).getChannelData(0);
  return (from: number, to: number) => [...samples.slice(from * RATE, to * RATE)];
}

const peak = (samples: number[]) => Math.max(...samples.map(Math.abs));
const cycles = (samples: number[]) => samples.filter((sample, at) => sample >= 0 && samples[at - 1] < 0).length;

describe('sound', () => {
  it('starts a tone after its delay, at its pitch and volume, and fades it out', async () => {
    const between = await render({ wave: 'sine', frequency: 1000, seconds: 0.5, volume: 0.5, delay: 0.2 });
    expect(peak(between(0, 0.19))).toBe(0);
    expect(peak(between(0.2, 0.25))).toBeCloseTo(0.5, 1);
    expect(Math.abs(cycles(between(0.3, 0.4)) - 100)).toBeLessThanOrEqual(1);
    expect(peak(between(0.65, 1))).toBeLessThan(0.01);
  });

  it('glides', async () => {
    const between = await render({ wave: 'sine', frequency: 2000, endFrequency: 100, seconds: 0.9 });
    expect(cycles(between(0, 0.1))).toBeGreaterThan(5 * cycles(between(0.7, 0.8)));
  });

  it('makes noise', async () => {
    expect(peak((await render({ wave: 'noise', frequency: 5000, seconds: 0.5 }))(0, 0.1))).toBeGreaterThan(0.1);
  });

  it('is fainter with distance, and comes from its side', () => {
    const ears = { position: { x: 10, y: 0, z: 0 }, right: { x: 1, y: 0, z: 0 } };
    expect(placement({ x: -50, y: 0, z: 0 }, ears)).toEqual({ gain: 0.5, pan: -0.8 });
    expect(placement(undefined, ears)).toEqual({ gain: 1, pan: 0 });
  });
});
