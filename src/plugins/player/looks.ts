import { vec3, type Look, type Shape, type Sound } from 'kollision';
import { boxAt, COLORS, convex, mirrored, modelOf, paired } from '../kit/index.js';

export const SHAPES: readonly Shape[] = [boxAt([5, 1.2, 1.1], [0.4, 0, 0]), boxAt([1.7, 4.6, 0.6], [-1.25, 0, 0])];

// prettier-ignore
const MODEL = modelOf(
  convex(mirrored([[3, 0, -0.05], [0.4, 0.6, 0], [0.9, 0, 0.35], [-1.9, 0.6, 0], [-1.9, 0, 0.35], [-1.2, 0, -0.55]]), COLORS.white),
  convex(mirrored([[1.1, 0, 0.34], [-0.1, 0.3, 0.36], [-0.1, 0, 0.72], [-1.3, 0, 0.36]]), COLORS.blue, true),
  paired([[0.5, 0.6, 0], [-1.7, 0.6, 0.22], [-1.7, 0.6, -0.22], [-2, 2.1, -0.1], [-1.3, 2.1, -0.1]], COLORS.cyan),
  paired([[0.2, 2.2, -0.1], [-2.2, 2.1, -0.3], [-2.2, 2.45, -0.1], [-2.4, 2.1, 0.7]], COLORS.white, true),
);

export const LOOK: Look = {
  model: MODEL,
  color: COLORS.cyan,
  glow: 0.4,
  trail: { color: COLORS.cyan, from: [vec3(-1.9, 0.4, 0), vec3(-1.9, -0.4, 0)], width: 0.5, seconds: 0.3 },
};

export const SHIELD_HIT: Sound = [{ wave: 'sine', frequency: 900, endFrequency: 300, seconds: 0.18, volume: 0.4 }];

export const HULL_HIT: Sound = [
  { wave: 'square', frequency: 150, endFrequency: 60, seconds: 0.18, volume: 0.35 },
  { wave: 'noise', frequency: 1500, endFrequency: 300, seconds: 0.15, volume: 0.4 },
];

export const LOW_HULL_ALARM: Sound = [
  { wave: 'square', frequency: 660, seconds: 0.16, volume: 0.12 },
  { wave: 'square', frequency: 440, seconds: 0.22, volume: 0.12, delay: 0.18 },
];

export const GAME_OVER: Sound = [392, 311, 262, 196].map((frequency, index) => ({
  wave: 'triangle',
  frequency,
  seconds: 0.6,
  volume: 0.4,
  delay: 0.5 + index * 0.22,
}));
