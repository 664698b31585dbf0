import { vec, vec3, type Vec3 } from 'kollision';
import { separation } from 'kollision/engine';
import type { Painter } from '../../renderer/painter.js';
import { PALETTE } from '../../renderer/palette.js';
import type { Run } from '../bench/run.js';
import { ROUND_OFF } from '../bench/timeline.js';
import { MODE_COLORS } from '../colors.js';
import { degrees, ifAny, NOTHING, short } from '../format.js';
import type { Curves, Lesson } from './lesson.js';
import { beginOverlapping, firstHit, roots, unhindered, untilAfterMeeting, whyNoHit } from './measures.js';
import { area, range, sphere, stepRates } from './parts.js';
import { outlinePair, trail } from './sketches.js';

const RADIUS = 0.5;
const DURATION = 1.6;
const NORMAL_LENGTH = 0.9;

/** Degrees by which the first sphere has been thrown off its course. */
export function deflection(run: Run): number {
  const [{ id, velocity = vec.zero }] = run.scene.bodies;
  return degrees(vec.angleBetween(velocity, run.velocity(id)));
}

/** What the hit did to the first sphere. Only one that moves before and after has turned. */
function outcome(run: Run, decimals: number): string {
  const [{ id, velocity = vec.zero }] = run.scene.bodies;
  const [before, after] = [velocity, run.velocity(id)].map((one) => vec.length(one));
  if (before === 0) return after === 0 ? 'still at rest' : 'set moving';
  return after < 1e-9 * before ? 'stopped' : `turned ${deflection(run).toFixed(decimals)}°`;
}

function gapCaption([{ scene }]: readonly Run[]): string {
  const missing = beginOverlapping(scene) ? 'It is below zero from the start.' : 'It has no zero: they never meet.';
  return `The gap if they flew on (m). ${roots(scene) ? 'Its two zeros are the roots.' : missing}`;
}

function gapCurve([{ scene }]: readonly Run[]): Curves {
  const both = roots(scene);
  const x = range(0, 1, 0.01).map((share) => share * (both ? both.enter + both.exit : scene.duration));
  const gaps = x.map((time) => separation(unhindered(scene, 0, time), unhindered(scene, 1, time)).gap);
  return {
    x,
    lines: [
      { label: 'gap', color: PALETTE.accent, y: gaps },
      { label: 'touching', color: PALETTE.dim, y: x.map(() => 0) },
    ],
  };
}

function drawRoots(painter: Painter, run: Run): void {
  const both = roots(run.scene);
  if (!both || run.now.time < both.enter - ROUND_OFF) return;
  const real = outlinePair(painter, run, both.enter, { color: PALETTE.white, width: 1.5 });
  const fictitious = outlinePair(painter, run, both.exit, { color: PALETTE.dim, dashed: true });
  const places = [...real, ...fictitious].map(({ y }) => y);
  const [left, right] = [real, fictitious].map((pair) => pair.reduce((a, b) => (b.x < a.x ? b : a)));
  const name = (from: Vec3, y: number, text: string, color: number, dy: number): void => {
    painter.line(from, vec3(from.x, y), { color, alpha: 0.5, width: 1 });
    painter.label(vec3(from.x, y), text, { color, dy, size: 11 });
  };
  const [lowest, highest] = [Math.min(...places) - RADIUS - 0.5, Math.max(...places) + RADIUS + 0.5];
  name(left, lowest, `real contact ${both.enter.toFixed(2)}\u00a0s`, PALETTE.white, 9);
  name(right, highest, `fictitious exit ${both.exit.toFixed(2)}\u00a0s`, PALETTE.dim, -9);
}

function annotate(painter: Painter, run: Run, runs: readonly Run[]): void {
  const color = MODE_COLORS[run.mode];
  const exact = runs.find(({ mode }) => mode === 'prognosis');
  for (const { id } of run.scene.bodies) {
    if (exact && exact !== run) painter.path(trail(exact, id), { color: MODE_COLORS.prognosis, alpha: 0.45, width: 1 });
    painter.path(trail(run, id), { color, width: 2 });
    for (const { position, onFrame } of run.trails.of(id, 0, run.now.time)) {
      if (onFrame) painter.mark(position, { color, size: 2.5 });
    }
  }
  drawRoots(painter, run);
  const contact = firstHit(run)?.contact;
  if (!contact) return;
  const end = (side: number): Vec3 => vec.addScaled(contact.point, contact.normal, side * NORMAL_LENGTH);
  painter.line(end(-1), end(1), { color, dashed: true });
}

export const offCentre: Lesson = {
  slug: 'off-centre',
  title: 'Off centre',
  text: [
    'Drag the spheres and the tips of their arrows, then press Start. It pauses at the hit and draws both roots of |d + w t′| = R: the real contact, and the fictitious exit where they would part had they flown on.',
    'Press Play to go on. Discrete bounces late, along the wrong line of centres, and leaves the thin green true path. Correction keeps to it, unless you aim a graze that falls between two frames (the dots).',
  ],
  scene: () => ({
    title: 'Off centre',
    duration: DURATION,
    stepRate: 6,
    planar: true,
    bodies: [
      { id: 'first', kind: 'first', position: vec3(-0.5, -2.6), velocity: vec3(0.4, 3), shapes: sphere(RADIUS) },
      { id: 'second', kind: 'second', position: vec3(0.5, 2.4), velocity: vec3(-0.4, -3), shapes: sphere(RADIUS) },
    ],
  }),
  durationFor: untilAfterMeeting(DURATION),
  parameters: [stepRates([3, 4, 5, 6, 8, 10, 15, 20, 30, 60])],
  view: area(-2.3, -3.1, 2.3, 3.1),
  arrowSeconds: 0.4,
  speed: 0.25,
  pausesAtHit: true,
  traced: true,
  headline: (run) => (run.hits > 0 ? outcome(run, 0) : whyNoHit(run)),
  readings: [
    { label: 'Time of the hit', of: (run) => ifAny(firstHit(run)?.time, (time) => `${short(time, 3)} s`) },
    { label: 'First sphere', of: (run) => (run.hits > 0 ? outcome(run, 1) : NOTHING) },
  ],
  figures: [{ type: 'plot', caption: gapCaption, curves: gapCurve }],
  annotate,
};
