import type { Tone } from 'kollision';

/** `calm` is for menus, `fight` adds bass and drums, and `danger` doubles them. */
export type Mood = 'calm' | 'fight' | 'danger';

export const BAR_SECONDS = 2;
const EIGHTH = BAR_SECONDS / 8;
/** A chord a bar, in semitones from the A of 220 Hz: Am F C G Am F Dm E. */
// prettier-ignore
const CHORDS = [[0, 3, 7], [-4, 0, 3], [3, 7, 10], [-2, 2, 5], [0, 3, 7], [-4, 0, 3], [5, 8, 12], [-5, -1, 2]];
/** Which of a chord's notes each eighth plays, counting on into the next octave. One for each round of the chords. */
const FIGURES = [
  [0, 1, 2, 3, 2, 1, 2, 1],
  [3, 2, 0, 2, 4, 2, 3, 1],
  [0, 2, 4, 5, 4, 2, 3, 2],
];
const KICK: Tone = { wave: 'sine', frequency: 130, endFrequency: 40, seconds: 0.22, volume: 0.7 };
const SNARE: Tone = { wave: 'noise', frequency: 6000, endFrequency: 2000, seconds: 0.12, volume: 0.25 };

function hertz(semitones: number): number {
  return 220 * 2 ** (semitones / 12);
}

/** The tones of one bar of an endless piece. */
export function barOf(bar: number, mood: Mood): Tone[] {
  const chord = CHORDS[bar % CHORDS.length];
  const figure = FIGURES[Math.floor(bar / CHORDS.length) % FIGURES.length];
  const every = (eighths: number, tone: Tone, first: number = 0): Tone[] =>
    Array.from({ length: 8 / eighths }, (_, at) => ({ ...tone, delay: (first + at * eighths) * EIGHTH }));

  const pad = chord.map((note): Tone => ({ wave: 'sine', frequency: hertz(note), seconds: 4, volume: 0.18 }));
  const melody = figure.map((place, at): Tone => {
    const frequency = hertz(chord[place % 3] + 12 * (1 + Math.floor(place / 3)));
    return { wave: 'triangle', frequency, seconds: 0.7, volume: 0.2, delay: at * EIGHTH };
  });
  if (mood === 'calm') return [...pad, ...melody.filter((_, at) => at % 2 === 0)];
  const pace = mood === 'danger' ? 1 : 2;
  const bass: Tone = { wave: 'sawtooth', frequency: hertz(chord[0] - 24), seconds: 0.5, volume: 0.25 };
  return [...pad, ...melody, ...every(pace, bass), ...every(2 * pace, KICK), ...every(2 * pace, SNARE, pace)];
}
