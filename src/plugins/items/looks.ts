import { vec, vec3, type Color, type Look, type Model, type Sound } from 'kollision';
import { COLORS, convex, mirrored, modelOf, paired, type Corner } from '../kit/index.js';

function ring(sides: number, radius: number, z: number): Corner[] {
  return Array.from({ length: sides }, (_, index): Corner => {
    const { x, y } = vec.fromAngle((2 * Math.PI * index) / sides, radius);
    return [x, y, z];
  });
}

/** A flat outline, made thick. */
function slab(outline: readonly (readonly [number, number])[]): Corner[] {
  return outline.flatMap(([x, y]) => [0.35, -0.35].map((z): Corner => [x, y, z]));
}

/** Thorns around a dark core. Only harmful things have any. */
function thorns(count: number, sweep: number, poles: boolean): Model {
  const core = ring(count, 0.75, 0);
  const spikes = core.map((corner, index) => {
    const { x, y } = vec.fromAngle((2 * Math.PI * (index + 0.5)) / count + sweep, 2.1);
    return convex([corner, core[(index + 1) % count], [x, y, 0], [x * 0.3, y * 0.3, 0.35], [x * 0.3, y * 0.3, -0.35]]);
  });
  const height = poles ? 1.9 : 0.7;
  return modelOf(convex([...core, [0, 0, height], [0, 0, -height]], COLORS.coal), ...spikes);
}

function good(model: Model, color: Color): Look {
  return { model, color, glow: 0.45, spin: vec3(1.8, 0, 0), blip: { shape: 'diamond', size: 0.8 } };
}

function bad(model: Model): Look {
  return { model, color: COLORS.alarm, glow: 0.7, spin: vec3(0.4, 0, 3), blip: { shape: 'cross' } };
}

// prettier-ignore
export const LOOKS = {
  coin: good(convex([...ring(8, 1, 0.2), ...ring(8, 1, -0.2)]), COLORS.gold),
  hull: good(modelOf(convex(mirrored(slab([[1.4, 0.45], [-1.4, 0.45]]))), paired(slab([[0.45, 0.45], [-0.45, 0.45], [0.45, 1.4], [-0.45, 1.4]]))), COLORS.green),
  shield: good(convex([...mirrored([[1.2, 1.1, 0], [-0.3, 1.1, 0], [-1.5, 0, 0]]), [0.2, 0, 0.6], [0.2, 0, -0.6]]), COLORS.cyan),
  ammo: good(paired(slab([[1.4, 0.6], [0.6, 0.2], [0.6, 1], [-1.2, 0.2], [-1.2, 1]])), COLORS.steel),
  damage: good(modelOf(...[0, -1.3].map((x) => convex(mirrored(slab([[x + 1.4, 0], [x + 0.1, 1.2]]))))), COLORS.violet),
  bomb: bad(thorns(8, 0, true)),
  jammer: bad(thorns(4, 0, false)),
  snare: bad(thorns(5, 0.7, false)),
} satisfies Record<string, Look>;

export function chime(...notes: number[]): Sound {
  return notes.map((frequency, index) => ({
    wave: 'triangle',
    frequency,
    seconds: 0.16,
    volume: 0.3,
    delay: index * 0.06,
  }));
}

export const BUZZ: Sound = [
  { wave: 'sawtooth', frequency: 220, endFrequency: 70, seconds: 0.45, volume: 0.3 },
  { wave: 'square', frequency: 233, endFrequency: 74, seconds: 0.45, volume: 0.15 },
];
