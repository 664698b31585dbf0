// What the tools draw over a pane.
import { vec, type Contact } from 'kollision';
import type { Camera } from '../../renderer/camera.js';
import type { Painter } from '../../renderer/painter.js';
import { PALETTE } from '../../renderer/palette.js';
import type { Prediction } from '../bench/prediction.js';
import { short } from '../format.js';
import type { Handle } from './handles.js';

const NORMAL_PIXELS = 46;

export function drawHandles(painter: Painter, handles: readonly Handle[]): void {
  const color = PALETTE.white;
  for (const { type, body, point } of handles) {
    const moves = type === 'velocity' && vec.lengthSquared(body.velocity ?? vec.zero) > 0;
    if (moves) painter.arrow(body.position, point, { color, width: 2 });
    else painter.line(body.position, point, { color, alpha: 0.35, width: 1 });
    if (type === 'velocity') painter.mark(point, { color, alpha: 0.7, size: 8, shape: 'ring' });
    else painter.mark(point, { color, size: 5, shape: 'diamond' });
  }
}

export function drawPrediction(painter: Painter, { points, hits }: Prediction): void {
  painter.path(points, { color: PALETTE.accent, dashed: true });
  for (const { position } of hits) painter.mark(position, { color: PALETTE.accent, size: 4, shape: 'ring' });
}

export function drawContact(painter: Painter, camera: Camera, { type, point, normal, impulse }: Contact): void {
  const pixel = camera.project(point);
  if (!pixel) return;
  const color = PALETTE.warning;
  painter.arrow(point, vec.addScaled(point, normal, NORMAL_PIXELS / pixel.scale), { color, width: 2.5 });
  painter.mark(point, { color, size: 4 });
  const text = type === 'hit' ? `impulse ${short(impulse, 3)}` : type;
  painter.label(point, text, { color, dy: vec.dot(normal, camera.up) > 0.3 ? 18 : -18 });
}
