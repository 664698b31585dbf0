import { clamp, quat, vec, vec3, type Vec3 } from '../../../../math/index.js';
import type { Bounds } from '../../../../protocol/settings.js';
import type { Rectangle } from '../../camera.js';
import { PALETTE } from '../../palette.js';
import { TURN, type Pen } from '../../pen/pen.js';
import { drawSign, placed, strokePolygon } from '../../pen/signs.js';
import { ramp, type Figure, type Frame } from '../frame.js';
import { DEFAULT_COLOR } from '../things/looks.js';

export interface RadarPlace {
  readonly corner: 'top-left' | 'top-right' | 'bottom-left' | 'bottom-right';
  /** The gaps to that corner, in CSS pixels. */
  readonly x: number;
  readonly y: number;
  /** By default it suits the screen. */
  readonly radius?: number;
}

interface Dial {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** In units. */
const RANGE = { planar: 30, open: 45 };
/** In open space the dial's plane is seen at a slant, with this sine, and heights stand up from it. */
const SLANT = 0.5;
const UPRIGHT = Math.sqrt(1 - SLANT * SLANT);
const SHIP = [1.3, 0, -0.9, 0.85, -0.9, -0.85];
const CIRCLE = Array.from({ length: 64 }, (_, at) => (at % 2 ? Math.sin : Math.cos)((TURN * (at >> 1)) / 32));

function dialIn({ x, y, width, height }: Rectangle, place: RadarPlace): Dial {
  const radius = place.radius ?? clamp(0.11 * Math.min(width, height), 44, 80);
  return {
    x: place.corner.endsWith('left') ? x + place.x + radius : x + width - place.x - radius,
    y: place.corner.startsWith('top') ? y + place.y + radius : y + height - place.y - radius,
    radius,
  };
}

/** Where a point is on the dial, in ranges: x right, y ahead (north in a plane), z up. */
export function onDial(point: Vec3, subject: Figure, { planar, unit }: Frame): Vec3 {
  const offset = vec.scale(vec.sub(point, subject.position), 1 / ((planar ? RANGE.planar : RANGE.open) * unit));
  if (planar) return vec3(offset.x, offset.y);
  const own = quat.rotate(quat.inverse(subject.orientation), offset);
  return vec3(-own.y, own.x, own.z);
}

function drawFace(pen: Pen, { x, y, radius }: Dial, squash: number): void {
  pen.disc(x, y, radius + 4, PALETTE.space, 0.72);
  pen.arc(x, y, radius + 4, 1, PALETTE.accent, 0.4);
  const ring = (size: number): number[] =>
    CIRCLE.map((value, at) => (at % 2 ? y + value * size * squash : x + value * size));
  pen.polygon(ring(radius), 0, CIRCLE.length / 2, PALETTE.accent, 0.07);
  if (squash < 1) strokePolygon(pen, ring(radius), 1, PALETTE.accent, 0.35);
  strokePolygon(pen, ring(radius / 2), 1, PALETTE.accent, 0.16);
  pen.line(x - radius, y, x + radius, y, 1, PALETTE.accent, 0.12);
  pen.line(x, y - radius * squash, x, y + radius * squash, 1, PALETTE.accent, 0.12);
}

/** The parts of a plane's walls that are within range. */
function drawWalls(pen: Pen, { x, y, radius }: Dial, { min, max }: Bounds): void {
  for (const [along, across] of [['x', 'y'] as const, ['y', 'x'] as const]) {
    for (const wall of [min[across], max[across]]) {
      const half = Math.sqrt(1 - wall * wall);
      const [from, to] = [Math.max(min[along], -half), Math.min(max[along], half)];
      if (!(from < to)) continue;
      const [x0, y0, x1, y1] = along === 'x' ? [from, wall, to, wall] : [wall, from, wall, to];
      pen.line(x + x0 * radius, y - y0 * radius, x + x1 * radius, y - y1 * radius, 1, PALETTE.accent, 0.6);
    }
  }
}

/** Shows what is round the followed body. A threat beyond its range stays on the rim. */
export function drawRadar(pen: Pen, viewport: Rectangle, place: RadarPlace, frame: Frame): void {
  const { subject, planar, bounds } = frame;
  if (!subject?.body.alive) return;
  const dial = dialIn(viewport, place);
  const squash = planar ? 1 : SLANT;
  drawFace(pen, dial, squash);
  if (planar && bounds) {
    drawWalls(pen, dial, { min: onDial(bounds.min, subject, frame), max: onDial(bounds.max, subject, frame) });
  }
  const size = Math.max(2, dial.radius / 30);
  // Threats come last, so that nothing covers them.
  for (const threats of [false, true]) {
    for (const { body, position } of frame.figures) {
      const { blip, color: own = DEFAULT_COLOR } = body.look;
      if (!blip || Boolean(blip.threat) !== threats || body === subject.body) continue;
      const exact = onDial(position, subject, frame);
      const distance = vec.length(exact);
      // What is harmless fades with distance, or it would crowd the dial.
      const alpha = threats ? (distance > 1 ? 0.6 : 1) : 0.8 * ramp(distance, 1, planar ? 0.8 : 0.2);
      if (alpha === 0) continue;
      const spot = vec.limit(exact, 1);
      const color = blip.color ?? own;
      const x = dial.x + spot.x * dial.radius;
      const foot = dial.y - spot.y * dial.radius * squash;
      const y = foot - spot.z * dial.radius * UPRIGHT;
      if (Math.abs(y - foot) > 1) pen.line(x, foot, x, y, 1, color, alpha * (threats ? 0.8 : 0.35));
      drawSign(pen, blip.shape, x, y, size * (blip.size ?? 1), color, alpha);
    }
  }
  const heading = planar ? -quat.heading(subject.orientation) : -TURN / 4;
  pen.polygon(placed(SHIP, dial.x, dial.y, 1.3 * size, heading), 0, 3, PALETTE.white, 1);
}
