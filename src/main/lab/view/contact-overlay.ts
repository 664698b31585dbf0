// Draws lasting contacts and the islands that they make.
import { vec, type BodyId, type Vec3 } from 'kollision';
import type { Camera } from '../../renderer/camera.js';
import type { Painter } from '../../renderer/painter.js';
import { PALETTE } from '../../renderer/palette.js';
import { islandsOf, isMovable, supportsOf, type Support } from '../bench/lasting-contact.js';
import type { Placed, Run } from '../bench/run.js';
import { KIND_COLORS } from '../colors.js';
import { placedSkeleton, radiusOf } from '../editor/shapes.js';
import type { Layers } from '../experiments/lesson.js';
import { pixelSize } from './framing.js';

const NORMAL_PIXELS = 18;
/** Corners that are within this share of a shape's size of the foremost one touch with it. */
const FLUSH = 0.02;

/** The middle of the face, edge or corner with which a shape leads in a direction. */
export function leadingPoint(placed: Placed, index: number, direction: Vec3): Vec3 {
  const shape = placed.body.shapes[index];
  const { corners, radius } = placedSkeleton(shape, placed);
  const leads = corners.map((corner) => vec.dot(corner, direction));
  const least = leads.reduce((a, b) => Math.max(a, b)) - FLUSH * radiusOf(shape);
  const foremost = corners.filter((_, at) => leads[at] >= least);
  const middle = vec.scale(
    foremost.reduce((a, b) => vec.add(a, b)),
    1 / foremost.length,
  );
  return vec.addScaled(middle, direction, radius);
}

/** A touch has no point, so it is drawn on the smaller of its two shapes, whose leading part must be near that. */
function drawNormal(painter: Painter, camera: Camera, run: Run, support: Support): void {
  const { self, body, shape, otherShape, normal } = support;
  const [own, other] = [self, body].map((id) => run.placeOf(id));
  if (!own) return;
  const size = radiusOf(own.body.shapes[shape]);
  const otherSize = other && isMovable(run, body) ? radiusOf(other.body.shapes[otherShape]) : Infinity;
  if (!isMovable(run, self) || size > otherSize || (size === otherSize && self < body)) return;
  const point = leadingPoint(own, shape, vec.negate(normal));
  const wanted = NORMAL_PIXELS * pixelSize(camera, point);
  const stroke = { color: PALETTE.warning, width: 1.5 };
  // In a crowd of small bodies, arrows would hide them.
  if (size > 0 && size < wanted) painter.line(point, vec.addScaled(point, normal, size / 2), stroke);
  else painter.arrow(point, vec.addScaled(point, normal, wanted), stroke);
}

function drawIslands(painter: Painter, run: Run, supports: readonly Support[]): void {
  const islands = islandsOf(run, supports);
  const colorOf = (island: BodyId): number => KIND_COLORS[1 + (island % (KIND_COLORS.length - 1))];
  for (const { self, body } of supports) {
    const island = islands.get(self);
    if (island === undefined || self > body || !islands.has(body)) continue;
    const [from, to] = [self, body].map((id) => run.placeOf(id)?.position);
    if (from && to) painter.line(from, to, { color: colorOf(island), width: 1.5 });
  }
}

export function drawLastingContact(painter: Painter, camera: Camera, run: Run, layers: Layers): void {
  if (!layers.contacts && !layers.islands) return;
  const supports = supportsOf(run);
  if (layers.islands) drawIslands(painter, run, supports);
  if (layers.contacts) for (const support of supports) drawNormal(painter, camera, run, support);
}
