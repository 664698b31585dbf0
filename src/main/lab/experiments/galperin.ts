import { vec3 } from 'kollision';
import type { Scene } from '../../../scene/index.js';
import type { Painter } from '../../renderer/painter.js';
import { PALETTE } from '../../renderer/palette.js';
import { bodyOf } from '../editor/edit.js';
import type { Run } from '../bench/run.js';
import { MODE_COLORS } from '../colors.js';
import { short, whole } from '../format.js';
import type { Lesson } from './lesson.js';
import { HITS, kineticEnergy } from './measures.js';
import { area, box } from './parts.js';

function billiard(digits: number): Scene {
  const mass = 100 ** (digits - 1);
  return {
    title: 'Galperin’s billiard',
    duration: 6,
    planar: true,
    // The far wall is out of reach: a hit there would spoil the count.
    bounds: area(0, -0.7, 1000, 0.7, 0.7),
    bodies: [
      { id: 'light', kind: 'light', position: vec3(1.3, 0), shapes: box(0.6, 0.6, 0.6) },
      { id: 'heavy', kind: 'heavy', position: vec3(5.03, 0), velocity: vec3(-2, 0), mass, shapes: box(1.2, 1.2, 1.2) },
    ],
  };
}

const digitsOf = (scene: Scene): number => Math.round(Math.log10(bodyOf(scene, 'heavy').mass ?? 1) / 2) + 1;

function annotate(painter: Painter, run: Run): void {
  for (const { body, position } of run.bodies()) {
    const mass = body.mass ?? 1;
    const text = mass < 1e6 ? whole(mass) : mass.toExponential(0).replace('+', '');
    painter.label(position, text, { color: PALETTE.white, size: 11 });
  }
  painter.label(vec3(9.8, 0), String(run.hits), { color: MODE_COLORS[run.mode], size: 34, align: 'right' });
}

export const galperin: Lesson = {
  slug: 'pi',
  title: 'Galperin’s billiard',
  text: [
    'A heavy block drives a light one against a wall. If it is 100ⁿ times as heavy, the number of hits spells the first n + 1 digits of π: 3, 31, 314, 3141, 31415.',
    'Nearly all of those hits fall within a frame or two, and a single lost one spoils the count. Only prognosis finds them all.',
  ],
  scene: () => billiard(3),
  parameters: [
    {
      label: 'Digits of π',
      control: 'slider',
      values: [1, 2, 3, 4, 5],
      show: String,
      read: digitsOf,
      apply: (_, digits) => billiard(digits),
    },
  ],
  view: area(0, -0.9, 10, 0.9),
  arrowSeconds: 0.6,
  playsAtOnce: true,
  measure: (run) => [kineticEnergy(run)],
  readings: [
    HITS,
    { label: 'π calls for', of: ({ scene }) => whole(Math.floor(Math.PI * 10 ** (digitsOf(scene) - 1))) },
    { label: 'Energy kept', of: (run) => `${short((100 * kineticEnergy(run)) / run.samples[0][0], 6)} %` },
  ],
  annotate,
};
